"""A recording's sound as a stream of 16 kHz mono samples, on the source's own clock."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from core.errors import InputError
from core.media.probe import Medium, open_media
from core.transcript import Notice, clock

Samples = NDArray[np.float32]
Tell = Callable[[Notice], None]
RATE = 16_000
PER_MS = RATE // 1000
BLOCK = 4 * RATE
DRIFT = RATE // 5  # how far the file's clock may run ahead before silence fills the gap
LONGEST_GAP = 3600 * RATE  # a longer leap is a broken clock, not a pause
PREROLL_MS = 1000  # codecs need a run-up after a seek
SHORTFALL_MS = 2000


def read_samples(path: Medium, start_ms: int, end_ms: int | None, tell: Tell) -> Iterator[Samples]:
    """Blocks from `start_ms` on, with all tracks mixed. `tell` hears of what was left out."""
    with open_media(path) as container:
        indices = _tracks_to_mix(container, path, tell)
    tracks = [_blocks(_track(path, index, start_ms, tell), start_ms, end_ms) for index in indices]
    for blocks in zip_longest(*tracks, fillvalue=np.zeros(0, np.float32)):
        mixed = np.zeros(max(map(len, blocks)), np.float32)
        for block in blocks:
            mixed[: len(block)] += block
        yield mixed


def _tracks_to_mix(container: InputContainer, path: Medium, tell: Tell) -> list[int]:
    """Recorders give each microphone a track; a track in another language is a dub."""
    tracks = [track for track in container.streams.audio if track.codec_context]
    if not tracks:
        raise InputError(f"{path.name} has no sound that can be read. Choose another file.")
    if container.format.name == "hls":  # its tracks are one sound at several qualities
        return [tracks[0].index]
    named = [None if track.language == "und" else track.language for track in tracks]
    main = next(filter(None, named), None)
    mixed = [t.index for t, name in zip(tracks, named, strict=True) if name in (None, main)]
    if left_out := len(container.streams.audio) - len(mixed):
        message = f"Left out {left_out} audio track(s) in another language or an unknown format."
        tell(Notice("track_left_out", message, "skipped"))
    return mixed


def _track(path: Medium, index: int, start_ms: int, tell: Tell) -> Iterator[tuple[int, Samples]]:
    """Runs of stereo samples, each with its position. They never overlap."""
    with open_media(path) as container:
        stream = container.streams[index]
        origin = (container.start_time or 0) / av.time_base
        position = 0
        if start_ms > PREROLL_MS:
            _seek(container, origin + (start_ms - PREROLL_MS) / 1000)
        lost = 0  # samples by which the file's clock has leapt
        damaged = False
        resampler, shape = av.AudioResampler("fltp", "stereo", RATE), None
        for frame in _frames(container, index):
            if frame is None:
                damaged = True
                continue
            if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
                resampler = av.AudioResampler("fltp", "stereo", RATE)
            due = position if frame.time is None else round((frame.time - origin) * RATE) - lost
            if position and due - position > LONGEST_GAP:
                lost, due = lost + due - position, position
            if damaged:
                tell(_damage(position // PER_MS, max(due, position) // PER_MS))
                damaged = False
            if due - position > (DRIFT if position else 0):
                position = due
            frame.pts = None
            for run in resampler.resample(frame):
                yield position, np.asarray(run.to_ndarray(), np.float32)
                position += run.samples
        if stream.duration and stream.time_base:
            declared_ms = round(stream.duration * stream.time_base * 1000)
        else:
            declared_ms = (container.duration or 0) * 1000 // av.time_base
        reached_ms = max(position // PER_MS, start_ms)
        if damaged or declared_ms - reached_ms > SHORTFALL_MS:
            message = f"The sound breaks off at {clock(reached_ms)}; the file may be cut short."
            end_ms = max(declared_ms, reached_ms)
            tell(Notice("cut_short", message, "skipped", start_ms=reached_ms, end_ms=end_ms))


def _seek(container: InputContainer, seconds: float) -> None:
    try:
        container.seek(round(seconds * av.time_base))
    except av.FFmpegError:
        return  # a file without an index is read from its start


def _frames(container: InputContainer, index: int) -> Iterator[av.AudioFrame | None]:
    """None stands for a part that cannot be decoded."""
    try:
        for packet in container.demux(container.streams[index]):
            try:
                yield from (f for f in packet.decode() if isinstance(f, av.AudioFrame))
            except av.FFmpegError:
                yield None
    except av.FFmpegError:
        yield None


def _damage(start_ms: int, end_ms: int) -> Notice:
    message = f"The sound is damaged at {clock(start_ms)}; words may be missing there."
    return Notice("damaged_audio", message, "skipped", start_ms=start_ms, end_ms=end_ms)


def _blocks(
    runs: Iterator[tuple[int, Samples]], start_ms: int, end_ms: int | None
) -> Iterator[Samples]:
    """Equal blocks but for the last, with silence where the track has nothing."""
    begin = start_ms * PER_MS
    block, filled = np.zeros((2, BLOCK), np.float32), 0
    stop = None if end_ms is None else end_ms * PER_MS
    for position, run in runs:
        end = position + run.shape[1] if stop is None else min(position + run.shape[1], stop)
        while end > begin + filled:
            first, last = max(position, begin), min(end, begin + BLOCK)
            if first < last:
                block[:, first - begin : last - begin] = run[:, first - position : last - position]
            filled = last - begin
            if filled == BLOCK:
                yield _mono(block)
                begin, block, filled = begin + BLOCK, np.zeros_like(block), 0
        if end == stop:
            break
    if filled:
        yield _mono(block[:, :filled])


def _mono(stereo: Samples) -> Samples:
    """A miswired microphone gives two opposite channels, which would cancel if added."""
    left, right = np.nan_to_num(stereo, posinf=0, neginf=0)
    together, apart = (left + right) / 2, (left - right) / 2
    louder: Samples = apart if np.square(apart).sum() > 4 * np.square(together).sum() else together
    return louder
