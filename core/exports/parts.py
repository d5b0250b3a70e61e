"""The pieces of a document that minutes, summaries and recipes share."""

from collections.abc import Iterable, Sequence

from core.exports.document import Block, Bullets, Document, Entry, Heading, Paragraph, Source, Table
from core.extraction.summary import summarise
from core.findings import ACTION, DECISION, QUESTION, Citation, Item, Sentence
from core.meeting import Meeting
from core.packet import phrases
from core.packet.blocks import some
from core.packet.item_pages import MOST_QUOTES, PERSON_LABELS
from core.packet.markup import shorten
from core.packet.outline import Outline, moment
from core.transcript import number_of

UNSPECIFIED = "Unspecified"


def aside(text: str) -> Paragraph:
    return Paragraph(Entry(text), muted=True)


def listed(entries: Iterable[Entry]) -> list[Block]:
    return [Bullets(found)] if (found := tuple(entries)) else []


def section(title: str, blocks: Sequence[Block], otherwise: str | None = None) -> list[Block]:
    """With nothing to show and nothing to say about that, no heading either."""
    blocks = blocks or ([aside(otherwise)] if otherwise else [])
    return [Heading(title), *blocks] if blocks else []


class Parts:
    def __init__(self, meeting: Meeting, *, uncertain: bool = False) -> None:
        self.meeting = meeting
        self.outline = Outline(meeting)
        self.shown = [i for i in meeting.findings.items if uncertain or meeting.is_sure(i)]

    def items(self, *kinds: str) -> list[Item]:
        return [item for item in self.shown if item.kind in kinds]

    def document(self, blocks: Iterable[Block], kind: str | None = None) -> Document:
        record, duration = self.meeting.record, self.meeting.transcript.duration_ms
        occasion = (record.date and phrases.day(record.date), duration and phrases.length(duration))
        people = some([shorten(name, phrases.NAME_LENGTH) for name in self.outline.speakers], 30)
        byline = (" · ".join(part for part in occasion if part), people)
        title = f"{kind}: {record.title}" if kind else record.title
        cautions = map(aside, self.meeting.findings.caveats)
        return Document(title, tuple(filter(None, byline)), (*cautions, *blocks))

    def mark(self, segment_id: str) -> Source:
        line = self.outline.segments[segment_id]
        return Source(line.id, moment(line.id, line.start_ms), line.speaker)

    def marks(self, citations: Iterable[Citation]) -> tuple[Source, ...]:
        return tuple(map(self.mark, dict.fromkeys(cited.segment_id for cited in citations)))

    def quote(self, citation: Citation) -> Source:
        at = self.mark(citation.segment_id)
        words = shorten(citation.quote, phrases.QUOTE_LENGTH)
        return Source(at.segment_id, at.moment, at.speaker, words)

    def quotes(self, item: Item) -> tuple[Source, ...]:
        """In the order said, so that a request and its acceptance read as an exchange."""
        cited = dict.fromkeys([*item.citations[:MOST_QUOTES], *filter(None, [item.answer])])
        return tuple(map(self.quote, sorted(cited, key=lambda c: number_of(c.segment_id))))

    def status(self, item: Item) -> str | None:
        """Only where it is not the ordinary one."""
        if not self.meeting.is_sure(item):
            return "uncertain"
        return None if not item.done else "answered" if item.kind == QUESTION else "done"

    def entry(self, item: Item, only: tuple[str, ...] = ()) -> Entry:
        facts = {
            "Context": phrases.context(item),
            PERSON_LABELS.get(item.kind, "Who"): item.person,
            "Due": phrases.due(self.meeting, item),
            "Why": item.rationale,
            "Status": self.status(item),
        }
        known = tuple((label, value) for label in only or facts if (value := facts[label]))
        return Entry(item.text, self.quotes(item), known)

    def cited(self, sentence: Sentence) -> Entry:
        return Entry(sentence.text, self.marks(sentence.citations))

    def is_safe(self, sentence: Sentence) -> bool:
        """Whether it states no uncertain item as a fact."""
        text, items_on = sentence.text.casefold(), self.outline.items_on
        near = (item for cited in sentence.citations for item in items_on.get(cited.segment_id, ()))
        return all(self.meeting.is_sure(item) or item.text.casefold() not in text for item in near)

    def overview(self) -> list[Entry]:
        findings = self.meeting.findings
        sentences = findings.summary
        if not all(map(self.is_safe, sentences)):
            sentences = summarise(self.meeting.standing(), findings.topics)
        return list(map(self.cited, sentences))

    def decisions(self) -> list[Block]:
        return listed(map(self.entry, self.items(DECISION)))

    def actions(self) -> list[Block]:
        rows = tuple(map(self._action_row, self.items(ACTION)))
        return [Table((("Task", 60), ("Owner", 18), ("Target date", 22)), rows)] if rows else []

    def open_items(self, *kinds: str) -> list[Entry]:
        return [self.entry(item) for item in self.items(*kinds) if item.is_open]

    def _action_row(self, item: Item) -> tuple[Entry, ...]:
        task = self.entry(item, only=("Context", "Status"))
        due = phrases.due(self.meeting, item)
        return task, Entry(item.person or UNSPECIFIED), Entry(due or UNSPECIFIED)
