"""A document for a Reader, and for the clipboard."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.exports import document as ink
from core.exports.document import Document
from core.exports.html import to_html
from core.exports.markdown import to_markdown
from ui.services import Services
from ui.style.theme import Colours

BLOCKS_AT_ONCE = 30


def document_pieces(document: Document, look: Colours, *, linked: bool = False) -> list[str]:
    """In the colours of `look`. With `linked`, each time is a link to its line."""
    own = {
        ink.INK: look.text,
        ink.MUTED: look.muted,
        ink.ACCENT: look.accent,
        ink.WASH: look.wash,
    }
    pieces = []
    for at in range(0, len(document.blocks) or 1, BLOCKS_AT_ONCE):
        head = ("", ()) if at else (document.title, document.byline)
        html = to_html(Document(*head, document.blocks[at : at + BLOCKS_AT_ONCE]), linked=linked)
        for printed, shown in own.items():
            html = html.replace(f"color:#{printed}", f"color:{shown}")
        pieces.append(html.replace(f"solid #{ink.RULE}", f"solid {look.line}"))
    return pieces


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
        services.toast.say("Copied. Paste it into an email, a chat or a document.")

    services.edits.submit(services, forms, put)
