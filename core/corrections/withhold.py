"""From a draft to the meeting that may be shown and sent."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from core.corrections.draft import Draft
from core.corrections.wording import ALIKE, is_small, likeness, words_in
from core.extraction.summary import summarise
from core.findings import Attribute, Citation, Item, Sentence, Topic
from core.meeting import Meeting
from core.slides import slides_on_record
from core.transcript import Notice, Segment, number_of

REACH = 8  # lines either side of a quote from which its wording, owner or date may have come


def on_the_record(draft: Draft) -> Meeting:
    censor = _Censor(draft)
    lines = [line for line in draft.lines.values() if line.id not in draft.off_record]
    notices = [notice for notice in draft.source.notices if censor.passes_notice(notice)]
    if draft.lines_changed or draft.off_record:
        # The source's own form of one cue may repeat its neighbours' names and words.
        lines = [replace(line, raw_text=None) if line.raw_text else line for line in lines]
        notices = [replace(notice, raw_value=None) for notice in notices]
    transcript = replace(
        draft.source,
        segments=tuple(lines),
        notices=tuple(notices),
        name_suggestions=tuple(
            s for s in draft.source.name_suggestions if s.segment_id not in draft.off_record
        ),
    )
    found = draft.original.findings
    topics = tuple(filter(None, map(censor.topic, draft.topics.values())))
    findings = replace(found, items=censor.items(), topics=topics)
    slides = slides_on_record(draft.original.slides, list(draft.lines.values()), draft.off_record)
    meeting = Meeting(draft.record, transcript, findings, slides)
    if meeting.findings == found:
        return meeting
    summary = summarise(meeting.standing(), topics)
    return replace(meeting, findings=replace(findings, summary=summary))


class _Censor:
    """Near a line that is off the record, derived text stays only if other lines bear it out."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._off = draft.off_record
        self._lines = list(draft.lines.values())
        self._rejected = [draft.items[name] for name in draft.rejected]
        self._unquotable = {*self._off, *(item.citation.segment_id for item in self._rejected)}

    def items(self) -> tuple[Item, ...]:
        kept = {
            item.id: item
            for item in self._draft.items.values()
            if item.id not in self._draft.rejected and not self._cites_hidden(item.citations)
        }
        items = [self._item(item, kept) for item in kept.values()]
        if list(self._draft.items) != [item.id for item in self._draft.original.findings.items]:
            items.sort(key=lambda item: number_of(item.citation.segment_id))
        return tuple(items)

    def topic(self, topic: Topic) -> Topic | None:
        summary = topic.summary
        if summary and any(self._repeats(summary, item) for item in self._rejected):
            summary = None
        if self._off.isdisjoint(topic.segment_ids):
            return replace(topic, summary=summary)
        shown = tuple(name for name in topic.segment_ids if name not in self._off)
        if not shown:
            return None
        scope = [self._draft.lines[name] for name in topic.segment_ids]
        if summary and (
            self._cites_hidden(summary.citations) or not self._borne_out(summary.text, scope)
        ):
            summary = None
        if (topic.id, "title") in self._draft.typed or self._borne_out(topic.title, scope):
            return Topic(topic.id, topic.title, shown, summary)
        return Topic(topic.id, f"Topic {number_of(topic.id)}", shown, summary)

    def passes_notice(self, notice: Notice) -> bool:
        if not self._off or notice.start_ms is None:
            return not self._off or self._borne_out(notice.message, ())
        start, end = notice.start_ms, notice.end_ms or notice.start_ms
        hidden = (self._draft.lines[name] for name in self._off)
        return not any(
            line.start_ms is not None and line.start_ms <= end and start <= (line.end_ms or 0)
            for line in hidden
        )

    def _item(self, item: Item, kept: dict[str, Item]) -> Item:
        if any(link.target not in kept for link in item.relationships):
            item = replace(
                item, relationships=tuple(r for r in item.relationships if r.target in kept)
            )
        if item.answer and item.answer.segment_id in self._off:
            item = replace(item, answer=None)
        if not self._unquotable.isdisjoint(cited.segment_id for cited in item.context):
            shown = (cited for cited in item.context if cited.segment_id not in self._unquotable)
            item = replace(item, context=tuple(shown))
        if lent := self._lent_by_rejected(item):
            own = {name: value for name, value in item.attributes.items() if value not in lent}
            item = replace(item, attributes=own)
        scope = self._around(item.citations) if self._off else ()
        if not scope:
            return item

        def fit(name: str) -> str | None:
            value: str | None = getattr(item, name)
            typed = (item.id, name) in self._draft.typed
            return value if value is None or typed or self._borne_out(value, scope) else None

        return replace(
            item,
            text=fit("text") or item.citation.quote,
            person=fit("person"),
            due=fit("due"),
            rationale=fit("rationale"),
            attributes={
                name: value
                for name, value in item.attributes.items()
                if self._borne_out(f"{value:g}" if isinstance(value, float) else str(value), scope)
            },
        )

    def _lent_by_rejected(self, item: Item) -> list[Attribute]:
        """What its attributes may have borrowed from items that have since been rejected."""
        cited = {citation.segment_id for citation in item.supporting} if item.attributes else ()
        lenders = (each for each in self._rejected_as_found if each.citation.segment_id in cited)
        said = [value for each in lenders for value in (each.text, each.due) if value]
        return [*said, *([value] for value in said)]

    def _repeats(self, sentence: Sentence, item: Item) -> bool:
        cites = any(c.segment_id == item.citation.segment_id for c in sentence.citations)
        return cites and likeness(sentence.text, item.text) >= ALIKE

    def _cites_hidden(self, citations: Iterable[Citation]) -> bool:
        return any(citation.segment_id in self._off for citation in citations)

    def _around(self, citations: Iterable[Citation]) -> list[Segment]:
        """The lines near these, or none if all of them are on the record."""
        places = (self._place[citation.segment_id] for citation in citations)
        spans = [(max(at - REACH, 0), min(at + REACH + 1, len(self._lines))) for at in places]
        if all(self._hidden_before[start] == self._hidden_before[end] for start, end in spans):
            return []
        return [line for start, end in spans for line in self._lines[start:end]]

    def _borne_out(self, text: str, scope: Sequence[Segment]) -> bool:
        """With no `scope`, whether it lacks every word that was only said off the record."""
        words = set(words_in(text)) - self._names
        if not scope:
            return all(word in self._shown_words for word in words & self._hidden_words)
        words -= _words_of(line for line in scope if line.id not in self._off)
        return all(map(is_small, words)) and words.isdisjoint(
            _words_of(line for line in scope if line.id in self._off)
        )

    @cached_property
    def _rejected_as_found(self) -> list[Item]:
        found = self._draft.original.findings.items
        return [item for item in found if item.id in self._draft.rejected]

    @cached_property
    def _place(self) -> dict[str, int]:
        return {line.id: index for index, line in enumerate(self._lines)}

    @cached_property
    def _hidden_before(self) -> list[int]:
        return [0, *accumulate(line.id in self._off for line in self._lines)]

    @cached_property
    def _hidden_words(self) -> set[str]:
        return _words_of(self._draft.lines[name] for name in self._off)

    @cached_property
    def _shown_words(self) -> set[str]:
        return _words_of(line for line in self._lines if line.id not in self._off)

    @cached_property
    def _names(self) -> set[str]:
        speakers = {line.speaker for line in self._lines if line.id not in self._off}
        return set(words_in(" ".join(filter(None, speakers))))


def _words_of(lines: Iterable[Segment]) -> set[str]:
    # Splitting first leaves the pattern only the distinct words to read.
    return set(words_in(" ".join({word for line in lines for word in line.text.split()})))
