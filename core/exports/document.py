"""One document model behind minutes, summaries and recipes, in every format.

All its text is plain: each writer escapes it. A new kind of block joins `Block` and gets a case in
`markdown.py`, `html.py` and `word.py`.
"""

import re
import unicodedata

from msgspec import Struct

from core.packet.markup import one_line

INK, MUTED, ACCENT, WASH, RULE = "1b2026", "636c77", "0d7a72", "e2f2f0", "dde1e5"
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


class Source(Struct, frozen=True):
    """A line of the transcript."""

    segment_id: str
    moment: str  # its time, or its number where it has none
    speaker: str | None = None
    quote: str | None = None  # None: only the moment is shown

    @property
    def credit(self) -> str:
        """What stands between the quote and its moment."""
        return f"— {self.speaker}" if self.speaker else "—"


class Entry(Struct, frozen=True):
    text: str
    sources: tuple[Source, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()  # (label, value)
    lead: str | None = None  # in bold before the text

    @property
    def marks(self) -> list[Source]:
        return [source for source in self.sources if source.quote is None]

    @property
    def quotes(self) -> list[Source]:
        return [source for source in self.sources if source.quote is not None]


class Heading(Struct, frozen=True, tag="heading"):
    text: str
    level: int = 2  # or 3; the title is 1


class Paragraph(Struct, frozen=True, tag="paragraph"):
    entry: Entry
    muted: bool = False


class Bullets(Struct, frozen=True, tag="bullets"):
    entries: tuple[Entry, ...]


class Table(Struct, frozen=True, tag="table"):
    columns: tuple[tuple[str, int], ...]  # (title, width in percent)
    rows: tuple[tuple[Entry, ...], ...]


class Picture(Struct, frozen=True, tag="picture"):
    jpeg: bytes
    caption: str
    entries: tuple[Entry, ...]  # what stands beside it


Block = Heading | Paragraph | Bullets | Table | Picture


class Document(Struct, frozen=True):
    title: str
    byline: tuple[str, ...]  # lines under the title
    blocks: tuple[Block, ...]


def plain(text: str) -> str:
    """One line that any format can hold."""
    return one_line(_NOT_CHARACTERS.sub(" ", text))


def is_right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"
