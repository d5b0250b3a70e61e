"""A video job's sheets: making them, and reading them back from its folder."""

import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from msgspec import field
from PIL import Image

from core.control import Control
from core.errors import InputError, OperationFailed, reading
from core.media.frames import Frame, frames_at
from core.media.probe import Medium
from core.storage.files import digest, write_whole
from core.storyboards.choose import Chooser, Pace
from core.storyboards.draw import Format, Quality, draw_sheet, encode
from core.tracks.job import MediaJob, stored
from core.tracks.records import Fallback, Shown, Span, Transfer

FPS = 12
ACROSS = 2
OVERVIEW_WINDOW_MS = 2000
LOCAL_SECONDS = 7200
NETWORK_SECONDS = 1800
MAX_SHEETS = 5000
MAX_BYTES = 2 * 2**30


@dataclass(frozen=True)
class Style:
    quality: Quality = "low"
    pace: Pace = "normal"
    scene: bool = False
    analysis: Literal["continuous", "overview"] = "continuous"
    samples: int = 8
    fallback: Fallback = "on_failure"


class Moment(Shown):
    number: int
    t: float


class Sheet(Shown):
    index: int
    start: float = field(name="from")
    to: float
    frames: list[Moment]
    w: int
    h: int
    sha256: str  # of the PNG


class Coverage(Shown):
    analysis: str = "continuous"
    processed_ranges: list[Span] = field(default_factory=list)
    video_transfer: Transfer | None = None


class Board:
    """Each sheet is a PNG with a JSON file beside it, written second."""

    def __init__(self, job: MediaJob) -> None:
        self.job = job
        self.coverage = stored(job.folder, "coverage", Coverage) or Coverage()
        self.sheets: list[Sheet] = []
        while sheet := stored(job.folder, f"sheet-{len(self.sheets)}", Sheet):
            self.sheets.append(sheet)
        self._bytes = 0

    def add(self, frames: list[Frame], quality: Quality, across: int) -> None:
        picture, index = draw_sheet(frames, quality, across), len(self.sheets)
        png = encode(picture, "png")
        self._bytes += len(png)
        if index >= MAX_SHEETS or self._bytes > MAX_BYTES:
            raise OperationFailed(
                f"A job holds {MAX_SHEETS} sheets or 2 GiB. Open the rest as another range."
            )
        moments = [Moment(number, f.asked_ms / 1000) for number, f in enumerate(frames, 1)]
        sheet = Sheet(index, moments[0].t, moments[-1].t, moments, *picture.size, digest(png))
        write_whole(self._file(index, "png"), png)
        self.job.store(f"sheet-{index}", sheet)
        self.job.store("coverage", self.coverage)
        self.sheets.append(sheet)

    def image(self, index: int, format: Format) -> bytes:
        file, original = self._file(index, format), self._file(index, "png")
        with reading(original):
            png = original.read_bytes()
            if digest(png) != self.sheets[index].sha256:
                raise InputError(f"Sheet {index} was changed on disk. Open the video again.")
            if not file.exists():
                write_whole(file, encode(Image.open(io.BytesIO(png)), format))
            return file.read_bytes()

    def _file(self, index: int, format: Format) -> Path:
        return self.job.folder / f"sheet-{index}.{format}"


def film(board: Board, style: Style, control: Control) -> None:
    job, coverage = board.job, board.coverage
    windows = _windows(job, style)
    with job.lock:
        if job.record.is_active:
            job.record.status = "running"
        job.save()
    coverage.analysis = style.analysis
    coverage.video_transfer = Transfer() if job.is_remote else None
    across = 1 if style.scene else ACROSS
    chooser, held = Chooser(style.pace), list[Frame]()
    reached_ms = windows[0][0]
    starts = {time: first for first, last in windows for time in _times(first, last)}
    ends = dict(windows)

    def flush() -> None:
        frames, held[:] = held[:], []
        if frames:
            board.add(frames, style.quality, across)

    def read_on(medium: Medium, origin_ms: int) -> None:
        nonlocal reached_ms, chooser
        times = [time - origin_ms for time in starts if time >= max(reached_ms, origin_ms)]
        shown = None
        for frame in frames_at(medium, times):
            control.check()
            now = frame.asked_ms + origin_ms
            frame = replace(frame, asked_ms=now)
            first, ranges = starts[now], coverage.processed_ranges
            if not ranges or ranges[-1].start != first / 1000:
                ranges.append(Span(first / 1000, first / 1000))
                chooser = Chooser(style.pace)
            ranges[-1].end = min(now + 1000 // FPS + 1, ends[first]) / 1000
            if frame.picture is not shown:  # a broken stream repeats its last picture
                shown, reached_ms = frame.picture, now
            if chooser.wants(frame):
                held.append(frame)
                if len(held) == across**2:
                    flush()

    download = job.folder / "video.mkv" if style.fallback == "on_failure" else None
    try:
        job.read("video", read_on, lambda: reached_ms, coverage.video_transfer, download, control)
    finally:
        flush()
        job.store("coverage", coverage)


def _times(first_ms: int, last_ms: int) -> list[int]:
    count = -((first_ms - last_ms) * FPS // 1000)
    return [first_ms + step * 1000 // FPS for step in range(count)]


def _windows(job: MediaJob, style: Style) -> list[tuple[int, int]]:
    start, end = job.require_open().ms
    share = (end - start) // style.samples
    if style.analysis == "overview" and share > OVERVIEW_WINDOW_MS:
        firsts = (
            start + n * share + (share - OVERVIEW_WINDOW_MS) // 2 for n in range(style.samples)
        )
        return [(first, first + OVERVIEW_WINDOW_MS) for first in firsts]
    limit = NETWORK_SECONDS if job.is_remote else LOCAL_SECONDS
    if end - start > limit * 1000:
        raise InputError(
            f"A storyboard of this source covers at most {limit} s. Give `start` and `end`."
        )
    return [(start, end)]
