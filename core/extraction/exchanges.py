"""Joins the lines of one exchange (need, request, acceptance) into one action or decision."""

from collections.abc import Iterator

from core.extraction.drafts import Draft, confidence
from core.extraction.passages import Talk
from core.findings import ACTION, DECISION

INVOLVED = 0.2  # a line with less has no part in an item
WIDEST_GAP = 3
MOST_LINES = 4
OPENS_ANOTHER = 0.6  # of a line's score, the share that says it is an item's first line
BEST_CUT = {ACTION: 0.55, DECISION: 0.5}
LEAST_SHOWN = 0.6  # of the cut; less is not even listed as uncertain
CLINCHERS = {ACTION: ("do", "ask"), DECISION: ("dec",)}


def exchanges(talk: Talk, kind: str) -> list[Draft]:
    drafts = []
    for group in _groups(talk, kind):
        lines = sorted(sorted(group, key=lambda i: -talk[i].score(kind))[:MOST_LINES])
        score = _strength(talk, lines, kind)
        if score >= LEAST_SHOWN * BEST_CUT[kind]:
            main = max(lines, key=lambda i: _clinches(talk, i, kind))
            lines = [i for i in lines if i == main or talk[i].score(kind) > 0.4 * score]
            tier = 1 if kind in talk[main].by_rule else 2
            drafts.append(Draft(kind, main, lines, confidence(score, BEST_CUT[kind]), tier=tier))
    return drafts


def _groups(talk: Talk, kind: str) -> Iterator[list[int]]:
    group: list[int] = []
    for index, passage in enumerate(talk):
        if passage.score(kind) < INVOLVED:
            continue
        if group and (index - group[-1] > WIDEST_GAP or _opens_another(talk, group, index, kind)):
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def _opens_another(talk: Talk, group: list[int], index: int, kind: str) -> bool:
    passage = talk[index]
    involved = max(passage.score(ACTION), passage.score(DECISION))
    so_far = max(talk[i].score(kind) for i in group)
    return passage.score("first") > OPENS_ANOTHER * involved and min(so_far, involved) > 0.4


def _strength(talk: Talk, lines: list[int], kind: str) -> float:
    best, *rest = sorted((talk[i].score(kind) for i in lines), reverse=True)
    return best + (1 - best) * 0.3 * max(rest, default=0)


def _clinches(talk: Talk, index: int, kind: str) -> float:
    passage = talk[index]
    says_something = min(len(passage.content), 3) / 10
    role = max(passage.score(label) for label in CLINCHERS[kind])
    return passage.score(kind) + 0.3 * role + says_something
