"""How a running job reports its progress, and how its owner pauses or cancels it."""

import threading
import time
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from core.errors import Cancelled
from core.transcript import Segment

# In the order in which they run.
Stage = Literal["waiting", "download", "read", "frames", "extract", "write", "review"]


class Progress(Struct, frozen=True):
    stage: Stage
    fraction: float  # of this stage
    detail: str = ""
    lines: tuple[Segment, ...] = ()  # heard since the last report


class Control:
    """The job calls `report` and `check`. The rest may be called from any thread."""

    def __init__(self, on_progress: Callable[[Progress], None] = lambda _: None) -> None:
        self._on_progress = on_progress
        self._going = threading.Event()
        self._going.set()
        self.cancelled = False
        self.paused_seconds = 0.0

    @property
    def paused(self) -> bool:
        return not self._going.is_set()

    def pause(self) -> None:
        if not self.cancelled:
            self._going.clear()

    def resume(self) -> None:
        self._going.set()

    def cancel(self) -> None:
        self.cancelled = True
        self._going.set()

    def check(self) -> None:
        """Waits while paused, and raises once cancelled."""
        started = time.monotonic()
        self._going.wait()
        self.paused_seconds += time.monotonic() - started
        if self.cancelled:
            raise Cancelled

    def report(
        self, stage: Stage, fraction: float, detail: str = "", lines: tuple[Segment, ...] = ()
    ) -> None:
        self.check()
        self._on_progress(Progress(stage, fraction, detail, lines))
