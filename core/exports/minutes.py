"""The minutes as one document."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from core.exports.document import Block, Document, Entry, Paragraph, Picture
from core.exports.formats import Include
from core.exports.parts import Parts, listed, section
from core.findings import MENTION, QUESTION, Topic
from core.meeting import Meeting
from core.notes.summary import discussion, noted_as_open
from core.notes.support import follow_notes
from core.packet.item_pages import entities_by_kind
from core.packet.markup import shorten
from core.slides import Slide, is_spoken_over, slides_by_line
from core.transcript import Segment

_DEFAULT = Include()
BESIDE, SHORTEST = 400, 60  # characters that fit beside a slide, and that any line counts for


def minutes(
    meeting: Meeting,
    include: Include = _DEFAULT,
    notes: str = "",
    pictures: Mapping[str, bytes] | None = None,
) -> Document:
    """`notes`, and the slides' `pictures`, are used only if `include` asks for them."""
    parts = Parts(meeting, uncertain=include.uncertain)
    followed = follow_notes(meeting, notes) if include.notes else []
    waiting = [*parts.open_items(QUESTION), *noted_as_open(followed)]
    answered = [parts.entry(item) for item in parts.items(QUESTION) if not item.is_open]
    shown = pictures if pictures and include.slides else {}
    blocks = [
        *section("Summary", [Paragraph(entry) for entry in parts.overview()]),
        *section("Decisions", parts.decisions(), "None were recorded."),
        *section("Action items", parts.actions(), "None were recorded."),
        *section("Open questions", listed(waiting)),
        *_entities(parts),
        *section("Discussion points", discussion(parts, followed)),
        *section("Answered questions", listed(answered)),
        *section("Topics", listed(_topic(parts, topic) for topic in parts.outline.topics)),
        *section(
            "Transcript" if include.transcript else "Slides",
            _transcript(parts, shown, whole=include.transcript),
        ),
    ]
    return parts.document(blocks)


def _entities(parts: Parts) -> list[Block]:
    return [
        block
        for kind, _ in entities_by_kind(parts.outline)
        if kind.kind != MENTION
        for block in section(kind.title, listed(map(parts.entry, parts.items(kind.kind))))
    ]


def _topic(parts: Parts, topic: Topic) -> Entry:
    start = (parts.mark(topic.segment_ids[0]),)
    if topic.summary and parts.is_safe(topic.summary):
        return Entry(topic.summary.text, parts.marks(topic.summary.citations), lead=topic.title)
    return Entry("", start, lead=topic.title)


def _transcript(parts: Parts, pictures: Mapping[str, bytes], *, whole: bool) -> list[Block]:
    """Each slide beside the first lines spoken over it. The other lines follow if `whole`."""
    lines = parts.meeting.transcript.segments
    placed = slides_by_line([s for s in parts.meeting.slides if s.file in pictures], lines)
    cuts = sorted({0, len(lines), *(at for at, line in enumerate(lines) if line.id in placed)})
    blocks: list[Block] = []
    for first, last in pairwise(cuts):
        rest = lines[first:last]
        for slide in placed.get(rest[0].id, ()):
            beside = _opening(rest, slide)
            rest = rest[len(beside) :]
            entries = _turns(parts, beside)
            if not whole:
                entries = [replace(each, text=shorten(each.text, BESIDE)) for each in entries]
            blocks.append(Picture(pictures[slide.file], slide.caption, tuple(entries)))
        blocks += map(Paragraph, _turns(parts, rest) if whole else ())
    return blocks


def _opening(lines: Sequence[Segment], slide: Slide) -> list[Segment]:
    opening: list[Segment] = []
    room = BESIDE
    for line in lines:
        room -= max(len(line.text), SHORTEST)
        if not is_spoken_over(line, slide) or (opening and room < 0):
            break
        opening.append(line)
    return opening


def _turns(parts: Parts, lines: Sequence[Segment]) -> list[Entry]:
    """One for each turn, or each minute of a long one."""
    turns = groupby(
        enumerate(lines),
        lambda at: (at[1].speaker, at[1].start_ms // 60_000 if at[1].start_ms else -at[0]),
    )
    entries = []
    for (speaker, _), turn in turns:
        said = [line for _, line in turn]
        text = " ".join(line.text for line in said)
        entries.append(Entry(text, (parts.mark(said[0].id),), lead=speaker))
    return entries
