"""Which frames are worth showing: cuts, the sum of much motion, and a sign of life when still."""

from collections import deque
from statistics import median_low
from typing import Literal

import numpy as np

from core.media.frames import Frame, Thumbnail

Pace = Literal["calm", "normal", "dense"]
# The share of the picture that must change at once, beyond its usual unrest, to be a cut.
CUT: dict[Pace, float] = {"calm": 0.1, "normal": 0.006, "dense": 0.002}
CHANGED = 14  # grey levels, of 255; less is noise
UNREST_MS = 2000
UNREST_FACTOR = 3
MOTION = 0.35  # the share that must differ from the frame last kept
MOTION_GAP_MS = 2000
STILL_MS = 20_000


class Chooser:
    def __init__(self, pace: Pace) -> None:
        self._cut = CUT[pace]
        self._kept: tuple[int, Thumbnail] | None = None
        self._last: tuple[object, Thumbnail] | None = None
        self._steps: deque[tuple[int, float]] = deque()

    def wants(self, frame: Frame) -> bool:
        now, is_cut = frame.asked_ms, False
        if self._last is None or frame.picture is not self._last[0]:
            before, self._last = self._last, (frame.picture, frame.thumbnail(96, 54))
            is_cut = bool(before and self._is_cut(now, _share_changed(before[1], self._last[1])))
        picture = self._last[1]
        if self._kept:
            since = now - self._kept[0]
            has_moved = since >= MOTION_GAP_MS and _share_changed(self._kept[1], picture) >= MOTION
            if since <= 0 or not (is_cut or has_moved or since >= STILL_MS):
                return False
        self._kept = (now, picture)
        return True

    def _is_cut(self, now: int, step: float) -> bool:
        while self._steps and self._steps[0][0] < now - UNREST_MS:
            self._steps.popleft()
        recent = [share for _, share in self._steps]
        self._steps.append((now, step))
        # One earlier step alone may have been a cut itself.
        unrest = median_low(recent) if len(recent) > 1 else 0
        return step >= self._cut + UNREST_FACTOR * unrest


def _share_changed(one: Thumbnail, other: Thumbnail) -> float:
    return int(np.count_nonzero(np.abs(one.astype(np.int16) - other) > CHANGED)) / one.size
