"""The five-part summary, whose discussion follows the user's notes."""

from collections.abc import Sequence

from core.exports.document import Block, Document, Entry, Heading, Paragraph
from core.exports.parts import Parts, aside, listed, section
from core.findings import DECISION, QUESTION, Citation, Item
from core.meeting import Meeting
from core.notes.support import Followed, Point, follow_notes
from core.packet.phrases import kind_name
from core.recipes.stances import Stances

MOST_SENTENCES = 3
OBSTACLES = ("blocker", "risk")


def notes_summary(meeting: Meeting, notes: str) -> Document:
    """With no notes, the discussion follows the meeting's own topics."""
    parts, followed = Parts(meeting), follow_notes(meeting, notes)
    overview = parts.overview()[:MOST_SENTENCES]
    points = discussion(parts, followed) if followed else _by_topic(parts)
    waiting = [*parts.open_items(QUESTION, *OBSTACLES), *noted_as_open(followed)]
    none = "None were recorded."
    blocks = [
        *section("Executive Summary", list(map(Paragraph, overview)), "Nothing was settled."),
        *section("Key Decisions Made", listed(_decisions(parts)), none),
        *section("Discussion Points", points, "The transcript supports none of the notes."),
        *section("Action Items & Commitments", parts.actions(), none),
        *section("Open Questions & Blockers", listed(waiting), none),
    ]
    return parts.document(blocks, "Summary")


def discussion(parts: Parts, followed: Sequence[Followed]) -> list[Block]:
    blocks: list[Block] = []
    for note in followed:
        if note.points:
            blocks += [Heading(note.text, 3), *listed(_point(parts, p) for p in note.points)]
            if note.unsaid:
                blocks.append(aside(f"Still open: {_lack(note)}."))
    return blocks


def noted_as_open(followed: Sequence[Followed]) -> list[Entry]:
    """Notes that the transcript does not bear out, or only in part."""
    return [
        Entry(note.text, facts=(("From the notes", _lack(note)),))
        for note in followed
        if note.unsaid or not note.points
    ]


def _lack(note: Followed) -> str:
    lacking = ", ".join(f"“{word}”" for word in note.unsaid)
    return f"no support was found in the transcript{f' for {lacking}' if lacking else ''}"


def _point(parts: Parts, point: Point) -> Entry:
    if isinstance(point, Citation):
        said = parts.mark(point.segment_id)
        return Entry(f"“{point.quote}”", (said,), lead=said.speaker)
    entry = parts.entry(point)
    return Entry(entry.text, entry.sources, entry.facts, kind_name(point))


def _decisions(parts: Parts) -> list[Entry]:
    stances = Stances(parts.meeting)

    def with_assent(item: Item) -> Entry:
        entry, agreed = parts.entry(item), stances.assent(item)
        who = ", ".join(f"{s.speaker} [{s.moment}]" for s in parts.marks(agreed))
        return Entry(entry.text, entry.sources, (*entry.facts, *[("Agreed", who)] * bool(who)))

    return list(map(with_assent, parts.items(DECISION)))


def _by_topic(parts: Parts) -> list[Block]:
    blocks: list[Block] = []
    for topic in parts.outline.topics:
        said = (
            [parts.cited(topic.summary)] if topic.summary and parts.is_safe(topic.summary) else []
        )
        items = sorted(parts.outline.sure_items_of(topic), key=lambda item: item.kind != DECISION)
        said += [Entry(i.text, parts.marks([i.citation]), lead=kind_name(i)) for i in items]
        if said:
            blocks += [Heading(topic.title, 3), *listed(said[:MOST_SENTENCES])]
    return blocks or [aside("Write a few words a line as notes, and each grows into points here.")]
