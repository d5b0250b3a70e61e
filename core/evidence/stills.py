"""Which of a video's frames go into a bundle."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from core.control import Control

WIDTH = 512
MOST_A_SECOND = 2
BUDGETS = ((30_000, 30), (180_000, 60), (600_000, 80))  # for windows up to each length
LONG_BUDGET = 100


class Still(Struct, frozen=True):
    at_ms: int
    jpeg: bytes
    pinned: bool


class Sampling(Struct, frozen=True):
    budget: int  # with the pins
    pins_ms: tuple[int, ...]
    candidates_ms: tuple[int, ...]

    @property
    def times_ms(self) -> list[int]:
        return sorted({*self.pins_ms, *self.candidates_ms})


class Stills(Struct, frozen=True):
    kept: list[Still]
    deduped: int
    lost_ms: list[int]  # times that could not be decoded


def plan_sampling(
    start_ms: int, end_ms: int, asked: int | None, pins_ms: Sequence[int], *, dedup: bool
) -> Sampling:
    length = end_ms - start_ms
    most = max(1, length * MOST_A_SECOND // 1000)
    usual = next((budget for longest, budget in BUDGETS if length <= longest), LONG_BUDGET)
    budget = max(min(asked or usual, most), len(pins_ms))
    # Twice as many as are wanted, so that there are enough once the near-duplicates have gone.
    count = min((2 if dedup else 1) * (budget - len(pins_ms)), most)
    middles = (start_ms + length * (2 * n + 1) // (2 * count) for n in range(count))
    return Sampling(budget, tuple(pins_ms), tuple(middles))


def take_stills(video: Path, sampling: Sampling, control: Control, *, dedup: bool) -> Stills:
    from core.media.frames import Thumbnail, frames_at, is_near_duplicate

    times = sampling.times_ms
    stills: list[Still] = []
    decoded = set()
    last: Thumbnail | None = None
    for frame in frames_at(video, times):
        decoded.add(frame.asked_ms)
        control.report("frames", len(decoded) / len(times), "taking frames")
        thumbnail, pinned = frame.thumbnail(), frame.asked_ms in sampling.pins_ms
        if pinned or not dedup or last is None or not is_near_duplicate(last, thumbnail):
            stills.append(Still(frame.asked_ms, frame.jpeg(WIDTH), pinned))
            last = thumbnail
    free = _thinned([s for s in stills if not s.pinned], sampling.budget - len(sampling.pins_ms))
    kept = sorted([*free, *(s for s in stills if s.pinned)], key=lambda still: still.at_ms)
    return Stills(kept, len(decoded) - len(stills), [t for t in times if t not in decoded])


def _thinned(stills: list[Still], count: int) -> list[Still]:
    if len(stills) <= count:
        return stills
    return [stills[len(stills) * (2 * n + 1) // (2 * count)] for n in range(count)]
