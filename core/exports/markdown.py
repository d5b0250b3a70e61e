"""A document as Markdown."""

from collections.abc import Callable
from typing import assert_never

from core.exports.document import (
    Block,
    Bullets,
    Document,
    Entry,
    Heading,
    Paragraph,
    Picture,
    Table,
    plain,
)
from core.packet.markup import escape, escape_label


def to_markdown(document: Document) -> str:
    head = [f"# {_text(document.title)}", *map(_text, document.byline)]
    return "\n\n".join([*head, *map(_block, document.blocks)]) + "\n"


def _text(text: str) -> str:
    return escape(plain(text))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_text(block.text)}"
        case Paragraph():
            return "  \n".join(_lines(block.entry, _text))
        case Bullets():
            return "\n".join("- " + "  \n  ".join(_lines(entry, _text)) for entry in block.entries)
        case Table():
            titles = [title for title, _ in block.columns]
            rows = [titles, ["---"] * len(titles), *(list(map(_cell, row)) for row in block.rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
        case Picture():  # one file of text has no room for it
            said = (_block(Paragraph(entry)) for entry in block.entries)
            return "\n\n".join([f"*{_text(block.caption)}*", *said])
        case _:
            assert_never(block)


def _cell(entry: Entry) -> str:
    return " · ".join(_lines(entry, lambda text: escape_label(plain(text))))


def _lines(entry: Entry, safe: Callable[[str], str]) -> list[str]:
    lead = entry.lead and f"**{safe(entry.lead)}{':' * bool(entry.text)}**"
    # In one pair of brackets, since "[a] [b]" is a reference link.
    marks = entry.marks and f"[{', '.join(mark.moment for mark in entry.marks)}]"
    lines = [
        " ".join(part for part in (lead, safe(entry.text), marks) if part),
        " · ".join(f"**{label}:** {safe(value)}" for label, value in entry.facts),
        *(f"“{safe(q.quote or '')}” {safe(q.credit)} [{q.moment}]" for q in entry.quotes),
    ]
    return [line for line in lines if line]
