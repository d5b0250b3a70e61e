"""A packet's page as HTML. A page may come from anywhere, so it can load and run nothing."""

import html
import re
from pathlib import Path
from xml.etree.ElementTree import Element

import markdown
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor

from core.errors import InputError, reading
from core.readers.text import decode

FAULT = "the-fault"
LEADS_OUT = "This link leads out of the packet, so it stays shut."
LONGEST_PLAIN = 400_000  # characters shown of a file that is not Markdown
PIECE = 5_000  # characters of Markdown that the window takes in at one go
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


class _Anchor(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        return Element("a", name=m[1]), m.start(), m.end()


def page_pieces(packet: Path, name: str, line: int = 0) -> list[str]:
    """`line`, of the file, gets the anchor FAULT."""
    path = packet / name
    if not path.resolve().is_relative_to(packet.resolve()):
        raise InputError(LEADS_OUT)
    with reading(path):
        text = decode(path.read_bytes(), path.name).text
    if path.suffix != ".md":
        starts = range(0, min(len(text), LONGEST_PLAIN), PIECE * 4)
        return [f"<pre>{html.escape(text[at : at + PIECE * 4])}</pre>" for at in starts] or [""]
    lines = text.splitlines()
    if 0 < line <= len(lines) and lines[line - 1] != "---":
        lines[line - 1] += f'<a id="{FAULT}"></a>\u200b'
    text = _FRONT_MATTER.sub("", "\n".join(lines))
    converter = markdown.Markdown(
        extensions=[TableExtension(use_align_attribute=True), "fenced_code"]
    )
    converter.preprocessors.deregister("html_block")
    for name in ("html", "image_link", "image_reference", "short_image_ref"):
        converter.inlinePatterns.deregister(name)
    converter.inlinePatterns.register(_Anchor(r'<a id="([\w-]+)"></a>'), "anchor", 175)
    pieces = [""]
    for block in text.split("\n\n"):
        if len(pieces[-1]) > PIECE and pieces[-1].count("```") % 2 == 0:
            pieces.append("")
        pieces[-1] += f"{block}\n\n"
    return [converter.reset().convert(piece) for piece in pieces]
