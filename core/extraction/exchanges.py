"""Joins the lines of one exchange (need, request, acceptance) into one action or decision."""

from collections.abc import Iterator

from core.extraction.drafts import Draft, confidence
from core.extraction.passages import Talk
from core.extraction.words import content
from core.findings import ACTION, DECISION

INVOLVED = 0.25  # a line with less has no part in an item
WIDEST_GAP = 3
MOST_LINES = 4
OPENS_ANOTHER = 0.5  # of a line's score, the share that says it is an item's first line
BEST_CUT = 0.64
LEAST_SHOWN = 0.42  # less is not even listed as uncertain
WRAP_UP, LONG_MEETING = 0.1, 200  # tasks are handed out as a long meeting closes
CLINCHERS = {ACTION: ("do", "ask"), DECISION: ("dec",)}


def exchanges(talk: Talk, kind: str) -> list[Draft]:
    drafts = []
    for group in _groups(talk, kind):
        best = sorted(group, key=lambda i: -talk[i].score(kind))[:MOST_LINES]
        score = talk[best[0]].score(kind)
        lines = sorted(i for i in best if talk[i].score(kind) > 0.4 * score)
        if len(talk) > LONG_MEETING and lines[-1] > (1 - WRAP_UP) * len(talk):
            score += (1 - score) * score / 2
        if score >= LEAST_SHOWN:
            main = max(lines, key=lambda i: _clinches(talk, i, kind))
            tier = 1 if kind in talk[main].by_rule else 2
            drafts.append(Draft(kind, main, lines, confidence(score, BEST_CUT), tier=tier))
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


def _clinches(talk: Talk, index: int, kind: str) -> float:
    passage = talk[index]
    gist = passage.labels.gist
    says_what = gist.score * min(len(content(passage.marked(gist))), 3) / 4 if gist else 0
    says_something = min(len(passage.content), 3) / 10 + says_what
    role = max(passage.score(label) for label in CLINCHERS[kind])
    return passage.score(kind) + 0.3 * role + says_something
