"""Open actions under headings, and as a list to send round."""

import datetime as dt
from collections.abc import Iterable

from core.exports.document import Block, Bullets, Document, Entry, Heading
from core.library.types import OpenAction
from core.packet.phrases import day

OVERDUE = "Overdue"
Headed = list[tuple[str, OpenAction]]  # only the first action under a heading has it


def owner_of(action: OpenAction) -> str:
    return action.owner or "No owner"


def period_of(action: OpenAction) -> str:
    if action.due_on is None:
        return "No date"
    days = (action.due_on - dt.date.today()).days
    return OVERDUE if days < 0 else "In the next seven days" if days <= 7 else "Later"


def headed(actions: Iterable[OpenAction], *, by_date: bool) -> Headed:
    """`actions` come in the library's order, which is by owner."""
    if by_date:
        actions = sorted(actions, key=lambda action: action.due_on or dt.date.max)
    rows, last = [], ""
    for action in actions:
        heading = period_of(action) if by_date else owner_of(action)
        rows.append(("" if heading.casefold() == last else heading, action))
        last = heading.casefold()
    return rows


def agenda(actions: Headed) -> Document:
    sections: list[tuple[str, list[Entry]]] = []
    for heading, action in actions:
        if heading:
            sections.append((heading, []))
        title, entries = sections[-1]
        facts = {
            "Owner": action.owner if action.owner != title else None,
            "Due": day(action.due_on) if action.due_on else action.due,
            "From": action.meeting.title,
        }
        entries.append(Entry(action.text, facts=tuple((k, v) for k, v in facts.items() if v)))
    blocks: list[Block] = []
    for title, entries in sections:
        blocks += [Heading(title), Bullets(tuple(entries))]
    return Document("Open actions", (day(dt.date.today()),), tuple(blocks))
