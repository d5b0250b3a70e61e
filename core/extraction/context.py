"""Where it is not plain what an item is about, it quotes the talk that most likely says so.

A guessed subject is wrong too often to be stated. A quote is true either way.
"""

import re
from collections.abc import Iterator

from core.extraction.labels import Mark, Span
from core.extraction.own_words import without_opener
from core.extraction.pointers import Clause, View
from core.extraction.words import content

ROOM, LONGEST_CLAUSE, LONGEST_SENTENCE = 330, 95, 150  # characters
MOST_CLAUSES = 5
LEAST_WEIGHT, ENOUGH_WEIGHT = 0.05, 2.5
NEAREST, FADING = 0.25, 0.6  # the weight of the clause just before, and of each further one
FAR, FAR_SHARE = 10, 0.5  # passages; by then the subject has often changed
_SENTENCE = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|St)\.|[^.?!\n]|\.(?=\w))+[.?!]?")
_PAUSE = re.compile(r"[,…;] ")


def sentence_of(mark: Mark, view: View) -> Mark:
    """As much of the sentence around `mark` as a line can hold."""
    start, end = mark.span
    spans = [m.span() for m in _SENTENCE.finditer(view.text) if m.start() < end and start < m.end()]
    cuts = _cuts((spans[0][0], spans[-1][1]), view)
    fitting = [
        (a, b) for a in cuts for b in cuts if a <= start and end <= b <= a + LONGEST_SENTENCE
    ]
    return Mark(max(fitting, key=lambda span: span[1] - span[0], default=mark.span), mark.score)


def clauses_around(point: Mark, subjects: list[Mark], view: View) -> list[Clause]:
    """In order, each weighed by the `subjects` in it and by how closely it leads up to `point`."""
    known, (start, end) = content(view.said(point)), point.span

    def held(span: Span) -> float:
        inside = (mark for mark in subjects if span[0] <= mark.span[0] < span[1])
        return sum(mark.score for mark in inside if content(view.said(mark)) - known)

    # What leads straight into the point, such as "so I could", means nothing without it.
    opening = _cuts((sentence_of(point, view).span[0], start), view)[-2]
    clauses = []
    spans = [*_sentences((0, opening), view), *_sentences((end, len(view.text)), view)]
    spans = [span for span in spans if content(view.text[slice(*span)]) - known]
    for at, whole in enumerate(spans):
        cuts = _cuts(whole, view)
        short = ((a, b) for a in cuts for b in cuts if 0 < b - a <= LONGEST_CLAUSE)
        parts = [(a, b) for a, b in short if content(view.text[a:b]) - known] or [whole]
        mark = Mark(max(parts, key=lambda part: held(part) + (part[1] - part[0]) / 2000), 1)
        between = sum(later[1] <= start for later in spans[at + 1 :])
        weight = held(mark.span) + (NEAREST * FADING**between if whole[0] < start else 0)
        place = view.places_of(mark)[0]
        share = FAR_SHARE if view.own[0] - place >= FAR else 1
        clauses.append(Clause(without_opener(view.quote(mark)), place, weight * share))
    return clauses


def most_telling(clauses: list[Clause]) -> list[Clause]:
    chosen: list[Clause] = []
    for clause in sorted(clauses, key=lambda clause: -clause.weight):
        fits = len(clause.quote) + sum(len(one.quote) for one in chosen) <= ROOM
        wanted = len(chosen) < MOST_CLAUSES and sum(one.weight for one in chosen) < ENOUGH_WEIGHT
        is_new = all(clause.quote != one.quote for one in chosen)
        if fits and wanted and is_new and clause.weight > LEAST_WEIGHT:
            chosen.append(clause)
    return [clause for clause in clauses if clause in chosen]


def _sentences(span: Span, view: View) -> Iterator[Span]:
    return (match.span() for match in _SENTENCE.finditer(view.text, *span))


def _cuts(span: Span, view: View) -> list[int]:
    return [span[0], *(pause.end() for pause in _PAUSE.finditer(view.text, *span)), span[1]]
