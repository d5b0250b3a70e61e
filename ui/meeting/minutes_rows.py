"""The minutes as rows: the summary, then the items, with the uncertain ones apart."""

from collections.abc import Iterator
from dataclasses import replace

from core.findings import ACTION, DECISION, QUESTION, Attribute, Item, Sentence, Topic
from core.packet.markup import shorten
from core.packet.phrases import context, kind_name, words_of
from ui.meeting.sheet import Sheet
from ui.widgets.row import Chip, Row, under_heading
from ui.wording import due_text

NOTHING_FOUND = (
    "No action, decision or question was found. To add one, select its lines and press N."
)


def minutes_rows(sheet: Sheet) -> list[Row]:
    meeting = sheet.meeting
    items = sorted(meeting.findings.items, key=lambda item: sheet.row_of[item.citation.segment_id])
    titles = {ACTION: "Action items", DECISION: "Decisions", QUESTION: "Open questions"}
    own = {each.kind: each.title for each in meeting.findings.entity_kinds}
    sections: dict[str, list[Row]] = {
        title: [] for title in (*titles.values(), "To review", *own.values(), "Answered questions")
    }
    for item in items:
        if not meeting.is_sure(item):
            doubt = Chip(f"Possible {kind_name(item).lower()}", "warning", strong=True)
            row = _item(sheet, item)
            row = replace(row, below=(doubt, *row.below), symbol="warning", symbol_tone="warning")
            sections["To review"].append(row)
        elif item.kind == QUESTION and item.answer:
            sections["Answered questions"].append(_item(sheet, item))
        else:
            title = (titles | own).get(item.kind) or words_of(item.kind)
            sections.setdefault(title, []).append(_item(sheet, item))
    sections["Topics"] = [_topic(sheet, topic) for topic in sheet.outline.topics]
    sections["Rejected"] = [
        Row(item.text, item, symbol="close", tone="muted", struck=True) for item in sheet.rejected
    ]
    summary = [_sentence(sentence) for sentence in meeting.findings.summary]
    rows = under_heading("Summary", summary)
    if not items:
        rows.append(Row(NOTHING_FOUND, heading="Items", tone="muted"))
    for title, section in sections.items():
        rows += under_heading(title, section, counted=True)
    return rows


def symbol_of(item: Item) -> str:
    return {ACTION: "box", DECISION: "decision", QUESTION: "question"}.get(item.kind, "entity")


def person_chip(sheet: Sheet, name: str, symbol: str | None = None) -> Chip:
    return Chip(name, sheet.colour_of.get(name, "text"), symbol, strong=True)


def _sentence(sentence: Sentence) -> Row:
    return Row(sentence.text, sentence, tight=True)


def _topic(sheet: Sheet, topic: Topic) -> Row:
    return Row(topic.title, topic, gutter=sheet.time_of(topic.segment_ids[0]), tight=True)


def _item(sheet: Sheet, item: Item) -> Row:
    quote = item.answer or item.citation
    said = shorten(quote.quote, 220)
    repeats = said.casefold().strip(".?! ") == item.text.casefold().strip(".?! ")
    details = [
        f"{words_of(name)}: {_plain(value)}"
        for name, value in item.attributes.items()
        if value not in (item.text, item.person, item.due, "", [])
    ]
    details += [f"Context: {context(item)}"] if item.context else []
    details += [f"Why: {item.rationale}"] if item.rationale and not item.attributes else []
    details += [
        f"{words_of(link.type)}: {shorten(other.text, 60)}"
        for link in item.relationships
        for other in sheet.meeting.findings.items
        if other.id == link.target
    ]
    return Row(
        item.text,
        item,
        below=tuple(_chips(sheet, item)),
        detail=" · ".join(details),
        quote="" if repeats else f"{'Answer: ' if item.answer else ''}“{said}”",
        symbol="ticked" if item.done else symbol_of(item),
        symbol_tone="accent" if item.done or item.kind != ACTION else "muted",
        tone="muted" if item.done else "text",
        weight=500,
        struck=item.done,
    )


def _chips(sheet: Sheet, item: Item) -> Iterator[Chip]:
    if item.person:
        yield person_chip(sheet, item.person, "person")
    elif item.kind == ACTION:
        yield Chip("No owner", symbol="person")
    if item.due:
        yield Chip(due_text(item.due, sheet.meeting.due_on(item)), "text", "calendar")
    yield Chip(sheet.time_of(item.citation.segment_id))
    if item.confirmed:
        yield Chip("Checked", symbol="check")


def _plain(value: Attribute) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)
