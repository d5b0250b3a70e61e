"""The minutes as one document."""

from itertools import groupby

from core.exports.document import Block, Document, Entry, Paragraph
from core.exports.formats import Include
from core.exports.parts import Parts, listed, section
from core.findings import QUESTION, Topic
from core.meeting import Meeting
from core.notes.summary import discussion, noted_as_open
from core.notes.support import follow_notes
from core.packet.item_pages import entities_by_kind

_DEFAULT = Include()


def minutes(meeting: Meeting, include: Include = _DEFAULT, notes: str = "") -> Document:
    """`notes` are used only if `include` asks for them."""
    parts = Parts(meeting, uncertain=include.uncertain)
    followed = follow_notes(meeting, notes) if include.notes else []
    waiting = [*parts.open_items(QUESTION), *noted_as_open(followed)]
    answered = [parts.entry(item) for item in parts.items(QUESTION) if not item.is_open]
    blocks = [
        *section("Summary", [Paragraph(entry) for entry in parts.overview()]),
        *section("Decisions", parts.decisions(), "None were recorded."),
        *section("Action items", parts.actions(), "None were recorded."),
        *section("Open questions", listed(waiting)),
        *_entities(parts),
        *section("Discussion points", discussion(parts, followed)),
        *section("Answered questions", listed(answered)),
        *section("Topics", listed(_topic(parts, topic) for topic in parts.outline.topics)),
        *section("Transcript", _turns(parts) if include.transcript else []),
    ]
    return parts.document(blocks)


def _entities(parts: Parts) -> list[Block]:
    return [
        block
        for kind, _ in entities_by_kind(parts.outline)
        if kind.kind != "mention"  # a name that was merely said is no outcome
        for block in section(kind.title, listed(map(parts.entry, parts.items(kind.kind))))
    ]


def _topic(parts: Parts, topic: Topic) -> Entry:
    start = (parts.mark(topic.segment_ids[0]),)
    if topic.summary and parts.is_safe(topic.summary):
        return Entry(topic.summary.text, parts.marks(topic.summary.citations), lead=topic.title)
    return Entry("", start, lead=topic.title)


def _turns(parts: Parts) -> list[Block]:
    """A paragraph for each turn, or each minute of a long one."""
    lines = enumerate(parts.meeting.transcript.segments)
    turns = groupby(
        lines, lambda at: (at[1].speaker, at[1].start_ms // 60_000 if at[1].start_ms else -at[0])
    )
    blocks: list[Block] = []
    for (speaker, _), turn in turns:
        said = [line for _, line in turn]
        text = " ".join(line.text for line in said)
        blocks.append(Paragraph(Entry(text, (parts.mark(said[0].id),), lead=speaker)))
    return blocks
