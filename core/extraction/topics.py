"""Where the subject changes."""

from bisect import bisect, insort
from math import exp, log, sqrt

from core.extraction.passages import Talk

BEST_CUT = 0.3
SHORTEST_MS = 30_000
COHESION_REACH = 12


def topic_ranges(talk: Talk, *, labelled: bool) -> list[range]:
    scores = [_change(talk, index, labelled) for index in range(len(talk))]
    shortest = max(5, min(round(len(talk) / 22), 40))
    starts = [0, len(talk)]
    for index in sorted(range(len(talk)), key=lambda i: -scores[i]):
        if scores[index] < BEST_CUT:
            break
        place = bisect(starts, index)
        before, after = starts[place - 1], starts[place]
        opens_segment = talk[index].segment is not talk[index - 1].segment
        roomy = min(index - before, after - index) >= shortest
        if opens_segment and roomy and _lasts(talk, before, index) and _lasts(talk, index, after):
            insort(starts, index)
    return [range(first, end) for first, end in zip(starts, starts[1:], strict=False)]


def _change(talk: Talk, index: int, labelled: bool) -> float:
    before = talk.content_of(talk.around(index, index - 1, before=COHESION_REACH))
    after = talk.content_of(talk.around(index, index, after=COHESION_REACH))
    size = sqrt(talk.weight(before) * talk.weight(after))
    cohesion = talk.weight(before & after) / size if size else 1.0
    chance = min(max(talk[index].score("topic"), 0.005), 0.995) if labelled else 0.2
    return 1 / (1 + exp(-(log(chance / (1 - chance)) + 10 * (0.08 - cohesion))))


def _lasts(talk: Talk, first: int, end: int) -> bool:
    start, last = talk[first].segment.start_ms, talk[end - 1].segment
    return start is None or (last.end_ms or last.start_ms or 0) - start >= SHORTEST_MS
