"""Where the subject changes: the labeller hears it, and the vocabulary shifts."""

from bisect import bisect, insort
from itertools import pairwise
from math import sqrt
from statistics import fmean, pstdev

from core.extraction.passages import Talk, log_odds

BEST_CUT = -0.9  # in log-odds
SHIFT_WEIGHT = 0.3
SHIFT_REACH = 15
UNLABELLED = 0.22  # so that a strong shift alone is enough
SHORTEST_MS = 30_000
SHORTEST_SHARE = 1 / 30


def topic_ranges(talk: Talk, *, labelled: bool) -> list[range]:
    if not talk:
        return []
    scores = [
        (_heard(talk, index) if labelled else log_odds(UNLABELLED)) + SHIFT_WEIGHT * shift
        for index, shift in enumerate(_shifts(talk))
    ]
    shortest = max(5, min(round(len(talk) * SHORTEST_SHARE), 40))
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
    return [range(first, end) for first, end in pairwise(starts)]


def _heard(talk: Talk, index: int) -> float:
    """A change often takes a few lines, which share its score between them."""
    beside = sum(talk[i].score("topic") for i in talk.around(index, index, 2, 2) if i != index)
    return log_odds(talk[index].score("topic")) + beside


def _shifts(talk: Talk) -> list[float]:
    """How little the words before each passage share with those after, in standard deviations."""
    cohesion = []
    for index in range(len(talk)):
        before = talk.content_of(talk.around(index, index - 1, before=SHIFT_REACH))
        after = talk.content_of(talk.around(index, index, after=SHIFT_REACH))
        size = sqrt(talk.weight(before) * talk.weight(after))
        cohesion.append(talk.weight(before & after) / size if size else 0.1)
    usual, spread = fmean(cohesion), pstdev(cohesion) or 1
    return [(usual - value) / spread for value in cohesion]


def _lasts(talk: Talk, first: int, end: int) -> bool:
    start, last = talk[first].segment.start_ms, talk[end - 1].segment
    return start is None or (last.end_ms or last.start_ms or 0) - start >= SHORTEST_MS
