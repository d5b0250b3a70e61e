"""Media on the web, opened for FFmpeg, which is given bytes and never the network."""

import io
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import av
from av.container import InputContainer
from av.stream import Discard, Stream

from core.errors import InputError, MinutebookError, writing
from core.media.probe import video_track
from core.storage.files import make_folder
from core.web.client import Web
from core.web.remote_file import Patience, RemoteFile

Kind = Literal["audio", "video"]
# With no protocol allowed, a format that would open something by itself (DASH, concat) cannot.
_OPTIONS = {"protocol_whitelist": "none", "http_persistent": "0", "http_multiple": "0"}
_REPEATABLE = {
    "fflags": "+bitexact"
}  # the same recording gives the same file, and so the same packet


@dataclass(frozen=True)
class Address:
    """Where media lies. It may be signed, so it is kept in memory only."""

    url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass
class WebMedia:
    web: Web
    address: Address
    name: str
    kind: Kind
    patience: Patience = field(default_factory=Patience)
    thorough: bool = False  # seek even where that means reading the file again

    @contextmanager
    def opened(self) -> Iterator[InputContainer]:
        faults: list[MinutebookError] = []
        with ExitStack() as files:

            def feed(url: str, position: int) -> _Feed:
                file = RemoteFile(self.web, url, self.address.headers, self.patience, position)
                return _Feed(files.enter_context(closing(file)), faults, self.thorough)

            try:
                main = feed(self.address.url, 0)
                with av.open(
                    main,
                    "r",
                    format="hls" if main.head.startswith(b"#EXTM3U") else None,
                    options=_OPTIONS,
                    metadata_errors="replace",
                    io_open=lambda url, _, options: feed(url, int(options.get("offset", 0))),
                ) as container:
                    if faults:
                        raise faults[0]
                    if container.format.name == "hls":
                        self._choose_variant(container)
                    yield container
            except av.FFmpegError as error:
                if not faults:
                    raise InputError(
                        f"{self.name} is not audio or video that can be streamed "
                        f"({error.strerror}). Download it and give the file."
                    ) from None
        if faults:
            raise faults[0]

    def track(self, container: InputContainer) -> Stream:
        found = video_track(container) if self.kind == "video" else container.streams.audio[:1]
        if not found:
            raise InputError(f"{self.name} has no {self.kind} track. Choose another source.")
        return found if isinstance(found, Stream) else found[0]

    def _choose_variant(self, container: InputContainer) -> None:
        if not container.duration:
            raise InputError(f"{self.name} is a live stream. Open its recording once it has ended.")
        wanted = getattr(container.streams, self.kind)[:1]
        for stream in container.streams:
            if stream not in wanted:
                stream.discard = Discard.all


class _Feed(io.RawIOBase):
    """FFmpeg skips a part that fails and goes on, so after one fault every file reads as ended."""

    def __init__(self, file: RemoteFile, faults: list[MinutebookError], thorough: bool) -> None:
        self._file, self._faults = file, faults
        start = file.position
        self.head = self.read(16)
        file.seek(start)
        self.name = file.url  # a playlist's entries are relative to this
        # An MP4 may keep its index at the end, and then cannot be read in one pass.
        needs_seeking = thorough or self.head[4:8] == b"ftyp"
        self._seekable = file.size is not None and (file.has_ranges or needs_seeking)

    def read(self, size: int = -1) -> bytes:
        try:
            return b"" if self._faults else self._file.read(size)
        except MinutebookError as fault:
            self._faults.append(fault)
            return b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def close(self) -> None:
        self._file.close()


def save_tracks(parts: list[WebMedia], target: Path) -> int:
    """Copies one track of each part, undecoded, into a Matroska file; a partial one is kept.

    Returns the source time, in milliseconds, at which that file starts.
    """
    make_folder(target.parent)
    starts = []
    with ExitStack() as stack:
        inputs = [stack.enter_context(part.opened()) for part in parts]
        tracks = [part.track(container) for part, container in zip(parts, inputs, strict=True)]
        with (
            writing(target),
            target.open("wb") as file,
            av.open(file, "w", "matroska", _REPEATABLE) as output,
        ):
            try:
                copies = [output.add_stream_from_template(track, True) for track in tracks]
            except ValueError as error:
                raise InputError(
                    f"{parts[0].name} cannot be stored ({error}). Download it and give the file."
                ) from error
            for container, track, copy in zip(inputs, tracks, copies, strict=True):
                origin = (container.start_time or 0) / av.time_base
                starts.append(float((track.start_time or 0) * (track.time_base or 0)) - origin)
                for packet in container.demux(track):
                    if packet.size:
                        packet.stream = copy
                        output.mux(packet)
    return max(0, round(min(starts) * 1000))
