"""Rich text. A long document comes in pieces, so that the window goes on answering."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser

from ui.style.theme import font


class Reader(QTextBrowser):
    """Its HTML must come from a writer that escapes text and links to no image."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self._shown: Sequence[str] = ()
        self._coming: list[str] = []
        self._place: str | int = 0
        self.setAccessibleName(name)
        self.setFont(font())
        self.document().setDocumentMargin(28)
        self.document().setIndentWidth(22)
        self.document().setUndoRedoEnabled(False)
        self._feeding = QTimer(self, interval=0)
        self._feeding.timeout.connect(self._feed)

    @property
    def is_loading(self) -> bool:
        return self._feeding.isActive()

    def show_pieces(self, pieces: Sequence[str], place: str | int | None = None) -> None:
        """`place` is an anchor or a scroll position. With None, the view stays where it is."""
        if place is None and pieces == self._shown:
            return
        self._place = self.verticalScrollBar().value() if place is None else place
        self._shown, self._coming = pieces, list(pieces[1:])
        self.setHtml(pieces[0])
        self._go_on()

    def say(self, text: str) -> None:
        self._feeding.stop()
        self._shown = ()
        self.clear()
        self.setPlainText(text)

    def _feed(self) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        # A fragment's first block merges into the page's last, so it is left empty.
        cursor.insertHtml(f"<p>\u200b</p>{self._coming.pop(0)}")
        self._go_on()

    def _go_on(self) -> None:
        if self._coming:
            self._feeding.start()
            return
        self._feeding.stop()
        if isinstance(self._place, str):
            self.scrollToAnchor(self._place)
        elif self._place:
            self.verticalScrollBar().setValue(self._place)
