"""Jobs and tracks as they are stored and shown. Times are seconds of the source."""

from typing import Literal
from uuid import uuid4

from msgspec import Struct, field

from core.media.probe import MediaFacts
from core.tracks.spool import MAX_BYTES

Status = Literal["starting", "running", "ready", "complete", "error", "stopped", "interrupted"]
Fallback = Literal["on_failure", "never"]


def new_id() -> str:
    return str(uuid4())


class Shown(Struct, rename="camel"):
    pass


class Span(Shown):
    start: float
    end: float

    @property
    def ms(self) -> tuple[int, int]:
        return round(self.start * 1000), round(self.end * 1000)

    def overlaps(self, start: float, end: float) -> bool:
        return start < self.end and (end > self.start or start >= self.start)


class Asked(Shown):
    start: float | None = None
    end: float | None = None


class Activity(Shown, kw_only=True):
    id: str = field(default_factory=new_id)
    status: Status = "starting"
    error: str | None = None

    @property
    def is_active(self) -> bool:
        return self.status in ("starting", "running")

    def end(self, status: Status, error: str | None = None) -> None:
        """The first ending stands."""
        if self.is_active:
            self.error, self.status = error, status


class Transfer(Shown):
    mode: Literal["stream", "download_fallback"] = "stream"
    status: Literal["running", "complete", "error", "stopped"] = "running"
    stream_attempt: int = 1
    resume_at: float | None = None
    reason: str | None = None
    file: str | None = None


class JobRecord(Activity, kw_only=True):
    media_id: str
    kind: Literal["audio", "file", "url"]  # the last two are video
    source: str  # a path, or a link without its secrets
    requested_range: Asked
    range: Span | None = None
    name: str | None = None
    facts: MediaFacts | None = None
    track_ids: list[str] = []


class TrackSource(Shown):
    type: Literal["asr", "subtitle"]
    language: str | None = None
    backend: str | None = None
    model: str | None = None
    subtitle_id: str | None = None


class Acquisition(Shown):
    status: Literal["running", "complete", "error", "stopped"] = "running"
    decoded_through: float = 0
    queue_depth: int = 0  # Whisper's windows that have arrived and wait to be heard
    spooled_bytes: int = 0
    max_spool_bytes: int = MAX_BYTES


class TimedWord(Shown):
    word: str
    start: float
    end: float
    probability: float


class Event(Shown):
    sequence: int
    id: str
    start: float
    end: float
    original_start: float
    original_end: float
    text: str
    source_type: str
    speaker: str | None = None
    final: bool = True
    revision: int = 1
    words: list[TimedWord] = []


class Track(Activity, kw_only=True):
    media_id: str
    source: TrackSource
    requested_range: Span
    cache_key: str
    processed_ranges: list[Span] = []
    acquisition: Acquisition | None = None
    audio_transfer: Transfer | None = None
    warnings: list[str] = []
    events: list[Event] = []

    def end(self, status: Status, error: str | None = None) -> None:
        for part in (self.acquisition, self.audio_transfer):
            if part and part.status == "running":
                part.status = "stopped"
        super().end(status, error)

    @property
    def speech_status(self) -> str | None:
        """None for subtitles, whose gaps do not mean silence."""
        if self.source.type == "subtitle":
            return None
        if self.events:
            return "recognized"
        return "no_speech" if self.status == "complete" else "no_speech_in_processed_ranges"

    def within(self, asked: Asked, after: int = 0) -> list[Event]:
        span = Span(asked.start or 0, float("inf") if asked.end is None else asked.end)
        return [event for event in self.events[after:] if span.overlaps(event.start, event.end)]
