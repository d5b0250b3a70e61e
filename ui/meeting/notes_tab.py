"""The user's rough notes, and beside them the summary that they steer."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QSplitter

from core.exports.document import Document
from core.notes.store import read_notes, write_notes
from core.notes.summary import notes_summary
from core.storage.folder import PacketFolder
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.tab import Tab
from ui.send.documents import document_pieces
from ui.send.preview import DocumentPreview
from ui.style.theme import colours
from ui.widgets.basics import across, button, down, frame, label
from ui.widgets.dialogs import text_box
from ui.widgets.reader import Reader

HINT = "A few words a line, such as:\n\nlaunch date\nwho tests the server?\nprice, first month free"
SETTLE_MS = 400


class NotesTab(Tab):
    title = "Notes"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self._services = meeting.services
        self._folder: PacketFolder | None = None  # whose notes are in the box
        self.notes = text_box("Your notes", placeholder=HINT)
        self.summary = Reader("Summary")
        self.setFocusProxy(self.notes)
        advice = (
            "Each note grows into cited points. One that the transcript does not support is "
            "listed as open. Notes are saved as you type, and sent only if you ask."
        )
        words = (label("Your notes", "strong"), self.notes, label(advice, "small", wrap=True))
        send = button("Send this summary…", self._send, "quiet", "send")
        bar = frame(across(None, send, margins=(20, 6, 14, 6)), "bottom")
        halves = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        halves.addWidget(frame(down(*words, gap=10, margins=(28, 16, 18, 16))))
        halves.addWidget(frame(down(self.summary, bar, gap=0)))
        halves.setSizes([340, 720])
        self.setLayout(down(halves))
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settling.timeout.connect(self._summarise)
        self.notes.textChanged.connect(self._save)
        self.summary.anchorClicked.connect(lambda url: meeting.show_line(url.fragment()))

    def start_over(self) -> None:
        self._folder = None
        self.notes.clear()
        self.notes.setReadOnly(True)  # until they are read, so that nothing can overwrite them
        self.summary.say("")

    def fill(self) -> None:
        folder, revision = self.meeting.sheet.folder, self.notes.document().revision()

        def show(text: str) -> None:
            untouched = revision == self.notes.document().revision()
            if untouched and text != self.notes.toPlainText():
                self._folder = None
                self.notes.setPlainText(text)
            self._folder = folder
            self.notes.setReadOnly(False)
            self._summarise()

        self._services.edits.submit(self, partial(read_notes, folder), show, latest="read")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.ActivationChange):
            self.go_stale()  # a command may have added notes meanwhile

    def _save(self) -> None:
        if self._folder:
            write = partial(write_notes, self._folder, self.notes.toPlainText())
            self._services.edits.submit(self, write, latest=f"write {self._folder.path}")
            self._settling.start()

    def _summarise(self) -> None:
        meeting, notes, look = self.meeting.sheet.meeting, self.notes.toPlainText(), colours()

        def pieces() -> list[str]:
            blocks = notes_summary(meeting, notes).blocks
            return document_pieces(Document("", (), blocks), look, linked=True)

        self._services.reads.submit(self, pieces, self.summary.show_pieces, latest="summary")

    def _send(self) -> None:
        notes = self.notes.toPlainText()
        DocumentPreview(
            self, self.meeting, "Summary", lambda meeting, _: notes_summary(meeting, notes)
        ).open()
