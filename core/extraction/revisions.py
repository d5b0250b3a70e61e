"""What the rest of the meeting does to an item: repeats it, hands it on or drops it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from core.extraction.drafts import THRESHOLD, Draft
from core.extraction.grounding import keeps_denials
from core.extraction.own_words import ASSIGNS, sentences, tidy
from core.extraction.passages import Talk
from core.extraction.words import content, words

SAME = 0.65
RECAP = 0.6
SAME_SUBJECT = 0.15
REVISES = 0.4
REVERSED = 0.4  # the confidence left to an item whose opposite was agreed later
LOOK_BACK = 60  # items; keeps the work linear on an all-day meeting


def settle(drafts: list[Draft], talk: Talk) -> list[Draft]:
    """`drafts` are of one kind, in order."""
    names = {word for speaker in talk.speakers for word in content(speaker)}
    kept: list[Draft] = []
    for draft in drafts:
        recent = kept[-LOOK_BACK:]
        handed = max(talk[i].score("hand") for i in draft.lines) > REVISES
        if handed and (earlier := _referred_to(draft.lines, recent, talk, names)):
            kept.remove(earlier)
            draft.later += [earlier.main]
            draft.due = draft.due or earlier.due
            draft.take_words_of(max(draft, earlier, key=lambda one: len(content(one.text))))
        elif listed := _recapped(draft, recent, talk, names):
            for earlier in listed:
                earlier.later.append(draft.main)
            if not (added := _added(draft, listed, talk, names)):
                continue
            draft.take_words_of(Draft(draft.kind, draft.main, draft.lines, 0, added))
            draft.due = draft.due if draft.due and draft.due in added else None
        elif twin := next((d for d in reversed(recent) if _repeats(draft, d, talk, names)), None):
            if not (draft.sure and _reverses(draft, twin)):
                _merge(twin, draft)
                continue
            twin.confidence = min(twin.confidence, REVERSED)
            twin.later.append(draft.main)
        kept.append(draft)
    return kept


def drop_cancelled(drafts: list[Draft], talk: Talk) -> None:
    """A cancelled item stays among the uncertain ones, so that a wrong guess loses nothing."""
    names = {word for speaker in talk.speakers for word in content(speaker)}
    ordered = sorted(drafts, key=lambda draft: draft.main)
    for index in _cancellations(talk):
        end = bisect_left(ordered, index, key=lambda draft: draft.main)
        recent = ordered[max(0, end - 2 * LOOK_BACK) : end]  # of both kinds
        before = [draft for draft in recent if draft.lines[-1] < index and draft.sure]
        if dropped := _referred_to([index], before, talk, names):
            dropped.confidence = THRESHOLD * (1 - talk[index].score("drop") / 2)
            dropped.later.append(index)


def _cancellations(talk: Talk) -> Iterator[int]:
    for index, passage in enumerate(talk):
        nearby = max(talk[i].score("drop") for i in talk.around(index, index, 2, 2))
        if passage.score("drop") == nearby > REVISES:
            yield index


def _referred_to(
    lines: list[int], earlier: list[Draft], talk: Talk, names: set[str]
) -> Draft | None:
    said = talk.content_of(lines) - names
    context = talk.content_of(talk.around(lines[0], lines[-1], before=3, after=1)) - names
    points_back = len(said) < 3 and bool({"that", "it", "mind"} & {*words(talk.text_of(lines))})

    def fit(draft: Draft) -> float:
        subject = talk.content_of(talk.around(draft.lines[0], draft.lines[-1], before=1)) - names
        if lines[0] - draft.lines[-1] <= 4:  # its own lines are that context
            return max(talk.overlap(said, subject), SAME_SUBJECT * points_back)
        return max(talk.overlap(said, subject), 0.7 * talk.overlap(context, subject))

    best = max(reversed(earlier), key=fit, default=None)
    return best if best and fit(best) >= SAME_SUBJECT else None


def _repeats(draft: Draft, earlier: Draft, talk: Talk, names: set[str]) -> bool:
    if (
        draft.person
        and earlier.person
        and draft.person != earlier.person
        and draft.kind == "action"
    ):
        return False
    if draft.heading and earlier.heading and not content(draft.heading) & content(earlier.heading):
        return False
    one, other = content(draft.text) - names, content(earlier.text) - names
    if len(one & other) < 2:
        return words(draft.line) == words(earlier.line) and len(one) > 0
    return talk.overlap(one, other) >= SAME


def _reverses(draft: Draft, earlier: Draft) -> bool:
    return not (keeps_denials(draft.text, earlier.text) and keeps_denials(earlier.text, draft.text))


def _recapped(draft: Draft, earlier: list[Draft], talk: Talk, names: set[str]) -> list[Draft]:
    """The items of one person that a line reads back together, if it adds little to them."""
    said = content(draft.text) - names
    theirs = [item for item in earlier if item.sure and item.person == draft.person]
    line = talk[draft.main].content - names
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


def _merge(first: Draft, repeat: Draft) -> None:
    first.person = first.person or repeat.person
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
