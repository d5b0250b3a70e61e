"""The models on this machine: get, add and remove them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from core.control import Control, Progress
from core.engines import Download
from core.sizes import size_text
from models.shelf import ShelfEntry
from ui.services import Services
from ui.widgets.basics import across, button, down, frame, label, popup
from ui.widgets.dialogs import ask_consent
from ui.widgets.pickers import pick_file, pick_folder
from ui.widgets.row import Chip, Row
from ui.widgets.row_list import RowList
from ui.wording import download_terms, spaced

STATES = {
    "installed": Chip("Installed", "accent", strong=True),
    "damaged": Chip("Damaged", "danger", strong=True),
    "partial": Chip("Partly downloaded", "warning", strong=True),
    "absent": Chip("Not installed"),
}


class ModelsPage(QWidget):
    _progressed = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._shelf = services, services.shelf
        self._control: Control | None = None
        self.list = RowList("Models", inset=0, size=13, padding=6)
        self.get = button("Download…", self._offer_download, symbol="download")
        self.remove = button("Remove…", self._offer_removal)
        self._add = button("Add your own…", self._offer_to_add)
        self.status = label("", "muted", wrap=True)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._busy = frame(across(self._bar, button("Stop", self.stop, "quiet")))
        buttons = across(self.get, self.remove, None, self._add)
        self.setLayout(down(self.list, self._busy, self.status, buttons, margins=(0, 10, 0, 0)))
        self.list.selectionModel().selectionChanged.connect(self._offer)
        self._progressed.connect(self._advance)
        services.closing.connect(self.stop)
        self._end("")

    def stop(self) -> None:
        if self._control:
            self._control.cancel()
            self._end("Stopped. A download goes on from here next time.")

    def _show(self, entries: list[ShelfEntry]) -> None:
        self.list.show_rows([_row(entry) for entry in entries])
        self._offer()

    def _offer(self) -> None:
        entry, free = self.list.current_key, self._control is None
        state = entry.state if isinstance(entry, ShelfEntry) and free else None
        self.get.setEnabled(state not in (None, "installed"))
        self.remove.setEnabled(state not in (None, "absent"))
        self._add.setEnabled(free)
        self._busy.setHidden(free)

    def _offer_download(self) -> None:
        entry = self.list.current_key
        assert isinstance(entry, ShelfEntry)

        def get(control: Control) -> str:
            delivery = self._shelf.get(control, [entry.name])
            return " ".join([*(f"Installed {n}." for n in delivery.installed), *delivery.remarks])

        def ask(downloads: tuple[Download, ...]) -> None:
            title, terms = f"Download {entry.title}?", download_terms(downloads)
            ask_consent(self, title, terms, "Download", partial(self._run, get))

        self._services.reads.submit(self, partial(self._shelf.offer, [entry.name]), ask, self._end)

    def _offer_removal(self) -> None:
        entry = self.list.current_key
        assert isinstance(entry, ShelfEntry)

        def remove(control: Control) -> str:
            return f"Removed {self._shelf.remove(entry.name, control).title}."

        title, detail = f"Remove {entry.title}?", f"This frees {size_text(entry.size_bytes)}."
        ask_consent(self, title, detail, "Remove", partial(self._run, remove))

    def _offer_to_add(self) -> None:
        def add(path: Path) -> None:
            self._run(lambda control: f"Installed {self._shelf.add(path, control).title}.")

        menu = popup(self)
        menu.addAction("A model's file…", lambda: pick_file(self, "Choose a model", add))
        menu.addAction("A model's folder…", lambda: pick_folder(self, "Choose a model", add))
        menu.popup(self._add.mapToGlobal(self._add.rect().bottomLeft()))

    def _run(self, work: Callable[[Control], str]) -> None:
        self._control = Control(self._progressed.emit)
        self._bar.setValue(0)
        self.status.setText("Starting")
        self._offer()
        task = partial(work, self._control)
        self._services.thinking.submit(self, task, self._end, self._end, latest="models")

    @Slot(object)
    def _advance(self, step: Progress) -> None:
        if self._control:
            self._bar.setValue(round(step.fraction * 1000))
            self.status.setText(f"{step.fraction:.0%} · {step.detail}")

    def _end(self, outcome: str) -> None:
        self._control = None
        self.status.setText(outcome)
        self._offer()
        self._services.reads.submit(self, self._shelf.entries, self._show, self.status.setText)


def _row(entry: ShelfEntry) -> Row:
    facts = (spaced(entry.kind), entry.licence, ", ".join(entry.profiles))
    return Row(
        entry.title,
        entry,
        aside=size_text(entry.size_bytes),
        below=(STATES[entry.state], Chip(" · ".join(filter(None, facts)))),
        weight=500,
    )
