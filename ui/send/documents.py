"""A document for a Reader, and for the clipboard."""

import atexit
from collections.abc import Callable, Iterator

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from shiboken6 import isValid

from core.exports import document as ink
from core.exports.document import Block, Bullets, Document, Picture, Table
from core.exports.html import to_html
from core.exports.markdown import to_markdown
from ui.services import Services
from ui.style.theme import Colours

AT_ONCE = 25  # paragraphs, entries or rows


def document_pieces(document: Document, look: Colours, *, linked: bool = False) -> list[str]:
    """In the colours of `look`. With `linked`, each time is a link to its line."""
    own = {
        ink.INK: look.text,
        ink.MUTED: look.muted,
        ink.ACCENT: look.accent,
        ink.WASH: look.wash,
    }
    pieces: list[str] = []
    for blocks in _portions(document):
        head = ("", ()) if pieces else (document.title, document.byline)
        html = to_html(Document(*head, tuple(blocks)), linked=linked)
        for printed, shown in own.items():
            html = html.replace(f"color:#{printed}", f"color:{shown}")
        pieces.append(html.replace(f"solid #{ink.RULE}", f"solid {look.line}"))
    return pieces


def _portions(document: Document) -> list[list[Block]]:
    portions: list[list[Block]] = [[]]
    filled = 0
    for block in document.blocks:
        for part, size in _cut(block):
            if filled >= AT_ONCE:
                portions.append([])
                filled = 0
            portions[-1].append(part)
            filled += size
    return portions


def _cut(block: Block) -> Iterator[tuple[Block, int]]:
    match block:
        case Bullets(entries):
            for at in range(0, len(entries), AT_ONCE):
                yield Bullets(entries[at : at + AT_ONCE]), min(AT_ONCE, len(entries) - at)
        case Table(columns, rows):
            for at in range(0, len(rows), AT_ONCE):
                yield Table(columns, rows[at : at + AT_ONCE]), min(AT_ONCE, len(rows) - at)
        case Picture():
            yield block, AT_ONCE // 5
        case _:
            yield block, 1


def copy_document(services: Services, make: Callable[[], Document], *, rich: bool) -> None:
    """Rich text has the Markdown with it, for programs that take only plain text."""

    def forms() -> tuple[str, str]:
        document = make()
        return to_markdown(document), to_html(document)

    def put(made: tuple[str, str]) -> None:
        data = QMimeData()
        data.setText(made[0])
        if rich:
            data.setHtml(f'<meta charset="utf-8">{made[1]}')
        QGuiApplication.clipboard().setMimeData(data)
        atexit.register(_leave_as_text, data)
        services.toast.say("Copied. Paste it into an email, a chat or a document.")

    services.edits.submit(services, forms, put)


def _leave_as_text(data: QMimeData) -> None:
    """Qt may delete the clipboard's data after Python has ended, and crashes if Python made it."""
    if QGuiApplication.instance() and isValid(data):
        clipboard = QGuiApplication.clipboard()
        if clipboard.mimeData() is data:
            clipboard.setText(data.text())
