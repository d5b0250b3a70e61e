"""Action items, decisions and questions, and the sections for a domain's own kinds."""

from collections import defaultdict
from collections.abc import Iterator

from core.findings import ACTION, DECISION, QUESTION, Attribute, EntityKind, Item
from core.packet import names, phrases
from core.packet.blocks import HEADING_LENGTH, Block, Page, facts, heading, link
from core.packet.markup import counted
from core.packet.outline import Outline, confidence_level
from core.transcript import number_of

MOST_QUOTES = 3  # of one item; the rest are links
_UNCERTAIN = "These may be wrong. Check each against its quote before you rely on it."
PERSON_LABELS = {ACTION: "Owner", DECISION: "Decided by", QUESTION: "Asked by"}


class ItemPages:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._meeting = outline.meeting
        self._items = {item.id: item for item in self._meeting.findings.items}

    def actions(self) -> Page:
        sure, unsure = self._by_certainty(ACTION)
        done = [item for item in sure if item.done]
        sections = {"To Do": [item for item in sure if not item.done], "Done": done}
        totals = [counted(len(sure), "action item")]
        if sure:
            totals.append(f"{sum(bool(item.person) for item in sure):,} with an owner")
            totals.append(f"{sum(bool(item.due) for item in sure):,} with a due date")
        return self._page(names.ACTIONS, "actions", "action item", totals, sections, unsure)

    def decisions(self) -> Page:
        sure, unsure = self._by_certainty(DECISION)
        totals = [counted(len(sure), "decision")]
        return self._page(
            names.DECISIONS, "decisions", "decision", totals, {"Decided": sure}, unsure
        )

    def questions(self) -> Page:
        sure, unsure = self._by_certainty(QUESTION)
        waiting = [item for item in sure if item.is_open]
        sections = {"Open": waiting, "Answered": [item for item in sure if not item.is_open]}
        totals = [counted(len(sure), "question"), f"{len(waiting):,} open"]
        return self._page(names.QUESTIONS, "questions", "question", totals, sections, unsure)

    def entity_sections(self, page: str, unsure: list[Item] | None = None) -> list[Block]:
        """The domain's kinds that belong on `page`, then all that is uncertain on it."""
        blocks: list[Block] = []
        unsure = list(unsure or ())
        for kind, items in entities_by_kind(self._outline):
            if kind.page == page:
                blocks += self._section(kind.title, list(filter(self._meeting.is_sure, items)))
                unsure += [item for item in items if not self._meeting.is_sure(item)]
        if doubtful := self._section("Uncertain", unsure):
            doubtful[0].text += f"\n\n{_UNCERTAIN}"
        return blocks + doubtful

    def _by_certainty(self, kind: str) -> tuple[list[Item], list[Item]]:
        items, is_sure = self._meeting.items(kind), self._meeting.is_sure
        return [i for i in items if is_sure(i)], [i for i in items if not is_sure(i)]

    def _page(
        self,
        name: str,
        page: str,
        noun: str,
        totals: list[str],
        sections: dict[str, list[Item]],
        unsure: list[Item],
    ) -> Page:
        blocks = [b for title, items in sections.items() for b in self._section(title, items)]
        if unsure:
            totals = [*totals, f"{len(unsure):,} more uncertain"]
        if not blocks:
            blocks = [Block(f"No {noun}s were found{' with confidence' * bool(unsure)}.")]
        blocks += self.entity_sections(page, unsure)
        return Page(name, " · ".join(totals), blocks, {"entity_type": noun.replace(" ", "_")})

    def _section(self, title: str, items: list[Item]) -> list[Block]:
        return [heading(2, title), *map(self._entry, items)] if items else []

    def _entry(self, item: Item) -> Block:
        block = heading(3, item.text, item.id)
        block.text = "\n\n".join([block.text, *self._body(item)])
        block.lists_backlinks = True
        return block

    def _body(self, item: Item) -> Iterator[str]:
        if len(item.text) > HEADING_LENGTH:
            yield phrases.prose(item.text) or ""
        yield facts(self._facts(item))
        # In the order said, so that a request and its acceptance read as the exchange they were.
        for citation in sorted(item.citations[:MOST_QUOTES], key=lambda c: number_of(c.segment_id)):
            yield phrases.quote(self._outline, citation)
        if item.answer:
            yield "Answer:"
            yield phrases.quote(self._outline, item.answer)

    def _facts(self, item: Item) -> dict[str, str | None]:
        outline = self._outline
        found: dict[str, str | None] = {}
        if item.kind not in PERSON_LABELS and not self._meeting.is_sure(item):
            found["Kind"] = phrases.prose(phrases.kind_name(item))
        found["Context"] = phrases.prose(phrases.context(item))
        nobody = "not named" if item.kind == ACTION else None
        found[PERSON_LABELS.get(item.kind, "Who")] = phrases.person(outline, item.person) or nobody
        found["Due"] = phrases.prose(phrases.due(self._meeting, item))
        found["Why"] = phrases.prose(item.rationale)
        if item.kind == QUESTION:
            found["Status"] = "open" if item.is_open else "answered"
        for name, value in item.attributes.items():
            if value != item.text:
                found[phrases.words_of(name)] = phrases.prose(_shown(value))
        if item.done and item.kind != QUESTION:
            found["Status"] = "done"
        related = defaultdict(list)
        for relationship in item.relationships:
            if other := self._items.get(relationship.target):
                related[phrases.words_of(relationship.type)].append(link(other.text, other.id))
        found |= {name: "; ".join(links) for name, links in related.items()}
        if topic := outline.topic_of.get(item.citation.segment_id):
            found["Topic"] = link(topic.title, topic.id)
        found["See also"] = phrases.time_links(outline, item.context + item.citations[MOST_QUOTES:])
        rated = f"{confidence_level(item.confidence)} ({item.confidence:.2f})"
        return found | {"Confidence": "confirmed" if item.confirmed else rated}


def entities_by_kind(outline: Outline) -> list[tuple[EntityKind, list[Item]]]:
    """In the domain's order. A kind that it does not describe goes with the topics."""
    kinds = {kind.kind: kind for kind in outline.meeting.findings.entity_kinds}
    items = defaultdict(list)
    for item in outline.meeting.entities():
        items[item.kind].append(item)
        kinds.setdefault(item.kind, EntityKind(item.kind, phrases.words_of(item.kind), "topics"))
    return [(kind, items[name]) for name, kind in kinds.items() if name in items]


def _shown(value: Attribute) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value)
    return value if isinstance(value, str) else f"{value:.12g}"
