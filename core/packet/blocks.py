"""Pages as blocks whose links name only an anchor, until it is known which file holds it."""

import re
from dataclasses import dataclass, field

from core.packet.markup import escape, escape_label, shorten

HEADING_LENGTH = 300
# Escaped text holds no control character, so no speaker can forge one of these.
PENDING_LINK = re.compile("\0([a-z0-9-]+)\0")


@dataclass(slots=True)
class Block:
    """The smallest piece of a page: splitting never cuts one."""

    text: str
    context: str = ""  # what a backlink to here says; empty: as for the block before
    anchor: str | None = None
    tight: bool = False  # an entry that goes on the list above it
    lists_backlinks: bool = False

    @property
    def starts_section(self) -> bool:
        return self.text.startswith("## ")


@dataclass
class Page:
    name: str
    totals: str
    blocks: list[Block]
    front_matter: dict[str, str] = field(default_factory=dict)


def target(anchor: str) -> str:
    return f"\0{anchor}\0"


def link(label: str, anchor: str, limit: int = 200) -> str:
    return f"[{escape_label(shorten(label, limit))}]({target(anchor)})"


def anchor_tag(anchor: str) -> str:
    return f'<a id="{anchor}"></a>'


def heading(level: int, title: str, anchor: str | None = None) -> Block:
    tag = anchor_tag(anchor) if anchor else ""
    return Block(f"{'#' * level} {tag}{escape(shorten(title, HEADING_LENGTH))}", title, anchor)


def bullets(entries: list[str]) -> list[Block]:
    return [Block(f"- {entry}", tight=index > 0) for index, entry in enumerate(entries)]


def facts(pairs: dict[str, str | None]) -> str:
    """A list of labelled values, less the empty ones. The values are Markdown already."""
    return "\n".join(f"- **{escape(name)}:** {value}" for name, value in pairs.items() if value)


def some(entries: list[str], limit: int, separator: str = ", ") -> str:
    more = len(entries) - limit
    return separator.join(entries[:limit]) + (f" and {more:,} more" if more > 0 else "")
