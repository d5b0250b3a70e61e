"""The small pieces that several pages share."""

import datetime as dt
from collections.abc import Iterable

from core.findings import Citation, Item, Sentence
from core.meeting import Meeting
from core.packet.blocks import link, some, target
from core.packet.markup import escape, shorten
from core.packet.outline import Outline, moment

NAME_LENGTH = 80
QUOTE_LENGTH = 1_000
TEXT_LENGTH = 1_000


def prose(text: str | None) -> str | None:
    return escape(shorten(text, TEXT_LENGTH)) if text else None


def context(item: Item) -> str | None:
    said = " … ".join(shorten(citation.quote, QUOTE_LENGTH) for citation in item.context)
    return f"“{said}”" if said else None


def words_of(identifier: str) -> str:
    """`root_cause` as "Root cause"."""
    return identifier.replace("_", " ").capitalize()


def kind_name(item: Item) -> str:
    return words_of(item.kind)


def day(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}"


def length(ms: int) -> str:
    if ms < 59_500:
        return f"{round(ms / 1000)} s"
    hours, minutes = divmod(round(ms / 60_000), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def person(outline: Outline, name: str | None) -> str | None:
    """A link where the person spoke, else the name."""
    if speaker := outline.speakers.get(name or ""):
        return link(speaker.name, speaker.id, NAME_LENGTH)
    return prose(name)


def due(meeting: Meeting, item: Item) -> str | None:
    """As said, and with its day where that is known. Plain text."""
    if not (date := meeting.due_on(item)):
        return item.due
    return day(date) if item.due == date.isoformat() else f"{item.due} ({day(date)})"


def time_link(outline: Outline, segment_id: str) -> str:
    return f"[[{moment(segment_id, outline.segments[segment_id].start_ms)}]]({target(segment_id)})"


def time_links(outline: Outline, citations: Iterable[Citation]) -> str:
    lines = dict.fromkeys(citation.segment_id for citation in citations)
    return some([time_link(outline, line) for line in lines], 12, " ")


def cited(outline: Outline, sentence: Sentence) -> str:
    return f"{prose(sentence.text)} {time_links(outline, sentence.citations)}"


def quote(outline: Outline, citation: Citation) -> str:
    speaker = person(outline, outline.segments[citation.segment_id].speaker)
    source = ", ".join(filter(None, (speaker, time_link(outline, citation.segment_id))))
    return f'> "{escape(shorten(citation.quote, QUOTE_LENGTH))}"\n>\n> -- {source}'
