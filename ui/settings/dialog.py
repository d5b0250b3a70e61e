"""The standing choices, which every new run starts from."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QTabWidget

from core.settings import Settings
from ui.intake.choices import domain_choice, language_choice, profile_choice
from ui.services import Services
from ui.settings.models_page import ModelsPage
from ui.widgets.basics import down, frame, label
from ui.widgets.dialogs import Dialog, form, text_box
from ui.widgets.pickers import path_field

FOLDERS_NOTE = (
    "Changing the library does not move the meetings that are in it. "
    "A folder that syncs would copy your meetings to its cloud."
)


class SettingsDialog(Dialog):
    def __init__(self, services: Services) -> None:
        super().__init__(services.toast, "Settings", "Save", 640)
        self._services, now, plain = services, services.settings, Settings()
        self.profile, self.domain = profile_choice(now.profile), domain_choice(now.domain)
        self.language = language_choice(now.language)
        hint = "Names and jargon to listen for, with commas between them"
        self.vocabulary = text_box("Vocabulary", now.vocabulary, hint)
        self.vocabulary.setFixedHeight(110)
        general = form(
            ("Profile", self.profile),
            ("Domain", self.domain),
            ("Language", self.language),
            ("Vocabulary", self.vocabulary),
        )
        self.library, library = path_field(
            "Library folder", str(plain.library_folder), now.library, folder=True
        )
        self.inbox, inbox = path_field(
            "Inbox folder", str(plain.inbox_folder), now.inbox, folder=True
        )
        self.watch = QCheckBox("Make minutes of new files in the inbox while Minutebook is open")
        self.watch.setChecked(now.watch_inbox)
        note = label(FOLDERS_NOTE, "small", wrap=True)
        folders = form(("Library", library), ("Inbox", inbox), ("", self.watch), ("", note))
        self.models = ModelsPage(services)
        self.tabs = QTabWidget()
        self.tabs.addTab(frame(down(18, general, None)), "Meetings")
        self.tabs.addTab(frame(down(18, folders, None)), "Folders")
        self.tabs.addTab(self.models, "Models")
        self.hold(self.tabs, grow=self.tabs)
        self.resize(660, 560)
        self.accepted.connect(self._save)
        self.finished.connect(self.models.stop)

    def _save(self) -> None:
        self._services.change_settings(
            replace(
                self._services.settings,
                profile=self.profile.currentData(),
                domain=self.domain.currentData(),
                language=self.language.currentData(),
                vocabulary=self.vocabulary.toPlainText().strip(),
                library=_folder(self.library.text()),
                inbox=_folder(self.inbox.text()),
                watch_inbox=self.watch.isChecked(),
            )
        )


def _folder(typed: str) -> str | None:
    return str(Path(typed.strip()).expanduser().absolute()) if typed.strip() else None
