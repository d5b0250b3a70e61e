"""What the rest of the meeting does to an item: repeats it, hands it on or drops it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from math import sqrt

from core.extraction.deadlines import has_several_deadlines
from core.extraction.drafts import THRESHOLD, Draft
from core.extraction.exchanges import is_handed_on
from core.extraction.grounding import keeps_denials
from core.extraction.own_words import ASSIGNS, sentences, tidy
from core.extraction.passages import Talk
from core.extraction.words import content, words
from core.findings import ACTION, DECISION

SAME = 0.65
RECAP = 0.6
SAME_SUBJECT = 0.12
CONTEXT = 0.7  # how far the lines around a revision count beside its own
REVISES = 0.25
DECIDES = 0.5
SUPERSEDED = 0.4  # the confidence left to an item that was handed on or reversed
LOOK_BACK = 60  # items; keeps the work linear on an all-day meeting


def settle(drafts: list[Draft], talk: Talk) -> list[Draft]:
    """`drafts` are of one kind, in order."""
    names = {word for speaker in talk.speakers for word in content(speaker)}
    kept: list[Draft] = []
    superseded: dict[Draft, Draft] = {}
    for draft in drafts:
        recent = [each for each in kept[-LOOK_BACK:] if each not in superseded]
        listed = _recapped(draft, recent, talk, names)
        handed = not listed and is_handed_on(draft.lines, talk)
        others = [d for d in recent if handed and (d.person != draft.person or not d.person)]
        if earlier := _referred_to(draft.lines, others, talk, names):
            draft.later += [earlier.main]
            draft.due = draft.due or earlier.due
            draft.confidence = max(draft.confidence, earlier.confidence)
            draft.take_words_of(max(draft, earlier, key=lambda one: len(content(one.text))))
            superseded[earlier] = draft
        elif listed:
            for earlier in listed:
                earlier.later.append(draft.main)
            if not (added := _added(draft, listed, talk, names)):
                continue
            draft.take_words_of(Draft(draft.kind, draft.main, draft.lines, 0, added))
            draft.due = draft.due if draft.due and draft.due in added else None
        elif twin := next((d for d in reversed(recent) if _repeats(draft, d, talk, names)), None):
            if not (draft.sure and _reverses(draft, twin, talk)):
                _merge(twin, draft, talk)
                continue
            superseded[twin] = draft
        kept.append(draft)
    for earlier, later in superseded.items():
        earlier.confidence = min(earlier.confidence, SUPERSEDED)
        earlier.later.append(later.main)
    return kept


def drop_cancelled(drafts: list[Draft], talk: Talk) -> None:
    """A cancelled item stays among the uncertain ones, so that a wrong guess loses nothing."""
    names = {word for speaker in talk.speakers for word in content(speaker)}
    ordered = sorted(drafts, key=lambda draft: draft.main)
    for index in _cancellations(talk):
        end = bisect_left(ordered, index, key=lambda draft: draft.main)
        recent = ordered[max(0, end - 2 * LOOK_BACK) : end]  # of both kinds
        before = [draft for draft in recent if draft.lines[-1] < index and draft.sure]
        if talk[index].score(DECISION) > DECIDES:  # a new decision takes the place of a decision
            before = [draft for draft in before if draft.kind == DECISION]
        if dropped := _referred_to([index], before, talk, names):
            dropped.confidence = THRESHOLD * (1 - talk[index].score("drop") / 2)
            dropped.later.append(index)


def _cancellations(talk: Talk) -> Iterator[int]:
    for index, passage in enumerate(talk):
        nearby = max(talk[i].score("drop") for i in talk.around(index, index, 2, 2))
        if passage.score("drop") == nearby > max(REVISES, passage.score("hand")):
            yield index


def _referred_to(
    lines: list[int], earlier: list[Draft], talk: Talk, names: set[str]
) -> Draft | None:
    said = talk.content_of(lines) - names
    context = talk.content_of(talk.around(lines[0], lines[-1], before=3, after=1)) - names
    points_back = len(said) < 3 and bool({"that", "it", "mind"} & {*words(talk.text_of(lines))})

    handed = is_handed_on(lines, talk)
    sureness = 1 if handed else talk[lines[0]].score("drop")

    def fit(draft: Draft) -> float:
        subject = talk.content_of(talk.around(draft.lines[0], draft.lines[-1], before=1)) - names
        distance, shared = lines[0] - draft.lines[-1], talk.overlap(said, subject)
        if distance <= 4:  # its own lines are that context
            just_said = points_back or (handed and distance == 1)
            return max(shared * sqrt(sureness), SAME_SUBJECT * just_said)
        return max(shared, CONTEXT * talk.overlap(context, subject)) * sqrt(sureness)

    best = max(reversed(earlier), key=fit, default=None)
    return best if best and fit(best) >= SAME_SUBJECT else None


def _repeats(draft: Draft, earlier: Draft, talk: Talk, names: set[str]) -> bool:
    if draft.person and earlier.person and draft.person != earlier.person and draft.kind == ACTION:
        return False
    if _reads_back(draft, earlier, talk, names):
        return True
    matters = [each.naming.matter for each in (draft, earlier) if each.naming]
    if len(matters) == 2 and all(matters) and not matters[0] & matters[1]:
        return False
    one, other = content(draft.text) - names, content(earlier.text) - names
    if len(one & other) < 2:
        return words(draft.text) == words(earlier.text) and len(one) > 0
    return talk.overlap(one, other) >= SAME


def _reads_back(draft: Draft, earlier: Draft, talk: Talk, names: set[str]) -> bool:
    """Someone else restates a person's task with its date, and asks for no answer."""
    if not (draft.due and earlier.due and draft.person and draft.person == earlier.person):
        return False
    when, then = content(draft.due), content(earlier.due)
    about = talk.content_of(talk.around(earlier.lines[0], earlier.lines[-1], before=2))
    unanswered = all(talk[index].speaker != draft.person for index in draft.lines)
    return unanswered and bool(when & then) and bool(content(draft.text) & about - names - when)


def _reverses(draft: Draft, earlier: Draft, talk: Talk) -> bool:
    if draft.kind == DECISION and any(talk[i].score("drop") > REVISES for i in draft.lines):
        return True
    return not (keeps_denials(draft.text, earlier.text) and keeps_denials(earlier.text, draft.text))


def _recapped(draft: Draft, earlier: list[Draft], talk: Talk, names: set[str]) -> list[Draft]:
    """The items that a line reads back together, if it adds little to them."""
    said = content(draft.text) - names
    passage = talk[draft.main]
    line = passage.content - names

    def is_named(person: str | None) -> bool:
        says_i = person == passage.speaker and "i" in words(passage.text)
        return person == draft.person or says_i or bool(content(person or "") & passage.content)

    theirs = [item for item in earlier if item.sure and is_named(item.person)]
    listed = [item for item in theirs if len(line & content(item.text)) > 1]
    known = said & talk.content_of([index for item in listed for index in item.lines])
    return listed if len(listed) > 1 and talk.weight(known) >= RECAP * talk.weight(said) else []


def _added(recap: Draft, listed: list[Draft], talk: Talk, names: set[str]) -> str | None:
    """A further task in the list that a recap reads back: its verb is new, and more of it."""
    known = names | talk.content_of([index for item in listed for index in item.lines])
    for part in re.split(r",? and |, ", sentences(talk[recap.main].text)[0])[1:]:
        if ASSIGNS.match(part):  # the rest is someone else's
            break
        if content(part.partition(" ")[0]) - known and len(content(part) - known) > 1:
            return tidy(part)
    return None


def _merge(first: Draft, repeat: Draft, talk: Talk) -> None:
    first.person = first.person or repeat.person
    if not has_several_deadlines(talk.text_of(repeat.lines)):  # else it may be another task's
        first.due = (repeat.due if repeat.sure else None) or first.due or repeat.due
    if repeat.sure and not first.sure:
        first.later += first.lines
        first.main, first.lines = repeat.main, repeat.lines
        first.take_words_of(repeat)
    else:
        first.later += repeat.lines
        if first.context and repeat.sure and not repeat.context:  # a recap often says it whole
            first.take_words_of(repeat)
    first.confidence = max(first.confidence, repeat.confidence)
