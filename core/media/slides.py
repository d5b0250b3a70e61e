"""Finds the slides of a shared screen: pictures that stand still, bar a camera at the edge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from core.control import Control
from core.media.frames import Thumbnail, frames_at
from core.slides import Slide

Cells = NDArray[np.bool_]
ROWS, COLUMNS, CELL = 18, 32, 6  # a thumbnail is compared cell by cell
MIDDLE = np.s_[4:13, 10:22]  # a speaker's face is here, and a camera's inset is not
CHANGE = 20  # of 255: more than compression does to a still picture
QUIET_SHARE = 0.2  # of cells: an inset or a strip of cameras changes no more than this
NEIGHBOURS = 12  # samples either side, from which a camera's place is learnt
FLAT_SHARE = 0.3  # of cells in one colour: usual on a screen, and not in a room
NOISE, NOISY_SHARE = 3, 0.03  # a photograph on a slide is stiller than anything in a camera
SHORTEST_MS = 2000  # less is paging past a slide
SHORTEST_STEP_MS, LONGEST_STEP_MS, SAMPLES = 1000, 5000, 240
KEY_FRAME_REACH_MS = 15_000
MAX_PICTURES = 300
WIDTH = 1280


@dataclass
class _Showing:
    first: int  # samples
    last: int
    picture: int


def sample_times(start_ms: int, end_ms: int) -> range:
    step = min(max((end_ms - start_ms) // SAMPLES, SHORTEST_STEP_MS), LONGEST_STEP_MS)
    return range(start_ms, end_ms, step)


def find_slides(
    video: Path, start_ms: int, end_ms: int, control: Control
) -> tuple[tuple[Slide, ...], dict[int, bytes]]:
    """Each time that a slide was up, and the JPEG of each distinct one by its number."""
    samples = _sample(video, sample_times(start_ms, end_ms), control)
    times = sorted(samples)
    if len(times) < 2:
        return (), {}
    reel = _Samples(times, [samples[time] for time in times])
    showings = list(reel.showings())
    starts = _starts(video, showings, times, reel, control)
    ends = [*times[1:], end_ms]
    following = [*starts[1:], end_ms]
    slides = tuple(
        Slide(each.picture, start, min(ends[each.last], next_start))
        for each, start, next_start in zip(showings, starts, following, strict=False)
    )
    # From the middle of its first showing, when a fade is over and the encoder has caught up.
    middles = {s.picture: times[(s.first + s.last + 1) // 2] for s in reversed(showings)}
    numbers = {time: number for number, time in middles.items()}
    pictures = {
        numbers[frame.asked_ms]: frame.jpeg(min(WIDTH, frame.picture.width))
        for frame in frames_at(video, numbers)
    }
    return tuple(slide for slide in slides if slide.number in pictures), pictures


def _sample(video: Path, asked: range, control: Control) -> dict[int, Thumbnail]:
    """Key frames first. What lies between them is decoded only beside one that may be a screen."""
    samples: dict[int, Thumbnail] = {}

    def take(times: Sequence[int], slack_ms: int, progress: float) -> None:
        for done, frame in enumerate(frames_at(video, times, slack_ms)):
            control.report("frames", progress + 0.4 * done / len(times), "looking for slides")
            if frame.taken_ms >= asked.start and frame.taken_ms not in samples:
                samples[frame.taken_ms] = frame.thumbnail(COLUMNS * CELL, ROWS * CELL)

    take(asked, KEY_FRAME_REACH_MS, 0)
    screens = {time for time in samples if _flat_share(samples[time]) >= FLAT_SHARE / 2}
    between: list[int] = []
    for before, after in pairwise([asked.start - asked.step, *sorted(samples), asked.stop]):
        times = range(before + asked.step, after - asked.step // 2, asked.step)
        # A slide takes two samples, so none hides in a single one between two that are the same.
        if len(times) == 1 and {before, after} <= screens:
            between += times if _changed(samples[before], samples[after]).any() else ()
        elif before in screens or after in screens or not samples:
            between += times
    take(between, 0, 0.4)
    return samples


class _Samples:
    def __init__(self, times: list[int], thumbnails: Sequence[Thumbnail]) -> None:
        self._times, self._thumbnails = times, thumbnails
        self._changes = np.array([_changed(*pair) for pair in pairwise(thumbnails)])
        self._quiet = self._changes.mean(axis=(1, 2)) <= QUIET_SHARE
        self._cameras = [self._camera(sample) for sample in range(len(times))]

    def showings(self) -> Iterator[_Showing]:
        known: list[int] = []  # a sample of each distinct picture
        before: _Showing | None = None
        for first, last in self._still_runs():
            middle = (first + last + 1) // 2
            if self._times[last] - self._times[first] < SHORTEST_MS or not self._is_screen(middle):
                continue
            alike = (n for n, k in enumerate(known, 1) if self.shows(middle, self._thumbnails[k]))
            if not (number := next(alike, 0)):
                if len(known) == MAX_PICTURES:
                    break
                known.append(middle)
                number = len(known)
            if before and before.picture == number and first - before.last <= 2:
                before.last = last
                continue
            if before:
                yield before
            before = _Showing(first, last, number)
        if before:
            yield before

    def shows(self, sample: int, other: Thumbnail) -> bool:
        changed = _changed(self._thumbnails[sample], other)
        return bool(changed.mean() <= QUIET_SHARE) and _is_pointer(changed & ~self._cameras[sample])

    def _still_runs(self) -> Iterator[tuple[int, int]]:
        def is_still(sample: int) -> bool:
            return self.shows(sample, self._thumbnails[sample + 1])

        for still, steps in groupby(range(len(self._changes)), is_still):
            if still:
                run = list(steps)
                yield run[0], run[-1] + 1

    def _camera(self, sample: int) -> Cells:
        """The cells around those that keep changing while the rest of the picture stands."""
        near = slice(max(0, sample - NEIGHBOURS), sample + NEIGHBOURS)
        quiet = self._changes[near][self._quiet[near]]
        restless = quiet.sum(axis=0) > max(1, len(quiet) / 2)
        camera = np.array(sliding_window_view(np.pad(restless, 2), (5, 5)).any(axis=(2, 3)), bool)
        camera[MIDDLE] = False
        return camera

    def _is_screen(self, sample: int) -> bool:
        """Not a blank, and not a room in which somebody happens to sit still."""
        thumbnail, screen = self._thumbnails[sample], ~self._cameras[sample]
        if _is_pointer(screen & (np.ptp(_cells(thumbnail), axis=(1, 3)) > 2 * CHANGE)):
            return False
        noisy = _changed(thumbnail, self._thumbnails[sample - 1], NOISE)
        return _flat_share(thumbnail) >= FLAT_SHARE or bool(noisy[screen].mean() <= NOISY_SHARE)


def _starts(
    video: Path, showings: list[_Showing], times: list[int], reel: _Samples, control: Control
) -> list[int]:
    """To the second, by looking between a showing's first sample and the one before."""
    starts = [times[showing.first] for showing in showings]
    between = {
        time: place
        for place, showing in enumerate(showings)
        if showing.first
        for time in range(starts[place] - 1000, times[showing.first - 1], -1000)
    }
    for done, frame in enumerate(frames_at(video, between)):
        control.report("frames", 0.8 + 0.2 * done / len(between), "looking for slides")
        place = between[frame.asked_ms]
        if reel.shows(showings[place].first, frame.thumbnail(COLUMNS * CELL, ROWS * CELL)):
            starts[place] = min(starts[place], frame.asked_ms)
    return starts


def _is_pointer(cells: Cells) -> bool:
    """Whether they are no more than a pointer's old place and its new one."""
    rest = cells.copy()
    for _ in range(2):
        row, column = divmod(int(rest.argmax()), COLUMNS)
        rest[row : row + 2, max(column - 1, 0) : column + 2] = False
    return not rest.any()


def _flat_share(picture: Thumbnail) -> float:
    return float((np.ptp(_cells(picture), axis=(1, 3)) <= 1).mean())


def _cells(picture: Thumbnail) -> Thumbnail:
    return picture.reshape(ROWS, CELL, COLUMNS, CELL)


def _changed(one: Thumbnail, other: Thumbnail, by: int = CHANGE) -> Cells:
    differs = np.maximum(one, other) - np.minimum(one, other) > by
    bands = np.asarray(differs.reshape(ROWS, CELL, -1).any(axis=1))  # quicker than both at once
    return np.asarray(bands.reshape(ROWS, COLUMNS, CELL).any(axis=2), bool)
