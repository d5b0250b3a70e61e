"""A meeting under correction: all of it, with what is off the record or rejected only marked."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field

from msgspec.structs import replace

from core.findings import Attribute, Citation, Item, Sentence, Topic
from core.meeting import Meeting, Record
from core.transcript import Segment, Transcript

Reword = Callable[[str], str]


@dataclass
class Draft:
    original: Meeting
    record: Record
    source: Transcript  # for all but its segments
    lines: dict[str, Segment]
    items: dict[str, Item]
    topics: dict[str, Topic]
    off_record: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)
    typed: set[tuple[str, str]] = field(default_factory=set)  # (id, field) that the user gave
    lines_changed: bool = False

    @classmethod
    def of(cls, meeting: Meeting) -> "Draft":
        return cls(
            meeting,
            meeting.record,
            meeting.transcript,
            {line.id: line for line in meeting.transcript.segments},
            {item.id: item for item in meeting.findings.items},
            {topic.id: topic for topic in meeting.findings.topics},
        )

    def copy(self) -> "Draft":
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | set):
                setattr(twin, name, value.copy())
        return twin

    @property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(line.speaker for line in self.lines.values() if line.speaker))

    def put_line(self, line: Segment) -> None:
        self.lines_changed |= line != self.lines[line.id]
        self.lines[line.id] = line

    def change_items(self, change: Callable[[Item], Item]) -> None:
        self.items = {name: change(item) for name, item in self.items.items()}

    def change_sentences(self, change: Callable[[Sentence], Sentence]) -> None:
        """The topics' summaries. The meeting's is put together afresh from the findings."""
        for topic in self.topics.values():
            if topic.summary:
                self.topics[topic.id] = replace(topic, summary=change(topic.summary))

    def change_citations(self, change: Callable[[Citation], Citation]) -> None:
        self.change_items(lambda item: _recited(item, change))
        self.change_sentences(lambda s: Sentence(s.text, tuple(map(change, s.citations))))


def _recited(item: Item, change: Callable[[Citation], Citation]) -> Item:
    return replace(
        item,
        citation=change(item.citation),
        supporting=tuple(map(change, item.supporting)),
        answer=item.answer and change(item.answer),
        context=tuple(map(change, item.context)),
    )


def reworded(item: Item, reword: Reword) -> Item:
    """Every text of an item but its quotes and its person."""

    def attribute(value: Attribute) -> Attribute:
        if isinstance(value, list):
            return [reword(entry) for entry in value]
        return reword(value) if isinstance(value, str) else value

    return replace(
        item,
        text=reword(item.text) or item.citation.quote,
        due=(item.due and reword(item.due)) or None,
        rationale=(item.rationale and reword(item.rationale)) or None,
        attributes={name: attribute(value) for name, value in item.attributes.items()},
    )
