"""What was said, by whom and when. Readers and Whisper both end here."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from core.errors import InputError

Detection = Literal["vtt_voice_tag", "prefix_pattern", "bracket_pattern", "contextual", "voice"]


class Word(Struct, frozen=True, array_like=True):
    text: str  # with its leading space, so that joining the words gives the line
    start_ms: int
    end_ms: int
    probability: float


class Segment(Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    start_ms: int | None = None
    end_ms: int | None = None
    speaker: str | None = None
    detection: Detection | None = None  # how the speaker is known
    raw_text: str | None = None  # as in the file or before an edit, where that differs
    words: tuple[Word, ...] = ()


class Notice(Struct, frozen=True, omit_defaults=True):
    """Something skipped, repaired or doubtful in the source, for the quality report."""

    code: str
    message: str
    severity: Literal["warning", "error", "skipped"] = "warning"
    cue_index: int | None = None
    raw_value: str | None = None
    recovery_action: str | None = None
    start_ms: int | None = None
    end_ms: int | None = None


class NameSuggestion(Struct, frozen=True):
    speaker: str
    name: str
    segment_id: str  # the line that gives the name away


class Transcript(Struct, frozen=True, omit_defaults=True):
    segments: tuple[Segment, ...]
    format: str
    file_name: str
    encoding: str = "utf-8"
    title: str | None = None
    date: dt.date | None = None
    language: str | None = None
    duration_ms: int | None = None
    notices: tuple[Notice, ...] = ()
    name_suggestions: tuple[NameSuggestion, ...] = ()

    @property
    def speakers(self) -> list[str]:
        """In order of first appearance."""
        return list(dict.fromkeys(s.speaker for s in self.segments if s.speaker))

    @property
    def is_timed(self) -> bool:
        return any(segment.start_ms is not None for segment in self.segments)


def span(segments: Iterable[Segment]) -> tuple[int, int] | None:
    """The first and last moment of these lines, where any is timed."""
    times = [ms for s in segments for ms in (s.start_ms, s.end_ms) if ms is not None]
    return (min(times), max(times)) if times else None


def numbered(prefix: str, number: int) -> str:
    """An id such as `seg-001`, counted from 1."""
    return f"{prefix}-{number:03d}"


def number_of(identifier: str) -> int:
    return int(identifier.rpartition("-")[2])


def clock(ms: int) -> str:
    """`MM:SS`, or `HH:MM:SS` from the first hour on."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02d}:{minutes:02d}:{seconds:02d}" if hours else f"{minutes:02d}:{seconds:02d}"


def parse_time(text: str | None) -> int | None:
    """Milliseconds."""
    if text is None:
        return None
    if not re.fullmatch(r"\d+(:[0-5]?\d){0,2}(\.\d+)?", text):
        raise InputError(f"'{text}' is not a time. Write seconds, MM:SS or HH:MM:SS.")
    return round(1000 * sum(float(part) * 60**i for i, part in enumerate(text.split(":")[::-1])))
