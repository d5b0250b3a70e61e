"""The summary, put together from the findings so that it cannot say more than they do."""

import re
from collections.abc import Iterator, Sequence

from core.extraction.own_words import without_hesitation
from core.extraction.passages import Talk
from core.extraction.words import content, points_away
from core.findings import ACTION, DECISION, QUESTION, Item, Sentence, Topic

MOST_TOPICS = 5
MOST_ITEMS = 3
OPENING = 12  # passages
_PURPOSE = re.compile(
    r"\b(?:we(?:['’]re| are) (?:here|meeting)(?: today)?|(?:goal|purpose|aim|point) (?:of|for) "
    r"(?:today|(?:this|today['’]s|the) (?:meeting|call|session|review))(?: today)? is(?: just)?)"
    r",? (to (?:[^.?!…]|\.\d)+)[.!]",
    re.IGNORECASE,
)


def summarise(items: Sequence[Item], topics: Sequence[Topic]) -> tuple[Sentence, ...]:
    """`items` are the sure ones."""
    return tuple(_sentences(items, topics))


def purpose(talk: Talk) -> tuple[Sentence, ...]:
    """What the meeting is for, if someone says so as it opens."""
    for passage in talk[: max(OPENING, len(talk) // 10)]:
        stated = _PURPOSE.search(without_hesitation(passage.text))
        if stated and len(content(stated[1])) > 1:
            return (Sentence(f"Purpose: {stated[1]}.", (passage.citation,)),)
    return ()


def _sentences(items: Sequence[Item], topics: Sequence[Topic]) -> Iterator[Sentence]:
    longest = sorted(topics, key=lambda topic: -len(topic.segment_ids))[:MOST_TOPICS]
    covered = [topic for topic in topics if topic in longest and topic.summary]
    if covered:
        cited = tuple(topic.summary.citations[0] for topic in covered if topic.summary)
        yield Sentence(f"The meeting covered: {'; '.join(t.title for t in covered)}.", cited)
    groups = (
        ("Decided", [item for item in items if item.kind == DECISION]),
        ("Next steps", [item for item in items if item.kind == ACTION]),
        ("Still open", [item for item in items if item.kind == QUESTION and not item.answer]),
    )
    for opening, group in groups:
        ranked = sorted(group, key=lambda i: (points_away(i.text), bool(i.context), -i.confidence))
        surest = ranked[:MOST_ITEMS]
        chosen = [item for item in group if item in surest]
        if chosen:
            more = f"; and {len(group) - len(chosen)} more" if len(group) > len(chosen) else ""
            text = f"{opening}: {'; '.join(map(_clause, chosen))}{more}"
            end = "" if text.endswith("?") else "."
            yield Sentence(text + end, tuple(item.citation for item in chosen))


def _clause(item: Item) -> str:
    details = ", ".join(filter(None, (item.person, item.due))) if item.kind == ACTION else ""
    return f"{item.text} ({details})" if details else item.text
