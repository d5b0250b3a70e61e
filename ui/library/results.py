"""What the pages that look across meetings have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.library.types import Entry, Hit, OpenAction
from core.packet.outline import moment
from ui.library.listing import Listing
from ui.widgets.basics import Part, across, down, frame, label
from ui.widgets.row import Chip, Mark, Row
from ui.widgets.row_list import RowList
from ui.wording import short_day


class ResultsPage(QWidget):
    line_wanted = Signal(object, str, str)  # a packet's path, a segment's id, perhaps an item's

    def __init__(self, listing: Listing, title: str) -> None:
        super().__init__()
        self.listing = listing
        self._title, self.status = label(title, "title"), label("", "muted", wrap=True)
        self.list = RowList(title, inset=16)
        self.list.chosen.connect(self._open)
        self.setFocusProxy(self.list)
        listing.changed.connect(lambda: self.fill() if self.isVisible() else None)

    def hold(self, beside: Sequence[Part] = (), under: Sequence[Part] = ()) -> None:
        title = across(self._title, None, *beside)
        head = down(title, *under, self.status, gap=10, margins=(28, 22, 28, 14))
        self.setLayout(down(frame(head, "top"), self.list, gap=0, grow=self.list))

    @property
    def place(self) -> str:
        return self.listing.collection or "all meetings"

    def fill(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.fill()

    def _open(self, key: object) -> None:
        if isinstance(key, Hit):
            self.line_wanted.emit(key.meeting.packet, key.line.segment_id, "")
        elif isinstance(key, OpenAction):
            self.line_wanted.emit(key.meeting.packet, key.segment_id, key.item_id)


def meeting_name(entry: Entry) -> str:
    return f"{entry.title} · {short_day(entry.date)}" if entry.date else entry.title


def hit_row(hit: Hit, heading: str = "") -> Row:
    line = hit.line
    return Row(
        line.text,
        hit,
        heading=heading,
        above=(Chip(line.speaker, strong=True),) if line.speaker else (),
        gutter=moment(line.segment_id, line.start_ms),
        marks=tuple(Mark(start, end, "match") for start, end in line.matches),
    )
