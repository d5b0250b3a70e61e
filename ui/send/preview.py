"""A document as its readers will see it, to copy or to save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from core.corrections.load import load_meeting
from core.exports.document import Document
from core.exports.export import export_document, suggested_name
from core.exports.formats import FORMATS, Include, Painter
from core.meeting import Meeting
from ui.meeting.open_meeting import OpenMeeting
from ui.memory import recall, remember
from ui.send.documents import copy_document, document_pieces
from ui.send.saving import save
from ui.style.theme import LIGHT
from ui.widgets.basics import across, button, choice, label, set_look
from ui.widgets.dialogs import Dialog
from ui.widgets.pickers import pick_target
from ui.widgets.reader import Reader

Writer = Callable[[Meeting, Include], Document]  # runs in the background


class DocumentPreview(Dialog):
    def __init__(
        self,
        parent: QWidget,
        meeting: OpenMeeting,
        title: str,
        write: Writer,
        *,
        with_choices: bool = False,
    ) -> None:
        super().__init__(parent, title, "Save…", 760)
        self._services, self._sheet, self._write = meeting.services, meeting.sheet, write
        self._document: Document | None = None
        self.paper = Reader("Preview")
        set_look(self.paper, "paper")
        self.uncertain, self.notes = QCheckBox("Uncertain items"), QCheckBox("My notes")
        self.transcript = QCheckBox("The transcript")
        self.slides = QCheckBox("Slides")
        self.slides.setChecked(True)
        boxes = (self.uncertain, self.notes, self.transcript, self.slides)
        formats = [
            (kind.label, name) for name, kind in FORMATS.items() if kind.subject == "minutes"
        ]
        self.format = choice("Format", formats, recall("format"))
        self.format.setFixedWidth(130)
        self._copies = (
            button("Copy as rich text", partial(self._copy, rich=True)),
            button("Copy as Markdown", partial(self._copy, rich=False)),
        )
        choices = [across(label("Also include", "muted"), *boxes, None, gap=16)] * with_choices
        self.hold(self.paper, *choices, grow=self.paper, aside=self._copies, beside=(self.format,))
        if not self._sheet.meeting.slides:
            self.slides.hide()
        self.resize(800, min(820, self.screen().availableSize().height() - 80))
        self.paper.setFocus()
        for box in boxes:
            box.toggled.connect(self._compose)
        self.accepted.connect(self._save)
        self._compose()

    def _compose(self) -> None:
        include = Include(
            self.uncertain.isChecked(),
            self.notes.isChecked(),
            self.transcript.isChecked(),
            self.slides.isChecked(),
        )
        folder, write = self._sheet.folder, self._write

        def work() -> tuple[Document, list[str]]:
            document = write(load_meeting(folder), include)
            return document, document_pieces(document, LIGHT)

        self._take(None)  # only what is on the screen can be sent
        self._services.edits.submit(self, work, self._take, self.complain, latest="compose")

    def _take(self, composed: tuple[Document, list[str]] | None) -> None:
        self._document = composed[0] if composed else None
        for control in (self.confirm, *self._copies):
            control.setEnabled(composed is not None)
        if composed:
            self.paper.show_pieces(composed[1])

    def _copy(self, *, rich: bool) -> None:
        if document := self._document:
            copy_document(self._services, lambda: document, rich=rich)
            self.reject()

    def _save(self) -> None:
        services, folder, document = self._services, self._sheet.folder, self._document
        assert document is not None
        remember("format", format := self.format.currentData())
        name = suggested_name(self._sheet.meeting, format, self.windowTitle().lower())

        def write(target: Path, painter: Painter) -> Path:
            export_document(folder, document, target, painter, overwrite=True)  # the picker asked
            return target

        pick_target(services.toast, name, lambda target: save(services, partial(write, target)))
