"""The library at the left: its meetings by date, and the ways into all of them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QProgressBar

from core.library.types import Entry
from ui.library.collections import CollectionPicker
from ui.library.listing import Listing
from ui.style.icons import icon
from ui.widgets.basics import across, action, button, down, field, literal, popup, set_look
from ui.widgets.row import Chip, Row
from ui.widgets.row_list import RowList
from ui.wording import short_day


class Sidebar(QFrame):
    open_wanted = Signal(object)  # a packet's path
    delete_wanted = Signal(object, str)  # its path and title

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        set_look(self, "sidebar")
        self.setFixedWidth(256)
        self._listing = listing
        self._shown: list[Entry] = []
        self._marked: Path | None = None
        self.new = button("New minutes", None, symbol="plus")
        self.search = field("Search", "Search all that was said")
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.ask = button("Ask a question", None, "nav", "ask")
        self.open_actions = button("Open actions", None, "nav", "ticked")
        self.picker = CollectionPicker(listing)
        self.meetings = RowList("Meetings", inset=10, size=13, padding=6)
        self.meetings.empty.say("file", "No meetings yet", "They will be listed here by date.")
        self.meetings.empty.hide()  # until the library has been read
        self.queue = button("In progress", None, "nav", "queue")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.settings = button("Settings", None, "nav", "settings")
        for way in (self.ask, self.open_actions, self.queue):
            way.setCheckable(True)
        ways = (self.new, 6, self.search, 6, self.ask, self.open_actions, 8, self.picker)
        head = down(*ways, gap=2, margins=(10, 14, 10, 0))
        bar = across(self.bar, margins=(10, 0, 10, 0))
        foot = down(self.queue, bar, self.settings, gap=2, margins=10)
        self.setLayout(down(head, self.meetings, foot, gap=0))
        self._delete = action(
            self.meetings, "Move to the trash…", self._offer_delete, "Del", local=True
        )
        self.meetings.chosen.connect(lambda entry: self.open_wanted.emit(entry.packet))
        self.meetings.menu_wanted.connect(self._show_menu)
        listing.changed.connect(self._fill)

    def mark(self, path: Path | None) -> None:
        """Selects the meeting that is being shown."""
        self._marked = path
        number = next((n for n, each in enumerate(self._shown) if each.packet == path), None)
        if number is None:
            self.meetings.clearSelection()
        elif number != self.meetings.current:
            self.meetings.select(number)

    def _fill(self) -> None:
        chosen = self._listing.collection
        self._shown = [each for each in self._listing.entries if chosen in (None, each.collection)]
        self.meetings.show_lazily(len(self._shown), partial(self._row, self._shown))
        self.mark(self._marked)

    def _row(self, entries: list[Entry], number: int) -> Row:
        entry = entries[number]
        is_first = number == 0 or _month(entries[number - 1]) != _month(entry)
        if entry.problem:
            chips = [Chip("Cannot be read", "danger", "warning")]
        else:
            chips = [Chip(short_day(entry.date) if entry.date else "No date")]
        if entry.collection and not self._listing.collection:
            chips.append(Chip(entry.collection, "accent"))
        return Row(
            entry.title[:90],
            entry,
            heading=_month(entry) if is_first else "",
            below=tuple(chips),
            weight=500,
            tooltip=entry.problem or "",
        )

    def _offer_delete(self) -> None:
        if isinstance(entry := self.meetings.current_key, Entry):
            self.delete_wanted.emit(entry.packet, entry.title)

    def _show_menu(self, spot: QPoint) -> None:
        entry, menu = self.meetings.current_key, popup(self)
        assert isinstance(entry, Entry)
        moves = menu.addMenu("Collection")
        for name in (None, *(each.name for each in self._listing.collections)):
            move = moves.addAction(literal(name or "None"), partial(self._assign, entry, name))
            move.setCheckable(True)
            move.setChecked(name == entry.collection)
        moves.addAction("New collection…", lambda: self.picker.edit(None, entry.packet))
        menu.addAction(self._delete)
        menu.popup(spot)

    def _assign(self, entry: Entry, name: str | None) -> None:
        self._listing.change(lambda library: library.collections.assign(entry.packet, name))


def _month(entry: Entry) -> str:
    return f"{entry.day:%B %Y}" if entry.date or entry.made_on else "Undated"
