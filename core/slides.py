"""The slides that were on a shared screen, and the lines that were spoken over them."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate, groupby

from msgspec import Struct

from core.transcript import Segment, clock, numbered

SLIDES_FOLDER = "slides"


class Slide(Struct, frozen=True):
    """One showing. A slide that comes back has the same number."""

    number: int
    start_ms: int
    end_ms: int

    @property
    def file(self) -> str:
        return f"{SLIDES_FOLDER}/{numbered('slide', self.number)}.jpg"

    @property
    def caption(self) -> str:
        return f"Slide {self.number}, {clock(self.start_ms)} to {clock(self.end_ms)}"


def slides_by_line(slides: Sequence[Slide], lines: Sequence[Segment]) -> dict[str, list[Slide]]:
    """Each slide under the id of the first line spoken over it, or else of the next line."""
    placed: dict[str, list[Slide]] = {}
    reached = list(accumulate(map(_middle, lines), max)) if slides else []
    for slide in slides if lines else ():
        line = lines[min(bisect_left(reached, slide.start_ms), len(lines) - 1)]
        placed.setdefault(line.id, []).append(slide)
    return placed


def is_spoken_over(line: Segment, slide: Slide) -> bool:
    return slide.start_ms <= _middle(line) < slide.end_ms


def slides_on_record(
    slides: Sequence[Slide], lines: Sequence[Segment], off_record: Collection[str]
) -> tuple[Slide, ...]:
    """Without those that a withheld line was spoken over, or that were up between such lines."""
    if not (slides and off_record):
        return tuple(slides)
    runs = [list(run) for off, run in groupby(lines, lambda line: line.id in off_record) if off]
    spans = [(run[0].start_ms or 0, max(line.end_ms or 0 for line in run)) for run in runs]

    def is_withheld(slide: Slide) -> bool:
        middle = (slide.start_ms + slide.end_ms) // 2
        return any(start <= middle < end for start, end in spans) or any(
            is_spoken_over(line, slide) for run in runs for line in run
        )

    return tuple(slide for slide in slides if not is_withheld(slide))


def _middle(line: Segment) -> int:
    start = line.start_ms or 0
    return (start + (line.end_ms or start)) // 2
