"""One opened source, with its tracks, in a folder that outlives the server."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from core.control import Control
from core.errors import InputError, reading
from core.media.probe import Medium, probe
from core.storage.files import digest, read_stamped, write_stamped
from core.tracks.background import Background
from core.tracks.records import Asked, JobRecord, Span, Status, Track, Transfer
from core.tracks.recovery import read_recovering
from core.web.client import Web
from core.web.links import is_link
from core.web.resolve import Resolved, SourceType, resolve
from core.web.stream import Kind

T = TypeVar("T")
# Containers and their decoders differ by this much on where a recording ends.
END_SLACK_SECONDS = 0.5


@dataclass(frozen=True)
class Link:
    url: str = field(repr=False)
    source_type: SourceType = "auto"
    index: int = 1


def media_id(source: Path | Link) -> str:
    if isinstance(source, Link):
        return digest(ascii((source.url, source.index)).encode())
    with reading(source):
        stat = source.stat()
    return digest(ascii((str(source), stat.st_size, stat.st_mtime_ns)).encode())


def span_within(asked: Asked, duration_ms: int | None) -> Span:
    length = duration_ms / 1000 if duration_ms else None
    start, end = asked.start or 0, length if asked.end is None else asked.end
    if end is None:
        raise InputError("The source does not state its length. Give `end`, in seconds.")
    if length and (start >= length or end > length + END_SLACK_SECONDS):
        raise InputError(f"The source ends at {length} s. Choose a range inside it.")
    if end <= start:
        raise InputError("`end` must be later than `start`. Choose another range.")
    return Span(start, min(end, length or end))


class MediaJob:
    def __init__(self, folder: Path, record: JobRecord) -> None:
        self.folder, self.record = folder, record
        self.lock = threading.RLock()
        self.work: list[Background] = []
        self.tracks: dict[str, Track] = {}
        self.resolved: Resolved | None = None  # may be signed, so it is never stored

    @property
    def is_remote(self) -> bool:
        return is_link(self.record.source)

    def require_open(self) -> Span:
        """The range that was opened."""
        if self.record.range is None:
            cure = "Wait for it with audio_status or video_status."
            raise InputError(f"The source is not open. {self.record.error or cure}")
        return self.record.range

    def store(self, name: str, value: object) -> None:
        with self.lock:
            write_stamped(self.folder / f"{name}.json", value)

    def save(self) -> None:
        self.store("job", self.record)

    def open(self, source: Path | Link, control: Control) -> None:
        record = self.record
        kind: Kind = "audio" if record.kind == "audio" else "video"
        if isinstance(source, Link):
            with Web(control) as web:
                self.resolved = resolve(web, source.url, source.source_type, source.index)
                unbounded = record.requested_range.end is None
                facts = self.resolved.facts(web, kind, needs_length=unbounded)
            record.name = self.resolved.name
        else:
            facts, record.name = probe(source), source.name
        record.facts = facts
        if not (facts.audio_tracks if kind == "audio" else facts.width):
            raise InputError(f"{record.name} has no {kind} track. Choose another source.")
        record.range = span_within(record.requested_range, facts.duration_ms)

    def read(
        self,
        kind: Kind,
        read_on: Callable[[Medium, int], None],
        reached_ms: Callable[[], int],
        transfer: Transfer | None,
        download: Path | None,
        control: Control,
    ) -> None:
        """`transfer` is given for a source on the web; see `read_recovering`."""
        if transfer:
            with Web(control) as web:
                media = self.live().media(web, kind)
                read_recovering(media, read_on, reached_ms, transfer, download)
        elif media_id(path := Path(self.record.source)) == self.record.media_id:
            read_on(path, 0)
        else:
            raise InputError(f"{path.name} has changed since it was opened. Open it again.")

    def live(self) -> Resolved:
        if self.resolved is None:
            raise InputError(
                "Links are not kept over a restart. Open this one again with audio_url_start."
            )
        return self.resolved

    def track(self, track_id: str | None) -> Track:
        """The latest, unless one is named."""
        if not self.tracks:
            raise InputError("This job has no text track. Make one with transcript_start.")
        known = list(self.tracks)
        if track_id and track_id not in known:
            raise InputError(f"This job has no such track. Its tracks are {', '.join(known)}.")
        return self.tracks[track_id or known[-1]]

    def stop(self, status: Status) -> None:
        with self.lock:
            for work in self.work:
                work.stop(status)
            if status == "stopped" and self.record.status == "ready":
                self.record.status = status
                self.save()


def stored(folder: Path, name: str, kind: type[T]) -> T | None:
    return read_stamped(folder / f"{name}.json", kind, "Open the source again, as a new job.")


def load_job(folder: Path) -> MediaJob | None:
    record = stored(folder, "job", JobRecord)
    if record is None:
        return None
    job = MediaJob(folder, record)
    record.end("interrupted")
    for track_id in record.track_ids:
        if track := stored(folder, f"track-{track_id}", Track):
            track.end("interrupted")
            job.tracks[track_id] = track
    return job
