"""What the library answers with."""

import datetime as dt
from pathlib import Path

from msgspec import Struct


class Scope(Struct, frozen=True):
    """Every meeting, unless narrowed."""

    collection: str | None = None
    meeting: Path | None = None  # a packet, which need not be in the library


EVERYTHING = Scope()


class Entry(Struct, frozen=True):
    """A meeting in the list, with its title and date as corrected."""

    packet: Path
    title: str
    date: dt.date | None
    made_on: dt.date | None
    collection: str | None = None
    problem: str | None = None  # why the packet cannot be read

    @property
    def day(self) -> dt.date:
        """What to sort and group by."""
        return self.date or self.made_on or dt.date.min


class Line(Struct, frozen=True):
    segment_id: str
    start_ms: int | None
    speaker: str | None
    text: str
    matches: tuple[tuple[int, int], ...] = ()  # slices of `text` to highlight


class Hit(Struct, frozen=True):
    meeting: Entry
    line: Line


class Passage(Struct, frozen=True):
    meeting: Entry
    lines: tuple[Line, ...]


class OpenAction(Struct, frozen=True):
    meeting: Entry
    item_id: str
    text: str
    owner: str | None
    due: str | None  # as said
    due_on: dt.date | None
    segment_id: str
    is_sure: bool


class Collection(Struct, frozen=True):
    name: str
    vocabulary: str = ""
    meetings: tuple[str, ...] = ()  # names of packet folders
