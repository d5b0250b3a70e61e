"""The first thing that a user sees, and the veil over the window during a drag."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.style.theme import app_icon, colours
from ui.widgets.basics import Handler, across, button, down, frame, label, picture, set_look

PROMISES = (
    ("lock", "Private", "Everything runs on this computer. Nothing downloads unless you agree."),
    ("passed", "Checkable", "Each item quotes its line. One click shows it and plays it."),
    ("send", "Ready to send", "Put it right in a few keys, then copy it or save a document."),
)


class Welcome(QWidget):
    def __init__(self, open_files: Handler, paste: Handler, try_example: Handler) -> None:
        super().__init__()
        logo = label(centre=True)
        logo.setPixmap(app_icon().pixmap(64, 64))
        self.example = button("Try the example", try_example)
        buttons = (button("Open files…", open_files, "primary"), button("Paste text", paste))
        kinds = "Audio, video, captions and chats, from Zoom, Teams, Meet and others. Folders too."
        zone = down(
            picture("download", 28),
            label("Drop a recording or a transcript anywhere", "heading", centre=True),
            label(kinds, "muted", wrap=True, centre=True),
            8,
            across(None, *buttons, self.example, None),
            margins=32,
        )
        promises = across(gap=28)
        for symbol, title, words in PROMISES:
            head = across(picture(symbol, 18, colours().solid), label(title, "strong"), None)
            promises.addLayout(down(head, label(words, "muted", wrap=True), None, gap=6), 1)
        pitch = "Decisions, actions and open questions, each tied to the words that were said."
        column = frame(
            down(
                logo,
                4,
                label("Minutes that you can check", "hero", centre=True),
                label(pitch, "lead", wrap=True, centre=True),
                20,
                frame(zone, "dropzone"),
                20,
                promises,
            )
        )
        column.setMaximumWidth(660)
        middle = across(None, column, None)
        middle.setStretchFactor(column, 100)
        self.setLayout(down(None, middle, None, margins=24))


class DropVeil(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        set_look(self, "dropping")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        words = label("Drop to make minutes", "title", centre=True)
        self.setLayout(down(None, picture("download", 40, colours().solid), words, None))

    def cover(self, area: QWidget) -> None:
        self.setGeometry(area.rect().adjusted(12, 12, -12, -12))
        self.show()
        self.raise_()
