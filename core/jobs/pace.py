"""How long stages take on this machine. Each finished stage improves the next estimate."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from msgspec import Struct

from core.control import Control, Progress, Stage
from core.engines import ModelPlan
from core.errors import MinutebookError
from core.options import Options
from core.settings import home
from core.sources.contents import Contents, heard_ms
from core.storage.files import read_stamped, write_stamped

WORDS_A_SECOND = 2.5
# Loading an engine costs about as much as this many seconds of meeting.
START_UP: dict[Stage, float] = {"read": 25, "extract": 700, "write": 1500}
# Core-seconds for each second of meeting, until this machine has been measured.
WHISPER_COST = {"tiny": 0.04, "base": 0.08, "small": 0.25}
LARGE_WHISPER_COST = 1.0
EXTRACTION_COST = {"speed": 0.002, "economy": 0.002, "balanced": 0.04, "quality": 0.3}
SECONDS_TO_WRITE = 0.0001
SECONDS_A_BYTE = 1 / 10e6


class Work(Struct, frozen=True):
    kind: str  # work of one kind goes at one pace
    amount: float
    assumed_pace: float


def workload(contents: Contents, options: Options, plan: ModelPlan) -> dict[Stage, Work]:
    cores = min(os.cpu_count() or 1, 8)
    work: dict[Stage, Work] = {}
    if size := sum(d.size_bytes for d in plan.downloads if not d.instead_of):
        work["download"] = Work("download", size, SECONDS_A_BYTE)
    if contents.transcript:
        seconds = sum(s.text.count(" ") + 1 for s in contents.transcript.segments) / WORDS_A_SECOND
    else:
        seconds = heard_ms(contents.media, options.speech) / 1000 if contents.media else 0
        whisper = plan.speech.name if plan.speech else ""
        pace = WHISPER_COST.get(whisper, LARGE_WHISPER_COST) / cores
        work["read"] = Work(f"read {whisper}", seconds + START_UP["read"], pace)
    extraction = f"extract {plan.profile} {plan.extractor.name}" if plan.extractor else "extract"
    pace = EXTRACTION_COST[plan.profile] / cores
    work["extract"] = Work(extraction, seconds + START_UP["extract"], pace)
    work["write"] = Work("write", seconds + START_UP["write"], SECONDS_TO_WRITE)
    return work


def expected_seconds(work: Mapping[Stage, Work]) -> dict[Stage, float]:
    paces = _paces()
    return {stage: w.amount * paces.get(w.kind, w.assumed_pace) for stage, w in work.items()}


@contextmanager
def timed(work: Work | None, control: Control) -> Iterator[None]:
    started = time.monotonic() - control.paused_seconds
    yield
    if work:
        pace = (time.monotonic() - control.paused_seconds - started) / work.amount
        paces = _paces()
        paces[work.kind] = (pace + paces.get(work.kind, pace)) / 2
        with suppress(MinutebookError):  # an estimate is not worth a failed job
            write_stamped(home() / "pace.json", paces)


def overall(expected: Mapping[Stage, float], step: Progress) -> tuple[float, float]:
    """The fraction of the whole job that is done, and the seconds left."""
    order: list[Stage] = ["waiting", "download", "read", "extract", "write", "review"]
    later = sum(expected.get(stage, 0) for stage in order[order.index(step.stage) + 1 :])
    left = later + expected.get(step.stage, 0) * (1 - step.fraction)
    return 1 - left / (sum(expected.values()) or 1), left


def _paces() -> dict[str, float]:
    try:
        return read_stamped(home() / "pace.json", dict[str, float], "") or {}
    except MinutebookError:
        return {}
