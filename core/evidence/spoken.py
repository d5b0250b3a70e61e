"""A transcript's files in a bundle: its lines, its words, and its alignment with a reference."""

from core.errors import OperationFailed
from core.evidence.bundle import Bundle, json_file
from core.evidence.listening import CAPTIONS
from core.evidence.request import Request
from core.speech.alignment import Reference, align
from core.transcript import Segment, Transcript

TRANSCRIPT, ORIGINAL, WORDS = "transcript.txt", "transcript.original.txt", "words.json"


def label(ms: int, *, exact: bool = False) -> str:
    """`[MM:SS]`, whose minutes pass 59."""
    minutes, rest = divmod(ms, 60_000)
    fraction = f".{rest % 1000:03d}" if exact else ""
    return f"[{minutes:02d}:{rest // 1000:02d}{fraction}]"


def write_transcript(bundle: Bundle, transcript: Transcript, request: Request) -> None:
    text = _text(transcript, transcript, request)
    bundle.note(transcript=bundle.add(TRANSCRIPT, text.encode()), transcript_chars=len(text))
    for notice in transcript.notices:
        if notice.start_ms is not None or notice.severity == "error":
            bundle.warn("transcription_gap", notice.message)
    if not transcript.segments:
        bundle.warn("transcription_gap", "No speech was found in the part that was read.")


def write_words(bundle: Bundle, transcript: Transcript, request: Request, start_ms: int) -> None:
    if not all(line.words for line in transcript.segments):
        raise OperationFailed("Whisper gave no word times. Leave out --word-timestamps.")
    words = [
        {
            "word": word.text.strip(),
            "start_s": word.start_ms / 1000,
            "end_s": word.end_ms / 1000,
            "probability": word.probability,
            "model_start_s": (word.start_ms - start_ms) / 1000,
            "source_offset_s": start_ms / 1000,
        }
        for line in transcript.segments
        for word in line.words
    ]
    applies_to = ORIGINAL if request.align_reference else TRANSCRIPT
    bundle.note(words_file=bundle.add(WORDS, json_file({"applies_to": applies_to, "words": words})))


def write_alignment(
    bundle: Bundle, transcript: Transcript, reference: Reference, request: Request, backend: str
) -> None:
    source = "sidecar" if backend == CAPTIONS else backend
    aligned, record = align(transcript, reference, request.alignment_threshold, source)
    summary = {
        "original_file": bundle.add(ORIGINAL, _text(transcript, transcript, request).encode()),
        "reference_file": bundle.add(f"alignment-reference{reference.suffix}", reference.data),
        "segments_file": bundle.add("alignment.json", json_file(record)),
        "threshold": record.threshold,
        "mismatch_count": record.mismatch_count,
        "baseline_source": source,
        "baseline_backend": backend,
    }
    # Last, so that a failure above leaves the transcript that the manifest describes.
    text = _text(aligned, transcript, request)
    bundle.add(TRANSCRIPT, text.encode())
    bundle.note(alignment=summary, transcript_chars=len(text))
    for notice in aligned.notices[len(transcript.notices) :]:
        bundle.warn(notice.code, notice.message)


def _text(transcript: Transcript, baseline: Transcript, request: Request) -> str:
    """The labels are those of `baseline`, so citations hold whatever the wording."""
    return "".join(
        f"{_label_of(heard, request)}{f'{line.speaker}: ' if line.speaker else ''}{line.text}\n"
        for line, heard in zip(transcript.segments, baseline.segments, strict=True)
    )


def _label_of(line: Segment, request: Request) -> str:
    if request.word_timestamps and line.words:
        return f"{label(line.words[0].start_ms, exact=True)} "
    return "" if line.start_ms is None else f"{label(line.start_ms)} "
