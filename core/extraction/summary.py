"""The summary, put together from the findings so that it cannot say more than they do."""

import re
from collections.abc import Iterator, Sequence

from core.findings import ACTION, DECISION, QUESTION, Item, Sentence, Topic

MOST_TOPICS = 5
MOST_ITEMS = 3


def summarise(items: Sequence[Item], topics: Sequence[Topic]) -> tuple[Sentence, ...]:
    """`items` are the sure ones."""
    return tuple(_sentences(items, topics))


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
        surest = sorted(group, key=lambda item: (_is_rough(item), -item.confidence))[:MOST_ITEMS]
        chosen = [item for item in group if item in surest]
        if chosen:
            more = f"; and {len(group) - len(chosen)} more" if len(group) > len(chosen) else ""
            text = f"{opening}: {'; '.join(map(_clause, chosen))}{more}"
            end = "" if text.endswith("?") else "."
            yield Sentence(text + end, tuple(item.citation for item in chosen))


def _is_rough(item: Item) -> bool:
    """Wording that still sounds like talk reads badly in a summary."""
    return bool(re.search(r"…|“|\b(?:I|me|you|your|it)\b", item.text))


def _clause(item: Item) -> str:
    details = ", ".join(filter(None, (item.person, item.due))) if item.kind == ACTION else ""
    return f"{item.text} ({details})" if details else item.text
