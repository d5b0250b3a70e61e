"""How long stages take on this machine. Each finished stage improves the next estimate."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Annotated, get_args

from msgspec import Meta, Struct

from core.control import Control, Progress, Stage
from core.engines import ModelPlan
from core.errors import MinutebookError
from core.home import home
from core.jobs.job import Job
from core.media.probe import Medium
from core.sources.contents import Contents, heard_ms, slide_span
from core.storage.files import read_stamped, write_stamped

Positive = Annotated[float, Meta(gt=0)]
Runs = list[tuple[Positive, Positive]]  # amounts of work, each with the seconds that it took
RUNS_KEPT = 6
STIFFNESS = 0.003  # how hard a fit holds on to the assumed share of start-up
WORDS_A_SECOND = 2.5
# Starting a stage costs about as much as this many seconds of meeting.
START_UP: dict[Stage, float] = {"read": 12, "extract": 700, "write": 1500}
WHISPER_LOAD_SECONDS = 1.2  # besides; more cores do not shorten it
# Core-seconds for each second of meeting, until this machine has been measured.
WHISPER_COST = {"tiny": 0.06, "base": 0.12, "small": 0.3}
LARGE_WHISPER_COST = 1.0
EXTRACTION_COST = {"speed": 0.005, "economy": 0.005, "balanced": 0.04, "quality": 0.3}
SECONDS_TO_WRITE = 0.0001
SECONDS_A_BYTE = 1 / 10e6
SECONDS_A_MEGAPIXEL = 0.0005


class Work(Struct, frozen=True):
    kind: str  # work of one kind goes at one pace
    amount: float
    assumed_pace: float
    start_up: float = 1  # what any run costs besides, as an amount


def workload(contents: Contents, job: Job, plan: ModelPlan) -> dict[Stage, Work]:
    cores, options = min(os.cpu_count() or 1, 8), job.options
    work: dict[Stage, Work] = {}
    if size := sum(d.size_bytes for d in plan.downloads if not d.instead_of):
        work["download"] = Work("download", size, SECONDS_A_BYTE)
    if contents.transcript:
        seconds = sum(s.text.count(" ") + 1 for s in contents.transcript.segments) / WORDS_A_SECOND
    else:
        seconds = heard_ms(contents.media, options.speech) / 1000 if contents.media else 0
        whisper = plan.speech.name if plan.speech else ""
        pace = WHISPER_COST.get(whisper, LARGE_WHISPER_COST) / cores
        start_up = START_UP["read"] + WHISPER_LOAD_SECONDS / pace
        work["read"] = Work(f"read {whisper}", seconds, pace, start_up)
    if not options.models.extracts:
        return work
    if span := slide_span(contents, options):
        from core.media.slides import sample_times

        times = sample_times(*span)
        work["frames"] = decoding_work("slides", Path(job.source.path), times, times.step // 2)
    extraction = f"extract {plan.profile} {plan.extractor.name}" if plan.extractor else "extract"
    extraction += " writer" * bool(plan.writer)
    pace = EXTRACTION_COST[plan.profile] / cores
    work["extract"] = Work(extraction, seconds, pace, START_UP["extract"])
    work["write"] = Work("write", seconds, SECONDS_TO_WRITE, START_UP["write"])
    return work


def decoding_work(purpose: str, video: Medium, times_ms: Sequence[int], slack_ms: int = 0) -> Work:
    from core.media.frames import decoding_needed

    codec, megapixels = decoding_needed(video, times_ms, slack_ms)
    return Work(f"{purpose} {codec}", megapixels, SECONDS_A_MEGAPIXEL, start_up=100)


def expected_seconds(work: Mapping[Stage, Work]) -> dict[Stage, float]:
    history = _history()
    return {stage: _expected(each, history.get(each.kind, [])) for stage, each in work.items()}


@contextmanager
def timed(work: Work | None, control: Control) -> Iterator[None]:
    started = time.monotonic() - control.paused_seconds
    yield
    if work and work.amount:
        run = (work.amount, max(time.monotonic() - control.paused_seconds - started, 0.001))
        history = _history()
        history[work.kind] = [*history.get(work.kind, []), run][-RUNS_KEPT:]
        with suppress(MinutebookError):  # an estimate is not worth a failed job
            write_stamped(home() / "pace.json", history)


def overall(expected: Mapping[Stage, float], step: Progress) -> tuple[float, float]:
    """The fraction of the whole job that is done, and the seconds left."""
    order = get_args(Stage)
    later = sum(expected.get(stage, 0) for stage in order[order.index(step.stage) + 1 :])
    left = later + expected.get(step.stage, 0) * (1 - step.fraction)
    return 1 - left / (sum(expected.values()) or 1), left


def _expected(work: Work, runs: Runs) -> float:
    """One run gives the pace. Runs of different sizes also tell the pace from the start-up."""
    if not runs:
        return (work.amount + work.start_up) * work.assumed_pace
    usual = median(seconds / (amount + work.start_up) for amount, seconds in runs)
    # Least squares on relative error, for a factor on each part; later runs count for more.
    xx, xy, yy, x1, y1 = STIFFNESS, -STIFFNESS, STIFFNESS, 0.0, 0.0
    for age, (amount, seconds) in enumerate(reversed(runs)):
        x, y, weight = usual * amount / seconds, usual * work.start_up / seconds, 0.7**age
        xx, xy, yy = xx + weight * x * x, xy + weight * x * y, yy + weight * y * y
        x1, y1 = x1 + weight * x, y1 + weight * y
    pace, start = (
        (a * b - c * xy) / (xx * yy - xy * xy) for a, b, c in ((x1, yy, y1), (y1, xx, x1))
    )
    if min(pace, start) <= 0:  # runs that contradict each other
        pace = start = 1
    return usual * (pace * work.amount + start * work.start_up)


def _history() -> dict[str, Runs]:
    try:
        return read_stamped(home() / "pace.json", dict[str, Runs], "") or {}
    except MinutebookError:
        return {}
