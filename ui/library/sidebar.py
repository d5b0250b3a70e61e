"""The library at the left: its meetings by date, and the ways into all of them."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from core.meeting import Record
from core.storage.folder import PacketFolder
from ui.services import Services
from ui.widgets.basics import across, button, down, set_look
from ui.widgets.row import Row
from ui.widgets.row_list import RowList


class Sidebar(QFrame):
    open_wanted = Signal(object)  # a packet's path

    def __init__(self, services: Services) -> None:
        super().__init__()
        set_look(self, "sidebar")
        self.setFixedWidth(256)
        self._services = services
        self.new = button("New minutes", None, symbol="plus")
        self.queue = button("In progress", None, "nav", "queue")
        self.settings = button("Settings", None, "nav", "settings")
        self.queue.setCheckable(True)
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.meetings = RowList("Meetings", inset=10, size=13, padding=6)
        self.meetings.chosen.connect(self.open_wanted)
        foot = down(
            self.queue, across(self.bar, margins=(10, 0, 10, 0)), self.settings, gap=2, margins=10
        )
        self.setLayout(down(down(self.new, margins=10), self.meetings, foot, gap=0))

    def reload(self) -> None:
        def rows() -> list[Row]:
            paths = sorted(self._services.settings.library_folder.glob("transcript-*"))
            return [Row(PacketFolder(p).require("record", Record).title, p) for p in paths]

        self._services.reads.submit(self, rows, self.meetings.show_rows)

    def mark(self, path: Path | None) -> None:
        self.meetings.clearSelection()
