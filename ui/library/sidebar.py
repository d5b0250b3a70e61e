"""The library at the left: its meetings by date, and the ways into all of them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QProgressBar, QPushButton

from ui.library.collections import CollectionPicker
from ui.library.listing import Listing
from ui.style.icons import icon
from ui.widgets.basics import across, button, down, field, frame, set_look

if TYPE_CHECKING:
    from ui.intake.runner import QueueRunner
    from ui.library.meeting_list import MeetingList


class Sidebar(QFrame):
    open_wanted = Signal(object)  # a packet's path
    delete_wanted = Signal(object, str)  # its path and title

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        set_look(self, "sidebar")
        self.setFixedWidth(256)
        self._listing = listing
        self.new = button("New minutes", None, symbol="plus")
        self.search = field("Search", "Search all that was said")
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.ask = button("Ask a question", None, "nav", "ask")
        self.open_actions = button("Open actions", None, "nav", "ticked")
        self.log = button("Agent log", None, "nav", "file")
        self.log.hide()  # until one is dropped
        self.picker = CollectionPicker(listing)
        self._middle = down()
        self.queue = button("In progress", None, "nav", "queue")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.hide()
        self.settings = button("Settings", None, "nav", "settings")
        self._ways = (self.ask, self.open_actions, self.log, self.queue)
        for way in self._ways:
            way.setCheckable(True)
        ways = (self.new, 6, self.search, 6, self.ask, self.open_actions, self.log, 8, self.picker)
        head = down(*ways, gap=2, margins=(10, 14, 10, 0))
        bar = across(self.bar, margins=(10, 0, 10, 0))
        foot = down(self.queue, bar, self.settings, gap=2, margins=10)
        middle = frame(self._middle)
        self.setLayout(down(head, middle, foot, gap=0, grow=middle))
        listing.changed.connect(lambda: self.meetings.fill())

    def mark_way(self, chosen: QPushButton | None) -> None:
        for way in self._ways:
            way.setChecked(way is chosen)

    def follow(self, runner: "QueueRunner") -> None:
        runner.changed.connect(lambda: self._show_backlog(runner))
        runner.started.connect(self.bar.reset)
        runner.progressed.connect(lambda _, done: self.bar.setValue(round(done * 1000)))

    def _show_backlog(self, runner: "QueueRunner") -> None:
        backlog, waiting = runner.backlog, len(runner.waiting)
        failed = len(backlog.entries) - len(backlog.waiting)
        count = f" · {waiting}" if waiting else f" · {failed} failed" if failed else ""
        self.queue.setText(f" {'Paused' if backlog.paused else 'In progress'}{count}")
        self.bar.setVisible(bool(waiting))

    @cached_property
    def meetings(self) -> "MeetingList":
        """Built once the library has been read, which is after the window is up."""
        from ui.library.meeting_list import MeetingList

        meetings = MeetingList(self._listing, self.picker)
        self._middle.addWidget(meetings)
        self.setTabOrder(self.picker.new, meetings)
        meetings.chosen.connect(lambda entry: self.open_wanted.emit(entry.packet))
        meetings.delete_wanted.connect(self.delete_wanted)
        return meetings
