"""Taking a script's wording for the lines that match it. Times and speakers never change."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Indel, Levenshtein

from core.errors import InputError, reading
from core.readers import read_text
from core.readers.text import decode
from core.speech.phrases import ends_sentence, plain_words
from core.storage.files import digest
from core.transcript import Notice, Segment, Transcript, Word, clock

MAX_BYTES, MAX_UNITS, MAX_UNIT_CHARS = 2 << 20, 10_000, 4000
LOOK_AHEAD, LONGEST_RUN = 8, 3
_WORD = re.compile(r"\s*[^\s。！？]+[。！？]*")


class Reference(Struct, frozen=True):
    units: tuple[str, ...]  # sentences or cues
    data: bytes
    suffix: str


class AlignedLine(Struct, frozen=True):
    timestamp: str | None
    start_s: float | None
    end_s: None
    original_text: str
    text: str
    source: str
    similarity: float
    reference_indices: tuple[int, ...]


class Alignment(Struct, frozen=True):
    """Encodes as `alignment.json`."""

    threshold: float
    mismatch_count: int
    reference_sha256: str
    end_times_available: bool
    segments: tuple[AlignedLine, ...]


def read_reference(path: Path) -> Reference:
    suffix = path.suffix.lower()
    if suffix not in (".txt", ".srt", ".vtt"):
        raise InputError(f"{path.name} cannot be a reference. Choose a .txt, .srt or .vtt file.")
    with reading(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is over 2 MiB. Choose a shorter reference.")
    text = decode(data, path.name).text
    if suffix == ".txt":
        units = _sentences(text)
    else:
        units = [cue.text for cue in read_text(text, path.name).segments]
    if not units:
        raise InputError(f"{path.name} holds no words. Choose another reference.")
    if len(units) > MAX_UNITS or max(map(len, units)) > MAX_UNIT_CHARS:
        raise InputError(
            f"{path.name} has over {MAX_UNITS:,} sentences or cues, or one of over "
            f"{MAX_UNIT_CHARS:,} characters. Shorten it, or add full stops."
        )
    return Reference(tuple(units), data, suffix)


def align(
    transcript: Transcript, reference: Reference, threshold: float, baseline: str = "faster-whisper"
) -> tuple[Transcript, Alignment]:
    """`baseline` names the source of the lines that stay as they were."""
    if not 0 <= threshold <= 1:
        raise InputError("The alignment threshold must be between 0 and 1.")
    times = [line.start_ms for line in transcript.segments if line.start_ms is not None]
    if any(later < earlier for earlier, later in pairwise(times)):
        raise InputError("The transcript's times go backwards, so it cannot be aligned.")
    units = [plain_words(unit) for unit in reference.units]
    segments, records, position = [], [], 0
    for line in transcript.segments:
        similarity, run = _best_run(plain_words(line.text), units, position)
        text, source = line.text, baseline
        if run and similarity >= threshold:
            text, source, position = " ".join(reference.units[i] for i in run), "aligned", run.stop
        else:
            run = range(0)
        segments.append(_reworded(line, text))
        ms = line.start_ms
        label, start_s = (None, None) if ms is None else (_label(ms), ms / 1000)
        records.append(
            AlignedLine(
                label, start_s, None, line.text, text, source, round(similarity, 4), (*run,)
            )
        )
    notices = transcript.notices
    if missed := [s for s, r in zip(segments, records, strict=True) if not r.reference_indices]:
        first = "" if missed[0].start_ms is None else f", the first at {clock(missed[0].start_ms)}"
        message = f"{len(missed)} line(s) differ from the reference and stay as they were{first}."
        notices = (*notices, Notice("alignment_mismatch", message))
    record = Alignment(threshold, len(missed), digest(reference.data), False, tuple(records))
    return replace(transcript, segments=tuple(segments), notices=notices), record


def _label(ms: int) -> str:
    return f"[{ms // 60_000:02d}:{ms // 1000 % 60:02d}]"


def _sentences(text: str) -> list[str]:
    sentences: list[list[str]] = []
    for paragraph in re.split(r"\n[^\S\n]*\n", text):
        sentences.append([])
        for word in _WORD.findall(" ".join(paragraph.split())):
            sentences[-1].append(word)
            if ends_sentence(word):
                sentences.append([])
    return ["".join(words).strip() for words in sentences if plain_words("".join(words))]


def _best_run(said: list[str], units: Sequence[list[str]], position: int) -> tuple[float, range]:
    best = 0.0, range(0)
    for first in range(position, min(position + LOOK_AHEAD, len(units))):
        written: list[str] = []
        for last in range(first, min(first + LONGEST_RUN, len(units))):
            written += units[last]
            similarity = Indel.normalized_similarity(said, written) if said else 0.0
            if similarity > best[0]:
                best = similarity, range(first, last + 1)
    return best


def _reworded(line: Segment, text: str) -> Segment:
    if text == line.text:
        return line
    words = _retimed(line.words, _WORD.findall(f" {text}")) if line.words else ()
    return replace(line, text=text, raw_text=line.raw_text or line.text, words=words)


def _retimed(heard: Sequence[Word], written: list[str]) -> tuple[Word, ...]:
    """Each written word takes the time of the heard word that it stands for."""
    keys = [
        ["".join(plain_words(text)) for text in side] for side in ([w.text for w in heard], written)
    ]
    words = []
    for step in Levenshtein.opcodes(*keys):
        for at, text in enumerate(written[step.dest_start : step.dest_end], step.src_start):
            if step.tag == "insert":
                at_ms = heard[step.src_start - 1].end_ms if step.src_start else heard[0].start_ms
                words.append(Word(text, at_ms, at_ms, 1.0))
            else:
                words.append(Word(text, heard[at].start_ms, heard[at].end_ms, 1.0))
    return tuple(words)
