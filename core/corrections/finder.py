"""Finding a marked stretch in a transcript that may be heard and cut differently."""

from collections.abc import Sequence
from itertools import accumulate

from core.corrections.draft import Draft
from core.corrections.marks import Stretch
from core.corrections.wording import find_alike, words_in
from core.transcript import Segment

GRAZE_MS = 500  # two runs may disagree by this much on where a line ends
Overlap = tuple[Segment, float]  # a line, and the share of it that lies in the stretch


def overlaps(draft: Draft, stretch: Stretch) -> list[Overlap]:
    """By time where both have times, else by the words."""
    lines = list(draft.lines.values())
    if not stretch.times or all(line.start_ms is None for line in lines):
        return _by_words(lines, stretch)
    start, end = stretch.times
    near = [
        line
        for line in lines
        if line.start_ms is not None and line.start_ms <= end and _end(line) >= start
    ]
    if same := _same_lines(near, stretch):
        return [(line, 1.0) for line in same]
    return [(line, share) for line in near if (share := _share_in_time(line, stretch))]


def mostly_in(draft: Draft, stretches: Sequence[Stretch]) -> list[Segment]:
    return [line for s in stretches for line, share in overlaps(draft, s) if share >= 0.5]


def touching(draft: Draft, stretches: Sequence[Stretch]) -> list[Segment]:
    return [line for stretch in stretches for line, _ in overlaps(draft, stretch)]


def main_line(draft: Draft, stretch: Stretch) -> Segment | None:
    """The line that holds most of the stretch."""
    found = overlaps(draft, stretch)
    return max(found, key=lambda pair: len(pair[0].text) * pair[1])[0] if found else None


def _end(line: Segment) -> int:
    return max(line.end_ms or 0, line.start_ms or 0)


def _same_lines(near: list[Segment], stretch: Stretch) -> list[Segment]:
    """Where only the findings are new, people who talk over these lines are no part of them."""
    for first, line in enumerate(near):
        if stretch.times and line.start_ms == stretch.times[0]:
            for count, length in enumerate(accumulate(len(s.text) + 1 for s in near[first:]), 1):
                run = near[first : first + count] if length == len(stretch.text) + 1 else []
                if run and " ".join(s.text for s in run) == stretch.text:
                    return run
    return []


def _share_in_time(line: Segment, stretch: Stretch) -> float:
    start, end = stretch.times or (0, 0)
    length = _end(line) - (line.start_ms or 0)
    shared = min(end, _end(line)) - max(start, line.start_ms or 0)
    if not length or start == end:
        return 1.0
    if shared <= GRAZE_MS and shared < length / 2 and line.words:
        inside = "".join(w.text for w in line.words if w.start_ms < end and w.end_ms > start)
        if set(words_in(inside)).isdisjoint(words_in(stretch.text)):
            return 0.0
    return shared / length


def _by_words(lines: list[Segment], stretch: Stretch) -> list[Overlap]:
    found = find_alike(stretch.text, " ".join(line.text for line in lines), stretch.place)
    if not found:
        return []
    starts = accumulate((len(line.text) + 1 for line in lines), initial=0)
    return [
        (line, shared / len(line.text))
        for line, at in zip(lines, starts, strict=False)
        if (shared := min(found[1], at + len(line.text)) - max(found[0], at)) > 0
    ]
