"""The one tree behind every drawing of a meeting."""

from typing import Literal

from msgspec import Struct

from core.findings import ACTION, DECISION, QUESTION, Item, Topic
from core.meeting import Meeting
from core.packet.markup import counted, shorten
from core.packet.outline import Outline
from core.transcript import span

Kind = Literal[
    "root", "topic", "action", "decision", "question", "follow_up", "entity", "speakers", "speaker",
    "more",
]  # fmt: skip
SYMBOLS = {"action": "→", "decision": "!", "question": "?", "follow_up": "✓"}
MOST_TOPICS = 50
LONGEST_TOPICS = 30  # those shown of a meeting that has more than MOST_TOPICS
MOST_ITEMS = 12  # under one topic
MOST_SPEAKERS = 30


class Node(Struct, frozen=True):
    label: str  # plain text, cut to size, without the symbol of its kind
    kind: Kind
    segment_id: str | None = None
    children: tuple["Node", ...] = ()
    id: str | None = None  # its anchor in the pages
    detail: str = ""  # the label uncut
    hidden: int = 0  # how many nodes a "more" stands for


def mindmap_tree(meeting: Meeting) -> Node:
    """Topics in order with their sure items, then the speakers."""
    outline = Outline(meeting)
    topics = outline.topics
    if len(topics) > MOST_TOPICS:
        by_length = sorted(topics, key=lambda topic: _length(outline, topic), reverse=True)
        longest = {topic.id for topic in by_length[:LONGEST_TOPICS]}
        topics = [topic for topic in topics if topic.id in longest]
    branches = [_topic(outline, topic) for topic in topics]
    branches += _more(len(outline.topics) - len(topics), "topic")
    if outline.speakers:
        branches.append(_speakers(outline))
    title = meeting.record.title
    return Node(_cut(title, 60), "root", children=tuple(branches), detail=title)


def _cut(text: str, limit: int) -> str:
    return shorten(text, limit, "...") or "Untitled"


def _more(count: int, noun: str) -> list[Node]:
    label = f"... and {counted(count, f'more {noun}')}"
    return [Node(label, "more", hidden=count)] if count > 0 else []


def _length(outline: Outline, topic: Topic) -> tuple[int, int]:
    start, end = span(outline.lines_of(topic)) or (0, 0)
    return end - start, len(topic.segment_ids)


def _topic(outline: Outline, topic: Topic) -> Node:
    items = outline.sure_items_of(topic)
    shown = {item.id for item in sorted(items, key=_importance)[:MOST_ITEMS]}
    leaves = [_item(item) for item in items if item.id in shown]
    children = (*leaves, *_more(len(items) - len(leaves), "item"))
    return Node(
        _cut(topic.title, 50), "topic", topic.segment_ids[0], children, topic.id, topic.title
    )


def _importance(item: Item) -> tuple[bool, bool, float]:
    answered = item.kind == QUESTION and not item.is_open
    return answered, item.kind not in (ACTION, DECISION), -item.confidence


def _item(item: Item) -> Node:
    kind: Kind
    label = _cut(item.text, 50)
    if item.kind == ACTION:
        who = f"{_cut(item.person, 20)}: " if item.person else ""
        kind, label = "action", who + _cut(item.text, 40)
    elif item.kind == QUESTION:
        status = "Open" if item.is_open else "Answered"
        kind, label = "question", f"{_cut(item.text, 40)} - {status}"
    elif item.kind == DECISION:
        kind = "decision"
    elif item.kind == "follow_up":
        kind = "follow_up"
    else:
        name = _cut(item.kind.replace("_", " ").capitalize(), 24)
        kind, label = "entity", f"{name}: {_cut(item.text, 40)}"
    return Node(label, kind, item.citation.segment_id, id=item.id, detail=item.text)


def _speakers(outline: Outline) -> Node:
    speakers = sorted(outline.speakers.values(), key=lambda speaker: -len(speaker.segments))
    leaves = [
        Node(_cut(s.name, 40), "speaker", s.segments[0].id, id=s.id, detail=s.name)
        for s in speakers[:MOST_SPEAKERS]
    ]
    more = _more(len(speakers) - len(leaves), "speaker")
    return Node("Speakers", "speakers", children=(*leaves, *more))
