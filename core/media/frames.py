"""A video's pictures at chosen times, decoding only what leads up to each."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import fmean
from typing import TypeAlias

import av
import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream
from numpy.typing import NDArray
from PIL import Image

from core.errors import InputError
from core.media.probe import Medium, open_media, video_track

Packet: TypeAlias = "av.Packet[VideoStream]"
Thumbnail = NDArray[np.uint8]
NEAR_DUPLICATE = 2.0  # the mean difference of two thumbnails, of 255
SEEK_BEYOND_MS = 30_000  # nearer than this, passing over packets costs less than a seek may
RUN_UP = 8  # frames that nothing depends on are skipped, until this many before the time
SHORTFALL_MS = 2000
JPEG_QUALITY = 85
OPENING = 1500  # packets from which the spacing of key frames is judged
BYTES_A_MEGAPIXEL = 10_000  # this many bytes take as long to unpack as a megapixel to fill
FRAME_OVERHEAD = 12  # a key frame and the scaling cost as much as this many other frames


@dataclass(frozen=True)
class Frame:
    asked_ms: int
    taken_ms: int  # the same, or the time of a key frame that stood in for it
    picture: av.VideoFrame
    aspect: float  # of the stored picture as it is meant to be shown

    def thumbnail(self, width: int = 16, height: int = 16) -> Thumbnail:
        grey = self.picture.reformat(width, height, "gray", interpolation="AREA", threads=1)
        return np.array(grey.to_ndarray(), np.uint8)

    def image(self, width: int) -> Image.Image:
        """Upright, and `width` pixels wide."""
        turn = self.picture.rotation
        size = (width * self.aspect, width) if turn % 180 else (width, width / self.aspect)
        across, down = (max(1, round(side)) for side in size)
        colour = self.picture.reformat(across, down, "rgb24", interpolation="BICUBIC", threads=1)
        return Image.fromarray(colour.to_ndarray()).rotate(turn, expand=True)

    def jpeg(self, width: int) -> bytes:
        file = io.BytesIO()
        self.image(width).save(file, "JPEG", quality=JPEG_QUALITY)
        return file.getvalue()


def is_near_duplicate(one: Thumbnail, other: Thumbnail) -> bool:
    return bool(np.abs(one.astype(np.int16) - other).mean() <= NEAR_DUPLICATE)


def frames_at(path: Medium, times_ms: Iterable[int], slack_ms: int = 0) -> Iterator[Frame]:
    """What is on screen at each time, in time order. A time that cannot be decoded is left out.

    A key frame up to `slack_ms` earlier will do, which saves decoding from there on.
    """
    with open_media(path) as container:
        track = video_track(container)
        if track is None:
            raise InputError(f"{path.name} has no picture that can be read. Choose a video.")
        reel = _Reel(container, track)
        stretch = float(track.sample_aspect_ratio or 1)
        for asked in sorted(times_ms):
            reel.wind_to(asked)
            picture = reel.key_frame_before(asked, slack_ms)
            taken = max(0, reel.ms(picture.pts)) if picture else asked
            if picture := picture or reel.decode_to(asked):
                aspect = stretch * picture.width / picture.height
                yield Frame(asked, taken, picture, aspect)


def decoding_needed(path: Medium, times_ms: Sequence[int], slack_ms: int = 0) -> tuple[str, float]:
    """The codec, and about how many megapixels `frames_at` would decode."""
    with open_media(path) as container:
        track = video_track(container)
        if track is None:
            return "", 0
        opening = [(p.is_keyframe, p.size) for p in islice(_packets(container, track), OPENING)]
        keys, sizes = zip(*opening or [(True, 0)], strict=True)
        frame_ms = 1000 / float(track.average_rate or 30)
        group_ms = len(keys) / max(sum(keys), 1) * frame_ms
        frames = 0.0
        for before, time in pairwise([0, *times_ms]):
            # The last key frame lies anywhere in a group, and decoding goes on from the later of
            # that and the time before.
            reach = min(time - before, group_ms)
            run_ms = reach - reach**2 / (2 * group_ms) - min(slack_ms, reach) ** 2 / (2 * group_ms)
            frames += run_ms / frame_ms + FRAME_OVERHEAD
        each = track.width * track.height / 1e6 + fmean(sizes) / BYTES_A_MEGAPIXEL
        return track.codec_context.name, frames * each


def _packets(container: InputContainer, track: VideoStream) -> Iterator[Packet]:
    with suppress(av.FFmpegError):  # the file ends here
        yield from (packet for packet in container.demux(track) if packet.size)


class _Reel:
    """Moves forward through a track. Reading packets is cheap, and decoding them is not."""

    def __init__(self, container: InputContainer, track: VideoStream) -> None:
        self._container, self._track, self._decoder = container, track, track.codec_context
        self._origin_ms = (container.start_time or 0) * 1000 // av.time_base
        self._tick_ms = float(1000 * (track.time_base or 0))
        self._packets = _packets(container, track)
        self._ahead = next(self._packets, None)
        self._run: list[Packet] = []  # read, but not decoded
        self._decoded: list[av.VideoFrame] = []  # the picture last shown, and any later ones
        self._key_frame: av.VideoFrame | None = None  # of this run, once it has stood in

    def ms(self, ticks: int | None) -> int:
        return round((ticks or 0) * self._tick_ms) - self._origin_ms

    def wind_to(self, time_ms: int) -> None:
        if self._ahead and time_ms - self._time_of(self._ahead) > SEEK_BEYOND_MS:
            self._seek(time_ms)
        while self._ahead and self._time_of(self._ahead) <= time_ms:
            if self._ahead.is_keyframe:
                self._restart()
            self._run.append(self._ahead)
            self._ahead = next(self._packets, None)

    def key_frame_before(self, time_ms: int, slack_ms: int) -> av.VideoFrame | None:
        first = self._run[0] if self._run else None
        if not (first and first.is_keyframe and time_ms - self._time_of(first) < slack_ms):
            return None
        if self._key_frame is None:
            self._decode(first, time_ms)
            self._decode(None, time_ms)
            self._decoder.flush_buffers()
            self._key_frame, self._decoded = next(iter(self._decoded), None), []
        return self._key_frame

    def decode_to(self, time_ms: int) -> av.VideoFrame | None:
        self._pass_to(time_ms)
        run, self._run = self._run, []
        for place, packet in enumerate(run):
            self._decoder.skip_frame = "NONREF" if len(run) - place > RUN_UP else "DEFAULT"
            self._decode(packet, time_ms)
        while not (self._decoded and self.ms(self._decoded[-1].pts) >= time_ms):
            following, self._ahead = self._ahead, next(self._packets, None)
            self._decode(following, time_ms)
            if following is None:
                break
        if not self._decoded or self._is_lost(time_ms):
            return None
        return self._decoded[0]

    def _is_lost(self, time_ms: int) -> bool:
        """Whether the pictures break off before this time, though the file says they go on."""
        last, track = self._decoded[-1], self._track
        reached_ms = self.ms((last.pts or 0) + (last.duration or 0))
        declared_ms = self.ms((track.start_time or 0) + track.duration) if track.duration else None
        return min(time_ms, declared_ms or time_ms) - reached_ms > SHORTFALL_MS

    def _decode(self, packet: "Packet | None", time_ms: int) -> None:
        with suppress(av.FFmpegError):  # a damaged packet costs its own frames only
            self._decoded += self._decoder.decode(packet)
        self._pass_to(time_ms)

    def _pass_to(self, time_ms: int) -> None:
        while len(self._decoded) > 1 and self.ms(self._decoded[1].pts) <= time_ms:
            del self._decoded[0]

    def _restart(self) -> None:
        self._decoder.flush_buffers()
        self._run, self._decoded, self._key_frame = [], [], None

    def _seek(self, time_ms: int) -> None:
        """A file without an index may land past the key frame, so this backs off until it fits."""
        back_ms = 0
        while True:
            goal_ms = max(time_ms - back_ms, 0)
            ticks = (goal_ms + self._origin_ms) / 1000 / (self._track.time_base or 1)
            try:
                self._container.seek(int(ticks), stream=self._track)
            except av.FFmpegError:
                return
            self._restart()
            self._packets = _packets(self._container, self._track)
            self._ahead = next((packet for packet in self._packets if packet.is_keyframe), None)
            if not goal_ms or (self._ahead and self._time_of(self._ahead) <= time_ms):
                return
            back_ms = 2 * back_ms or 4000

    def _time_of(self, packet: Packet) -> int:
        return self.ms(packet.dts if packet.pts is None else packet.pts)
