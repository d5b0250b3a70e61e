"""Everything that can be made of the open meeting."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from core.corrections.load import load_meeting
from core.exports.document import Document
from core.exports.export import export, suggested_name
from core.exports.formats import FORMATS, FormatName, Include
from core.exports.minutes import minutes
from core.meeting import Meeting
from core.notes.store import read_notes
from core.recipes.catalogue import RECIPES, Recipe
from ui.meeting.open_meeting import OpenMeeting
from ui.send.documents import copy_document
from ui.send.preview import DocumentPreview
from ui.send.saving import save
from ui.widgets.pickers import pick_folder, pick_target

SUBJECTS = {"actions": "Action tracker", "transcript": "Transcript", "mindmap": "Mindmap"}


class SendMenu(QMenu):
    def __init__(self, page: QWidget, meeting: OpenMeeting) -> None:
        super().__init__(page)
        self._page, self._meeting = page, meeting
        self.addAction("Minutes…", self.preview_minutes)
        self.addAction("Copy as rich text", partial(self._copy, rich=True))
        self.addAction("Copy as Markdown", partial(self._copy, rich=False))
        self.addSeparator()
        for recipe in RECIPES.values():
            self.addAction(f"{recipe.label}…", partial(self._preview_recipe, recipe))
        self.addSeparator()
        for subject, title in SUBJECTS.items():
            formats = self.addMenu(title)
            for name, kind in FORMATS.items():
                if kind.subject == subject:
                    formats.addAction(f"{kind.label}…", partial(self.save_as, name))
        self.addAction("Packet to a folder…", partial(self.save_as, "packet"))

    def preview_minutes(self) -> None:
        folder = self._meeting.sheet.folder

        def write(meeting: Meeting, include: Include) -> Document:
            notes = read_notes(folder) if include.notes else ""
            return minutes(meeting, include, notes, folder.pictures(meeting))

        DocumentPreview(self._page, self._meeting, "Minutes", write, with_choices=True).open()

    def save_as(self, format: FormatName) -> None:
        sheet = self._meeting.sheet

        def write(target: Path) -> None:
            work = partial(export, sheet.folder, format, target, overwrite=True)  # the picker asked
            save(self._meeting.services, work)

        if format == "packet":
            pick_folder(self._page, "Choose where the packet goes", write, "saved_to")
        else:
            pick_target(self._page, suggested_name(sheet.meeting, format), write)

    def _preview_recipe(self, recipe: Recipe) -> None:
        DocumentPreview(
            self._page, self._meeting, recipe.label, lambda meeting, _: recipe.make(meeting)
        ).open()

    def _copy(self, *, rich: bool) -> None:
        folder = self._meeting.sheet.folder
        copy_document(self._meeting.services, lambda: minutes(load_meeting(folder)), rich=rich)
