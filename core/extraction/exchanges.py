"""Joins the lines of one exchange (need, request, acceptance) into one action or decision."""

from collections.abc import Iterator

from core.extraction.drafts import Draft, confidence
from core.extraction.passages import Talk
from core.extraction.rules import refuses
from core.extraction.words import content
from core.findings import ACTION, DECISION

INVOLVED = 0.25  # a line with less has no part in an item
WIDEST_GAP, WIDEST_DEBATE = 3, 8  # the second is from a proposal to its settling
SETTLES = 0.4  # of a line's score, the share that says it is more than a proposal
UNSETTLED = 0.5  # how far being a proposal counts against one that nobody settles
PROMISE, OWN_TASK_WORDS = 0.8, 3
HANDS_ON = 0.45
LIKELY = 0.5
REFUSED = 0.75  # of the cut: it stays listed, in case the no was about something else
MOST_LINES = 4
OPENS_ANOTHER = 0.5  # of a line's score, the share that says it is an item's first line
BEST_CUT = {ACTION: 0.6, DECISION: 0.4}
LEAST_SHOWN = 0.7  # of the cut; less is not even listed as uncertain
WRAP_UP, LONG_MEETING = 0.1, 200  # tasks are handed out as a long meeting closes
ROLE_WEIGHT = {ACTION: 0.3, DECISION: 1.0}
CLINCHERS = {ACTION: ("do", "ask"), DECISION: ("dec",)}


def exchanges(talk: Talk, kind: str) -> list[Draft]:
    drafts = []
    for group in _groups(talk, kind):
        best = sorted(group, key=lambda i: -talk[i].score(kind))[:MOST_LINES]
        score = talk[best[0]].score(kind)
        lines = sorted(i for i in best if talk[i].score(kind) > 0.4 * score)
        if kind == DECISION and not _is_settled(talk, group):
            score -= UNSETTLED * min(score, talk[best[0]].score("prop"))
        if len(talk) > LONG_MEETING and lines[-1] > (1 - WRAP_UP) * len(talk):
            score += (1 - score) * score / 2
        if kind == ACTION and _is_refused(talk, lines):
            score = min(score, REFUSED * BEST_CUT[kind])
        if score >= LEAST_SHOWN * BEST_CUT[kind]:
            main = max(lines, key=lambda i: _clinches(talk, i, kind))
            tier = 1 if kind in talk[main].by_rule else 2
            drafts.append(Draft(kind, main, lines, confidence(score, BEST_CUT[kind]), tier=tier))
    return drafts


def _groups(talk: Talk, kind: str) -> Iterator[list[int]]:
    group: list[int] = []
    for index, passage in enumerate(talk):
        if passage.score(kind) < INVOLVED:
            continue
        if group and not _continues(talk, group, index, kind):
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def _continues(talk: Talk, group: list[int], index: int, kind: str) -> bool:
    gap = index - group[-1]
    if kind == DECISION and not _is_settled(talk, group) and _is_settled(talk, [index]):
        return gap <= WIDEST_DEBATE
    if kind == ACTION and is_handed_on([index], talk) and not is_handed_on(group, talk):
        return False
    return gap <= WIDEST_GAP and not _opens_another(talk, group, index, kind)


def is_handed_on(lines: list[int], talk: Talk) -> bool:
    return any(talk[index].score("hand") > HANDS_ON for index in lines)


def _is_refused(talk: Talk, lines: list[int]) -> bool:
    """The answer to its request is a no, and nobody takes it on after that."""
    asked = max(lines, key=lambda index: talk[index].score("ask"))
    taken = any(talk[index].score("do") > LIKELY for index in lines if index > asked)
    following = (talk[index] for index in talk.around(asked + 1, asked, after=2))
    reply = next((line for line in following if line.speaker != talk[asked].speaker), None)
    return talk[asked].score("ask") > LIKELY and not taken and bool(reply and refuses(reply))


def _is_settled(talk: Talk, lines: list[int]) -> bool:
    return any(talk[i].score("dec") > SETTLES * talk[i].score(DECISION) for i in lines)


def _opens_another(talk: Talk, group: list[int], index: int, kind: str) -> bool:
    passage = talk[index]
    promised = {talk[i].speaker for i in group if talk[i].score("do") > PROMISE}
    adds_theirs = passage.score("do") > PROMISE and len(passage.content) >= OWN_TASK_WORDS
    if kind == ACTION and adds_theirs and promised - {passage.speaker}:
        return True
    involved = max(passage.score(ACTION), passage.score(DECISION))
    so_far = max(talk[i].score(kind) for i in group)
    return passage.score("first") > OPENS_ANOTHER * involved and min(so_far, involved) > 0.4


def _clinches(talk: Talk, index: int, kind: str) -> float:
    passage = talk[index]
    gist = passage.labels.gist
    says_what = gist.score * min(len(content(passage.marked(gist))), 3) / 4 if gist else 0
    says_something = min(len(passage.content), 3) / 10 + says_what
    role = max(passage.score(label) for label in CLINCHERS[kind])
    return passage.score(kind) + ROLE_WEIGHT[kind] * role + says_something
