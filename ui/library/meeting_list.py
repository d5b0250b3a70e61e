"""The meetings of the chosen collection, newest first, by month."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal

from core.library.types import Entry
from ui.library.collections import CollectionPicker
from ui.library.listing import Listing
from ui.widgets.basics import action, popup
from ui.widgets.row import Chip, Row
from ui.widgets.row_list import RowList
from ui.wording import short_day


class MeetingList(RowList):
    delete_wanted = Signal(object, str)  # a packet's path and title

    def __init__(self, listing: Listing, picker: CollectionPicker) -> None:
        super().__init__("Meetings", inset=10, size=13, padding=6)
        self._listing, self._picker = listing, picker
        self._shown: list[Entry] = []
        self._marked: Path | None = None
        self._delete = action(self, "Move to the trash…", self._offer_delete, "Del", local=True)
        self.menu_wanted.connect(self._show_menu)

    def mark(self, path: Path | None) -> None:
        """Selects the meeting that is being shown."""
        self._marked = path
        number = next((n for n, each in enumerate(self._shown) if each.packet == path), None)
        if number is None:
            self.clearSelection()
        elif number != self.current:
            self.select(number)

    def fill(self) -> None:
        chosen = self._listing.collection
        self._shown = [each for each in self._listing.entries if chosen in (None, each.collection)]
        joining = "Drop a file, or right-click one under All meetings to move it here."
        advice = joining if chosen else "They will be listed here by date."
        self.empty.say("file", "No meetings yet", advice)
        self.show_lazily(len(self._shown), partial(self._row, self._shown))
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
        if isinstance(entry := self.current_key, Entry):
            self.delete_wanted.emit(entry.packet, entry.title)

    def _show_menu(self, spot: QPoint) -> None:
        entry, menu = self.current_key, popup(self)
        assert isinstance(entry, Entry)
        self._picker.offer_moves(menu.addMenu("Collection"), entry.packet)
        menu.addAction(self._delete)
        menu.popup(spot)


def _month(entry: Entry) -> str:
    return f"{entry.day:%B %Y}" if entry.date or entry.made_on else "Undated"
