"""What a recording holds, from its headers."""

import datetime as dt
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from core.errors import InputError, reading

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.video.stream import VideoStream

MEDIA_SUFFIXES = (
    ".3gp", ".aac", ".aif", ".aiff", ".amr", ".avi", ".caf", ".flac", ".flv", ".m4a", ".m4b",
    ".m4v", ".mka", ".mkv", ".mov", ".mp3", ".mp4", ".mpeg", ".mpg", ".mts", ".oga", ".ogg",
    ".ogv", ".opus", ".ts", ".wav", ".webm", ".wma", ".wmv",
)  # fmt: skip
TRANSCRIPT_SUFFIXES = (
    ".vtt", ".srt", ".txt", ".docx", ".md", ".sbv", ".tsv", ".json", ".jsonl", ".zip",
    ".markdown", ".html", ".htm", ".rss", ".atom",
)  # fmt: skip
# Recorders without a clock write the start of their epoch.
EARLIEST_REAL_YEAR = 1990


class Streamed(Protocol):
    """Media that is not a file here."""

    name: str

    def opened(self) -> AbstractContextManager["InputContainer"]: ...


Medium = Path | Streamed


class MediaFacts(Struct, frozen=True):
    duration_ms: int | None
    audio_tracks: int
    width: int | None = None
    height: int | None = None
    fps: float | None = None
    has_subtitles: bool = False
    recorded_on: dt.date | None = None


def is_media(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in MEDIA_SUFFIXES or suffix in TRANSCRIPT_SUFFIXES or path.is_dir():
        return suffix in MEDIA_SUFFIXES and not path.is_dir()
    try:
        return probe(path).audio_tracks > 0
    except InputError:
        return False


def open_media(path: Medium) -> AbstractContextManager["InputContainer"]:
    import av

    if not isinstance(path, Path):
        return path.opened()
    with reading(path), path.open("rb") as file:
        if not file.read(1):
            raise InputError(f"{path.name} is empty. Save or copy it again.")
    try:
        # A playlist under a recording's name must not reach the network.
        only_files = {"protocol_whitelist": "file"}
        return av.open(f"file:{path}", "r", options=only_files, metadata_errors="replace")
    except av.FFmpegError as error:
        raise InputError(
            f"{path.name} is not audio or video, or is damaged or cut short ({error.strerror}). "
            "Export or copy it again."
        ) from error


def video_track(container: "InputContainer") -> "VideoStream | None":
    """Not the cover art of an audio file, which is a video stream of one picture."""
    from av.stream import Disposition

    tracks = (v for v in container.streams.video if Disposition.attached_pic not in v.disposition)
    return next((track for track in tracks if track.codec_context), None)


def probe(path: Medium) -> MediaFacts:
    with open_media(path) as container:
        streams, video = container.streams, video_track(container)
        return MediaFacts(
            duration_ms=container.duration // 1000 if container.duration else _last_ms(video),
            audio_tracks=len(streams.audio),
            width=video.width if video else None,
            height=video.height if video else None,
            fps=round(float(video.average_rate), 3) if video and video.average_rate else None,
            has_subtitles=any(
                s.codec_context and s.codec_context.codec.text_sub for s in streams.subtitles
            ),
            recorded_on=_recorded_on(container.metadata),
        )


def _last_ms(video: "VideoStream | None") -> int | None:
    """A browser's recorder writes no length, and frames cannot be planned without one."""
    import av

    ticks = 0
    if video and isinstance(video.container, av.container.InputContainer):
        with suppress(av.FFmpegError):
            for packet in video.container.demux(video):
                ticks = max(ticks, (packet.pts or 0) - (video.start_time or 0))
    return round(ticks * video.time_base * 1000) if ticks and video and video.time_base else None


def _recorded_on(metadata: dict[str, str]) -> dt.date | None:
    tags = {name.lower(): value for name, value in metadata.items()}
    for name in ("com.apple.quicktime.creationdate", "creation_time", "date"):
        with suppress(KeyError, ValueError):
            moment = dt.datetime.fromisoformat(tags[name])
            if moment.year >= EARLIEST_REAL_YEAR:
                return (moment.astimezone() if moment.tzinfo is dt.UTC else moment).date()
    return None
