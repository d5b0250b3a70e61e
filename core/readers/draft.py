"""What each shape's reader fills in, and the steps that turn any of them into a transcript."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from core.errors import InputError
from core.readers.limits import MAX_SEGMENT_CHARACTERS, MAX_SEGMENTS, check_count
from core.readers.speakers import spellings
from core.readers.titles import find_date, tidy_title, title_in_name
from core.transcript import Detection, Notice, Segment, Transcript, numbered

SENTENCE_ENDS = (".", "?", "!", "…", "。", "？", "！", "؟", "।")
# Controls, direction marks and halves of a pair: invisible, and some break JSON, XML or search.
_UNSEEN = (
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FRONT_FIELD = r"(?:date|time|attendees|participants|present|invited|speakers|location|duration)\b"
_NO_TITLE = (
    rf"{_FRONT_FIELD}|\W*(?:notes|transcript|summary keywords|summary)?\W*$"
    r"|(?:\w+,? )?(?:\w+\.? \d\d?|\d\d?\.? \w+),? \d{4}|[\d\W]+(?:[ap]m.*)?$"
)
_SHOWN = 200  # characters of a skipped line that its notice repeats


@dataclass(slots=True)
class Turn:
    text: str
    speaker: str | None = None
    start_ms: int | None = None
    end_ms: int | None = None
    detection: Detection = "prefix_pattern"
    raw_text: str | None = None


class Post(NamedTuple):
    """A chat's message as the export has it, be it speech or not."""

    sender: str | None
    stamp: str | None
    body: str
    is_notice: bool = False


@dataclass
class Draft:
    format: str
    turns: list[Turn] = field(default_factory=list)
    title: str | None = None
    date: dt.date | None = None
    language: str | None = None
    notices: list[Notice] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)

    def skip(self, raw: str, reason: str = "Not speech", code: str = "SKIP-004") -> None:
        self.notices.append(
            Notice(code, reason, "skipped", len(self.turns) + 1, clean(raw[:_SHOWN]))
        )

    def repair(self, code: str, message: str, raw: str, action: str) -> None:
        place, shown = len(self.turns) + 1, clean(raw[:_SHOWN])
        is_error = code.startswith("ERR")
        self.notices.append(
            Notice(code, message, "error" if is_error else "warning", place, shown, action)
        )

    def take_front(self, lines: Sequence[str], *, generated: bool = False) -> None:
        """Reads what stands above the first turn. Sentences there may be speech, and are kept."""
        for place, line in enumerate(lines):
            if len(line) < _SHOWN:
                self.date = self.date or find_date(line)
            words = len(line.split())
            is_duration = words <= 6 and line[:1].isdecimal()  # "2 Min. 31 Sek."
            is_sentence = (line.endswith(SENTENCE_ENDS) and not is_duration) or words > 20
            if is_sentence and not generated and not re.match(_FRONT_FIELD, line, re.IGNORECASE):
                self.turns.append(Turn(line))
                continue
            if place < 6 and not is_sentence and not re.match(_NO_TITLE, line, re.IGNORECASE):
                self.title = self.title or tidy_title(line)
            self.skip(line, "Heading above the transcript")


def clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _seen(text)).split())


def _seen(text: str) -> str:
    return text if text.replace("\n", "").isprintable() else re.sub(_UNSEEN, "", text)


def cut(text: str, longest: int) -> Iterator[str]:
    """Pieces of at most `longest` characters that end with a sentence, or else with a word."""
    start = 0
    while len(text) - start > longest:
        window = text[start : start + longest]
        sentence = max(window.rfind(end) for end in (". ", "? ", "! ", "。")) + 1
        size = sentence if sentence > longest // 4 else window.rfind(" ") + 1 or longest
        yield window[:size].strip()
        start += size
    yield text[start:].strip()


def finish(draft: Draft, name: str, encoding: str) -> Transcript:
    check_count(len(draft.turns), MAX_SEGMENTS, "cues", name)
    turns = _attributed(draft.turns)
    if not turns:
        raise InputError(
            f"{name} has no cues or messages with any words in them. Export the transcript again."
        )
    _put_in_time_order(turns)
    segments: list[Segment] = []
    for turn in turns:
        whole = len(turn.text) <= MAX_SEGMENT_CHARACTERS
        raw = _seen(turn.raw_text) if whole and turn.raw_text else None
        for text in filter(None, cut(turn.text, MAX_SEGMENT_CHARACTERS)):
            segments.append(
                Segment(
                    numbered("seg", len(segments) + 1),
                    text,
                    turn.start_ms,
                    turn.end_ms,
                    turn.speaker,
                    turn.detection if turn.speaker else None,
                    raw if raw != text else None,
                )
            )
    name = clean(name)
    return Transcript(
        tuple(segments),
        draft.format,
        name,
        encoding,
        title=clean(draft.title or "") or title_in_name(PurePath(name).stem),
        date=draft.date or find_date(name),
        language=draft.language,
        duration_ms=max((s.end_ms for s in segments if s.end_ms is not None), default=None),
        notices=tuple(draft.notices),
    )


def _attributed(turns: list[Turn]) -> list[Turn]:
    """The turns that have words, each under its speaker's usual spelling or the last speaker."""
    cleaned = {label: clean(label) for label in {turn.speaker for turn in turns} if label}
    usual = spellings(cleaned[turn.speaker] for turn in turns if turn.speaker)
    speaker = None
    for turn in turns:
        turn.text = clean(turn.text)
        if named := turn.speaker and usual[cleaned[turn.speaker]]:
            speaker = named
        else:
            turn.detection = "contextual"
        turn.speaker = speaker
    return [turn for turn in turns if turn.text]


def _put_in_time_order(turns: list[Turn]) -> None:
    """A turn with no start takes the one before; one with no end lasts until the next starts."""
    if all(turn.start_ms is None for turn in turns):
        for turn in turns:
            turn.end_ms = None
        return
    start = 0
    for turn in turns:
        start = turn.start_ms = start if turn.start_ms is None else turn.start_ms
    turns.sort(key=lambda turn: turn.start_ms or 0)
    following = turns[-1].start_ms
    for turn in reversed(turns):
        if turn.end_ms is None or turn.end_ms < (turn.start_ms or 0):
            turn.end_ms = following
        following = turn.start_ms
