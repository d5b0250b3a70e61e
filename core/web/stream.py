"""Media on the web, opened for FFmpeg, which is given bytes and never the network."""

import heapq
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
    kinds: tuple[Kind, ...]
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

    def tracks(self, container: InputContainer) -> list[Stream]:
        """The first of each wanted kind that it has."""
        audio = next(iter(container.streams.audio), None)
        firsts = {"audio": audio, "video": video_track(container)}
        return [track for kind in self.kinds if (track := firsts[kind])]

    def _choose_variant(self, container: InputContainer) -> None:
        if not container.duration:
            raise InputError(f"{self.name} is a live stream. Open its recording once it has ended.")
        wanted = self.tracks(container)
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
    """Copies the wanted tracks, undecoded, into a Matroska file; a partial one is kept.

    Returns the source time, in milliseconds, at which that file starts.
    """
    make_folder(target.parent)
    with ExitStack() as stack:
        inputs = [(c := stack.enter_context(part.opened()), part.tracks(c)) for part in parts]
        if not all(tracks for _, tracks in inputs):
            raise InputError(f"{parts[0].name} has no {parts[0].kinds[0]}. Choose another source.")
        with (
            writing(target),
            target.open("wb") as file,
            av.open(file, "w", "matroska", _REPEATABLE) as output,
        ):
            try:
                copies = {
                    track: output.add_stream_from_template(track, True)
                    for _, tracks in inputs
                    for track in tracks
                }
            except ValueError as error:
                raise InputError(
                    f"{parts[0].name} cannot be stored ({error}). Download it and give the file."
                ) from error
            packets = (container.demux(tracks) for container, tracks in inputs)
            for packet in heapq.merge(*packets, key=lambda p: (p.dts or 0) * (p.time_base or 0)):
                if packet.size:
                    packet.stream = copies[packet.stream]
                    output.mux(packet)
        container, (first, *_) = inputs[0]
        lead_ms = (first.start_time or 0) * (first.time_base or 0) * 1000
        return max(0, round(lead_ms - (container.start_time or 0) // 1000))
