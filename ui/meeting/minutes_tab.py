"""The minutes as a working desk: check each item against its line, and put it right."""

from functools import partial

from PySide6.QtCore import QPoint

from core.corrections import edits
from core.findings import DECISION, Item, Sentence, Topic
from core.packet.markup import shorten
from ui.meeting.item_dialogs import ItemDialog, rename_topic
from ui.meeting.minutes_rows import minutes_rows
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.tab import Tab
from ui.widgets.basics import across, action, action_button, down, frame, literal, popup
from ui.widgets.row import Row
from ui.widgets.row_list import RowList

MOST_LINES = 12  # in a row's menu


class MinutesTab(Tab):
    title = "Minutes"
    beside = "lines"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self._rows: list[Row] = []
        self.list = RowList("Minutes", inset=16)
        self.setFocusProxy(self.list)
        self._accept = action(self, "Accept", self._accept_item, "A", local=True)
        self._reject = action(self, "Reject", self._reject_item, "X", "Del", local=True)
        self._edit = action(self, "Edit", self._edit_current, "E", "F2", local=True)
        self._done = action(
            self, "Done", lambda: self._tick(self.list.current_key), "D", local=True
        )
        self._review = action(self, "Review", self.review_next, "R", local=True)
        self._commands = (self._accept, self._reject, self._edit, self._done)
        self.review = action_button(self._review)
        buttons = map(action_button, self._commands)
        bar = across(*buttons, None, self.review, gap=4, margins=(20, 6, 14, 6))
        self.setLayout(down(self.list, frame(bar, "bottom"), gap=0))
        self.list.chosen.connect(lambda key: self._show_source(key, play=True))
        self.list.reached.connect(lambda key: self._show_source(key, play=False))
        self.list.opened.connect(self._edit_current)
        self.list.ticked.connect(self._tick)
        self.list.menu_wanted.connect(self._show_menu)
        self.list.selectionModel().selectionChanged.connect(self._offer)

    def start_over(self) -> None:
        self._rows = []
        self.list.rewind()

    def select(self, item_id: object) -> None:
        self.list.select_key(lambda key: _id_of(key) == item_id)

    def fill(self) -> None:
        selected, before = _id_of(self.list.current_key), {_id_of(row.key) for row in self._rows}
        self._rows = minutes_rows(self.meeting.sheet)
        self.list.show_rows(self._rows)
        new = {_id_of(row.key) for row in self._rows} - before
        if wanted := (new.pop() if before and len(new) == 1 else selected):
            self.select(wanted)
        unsure = len(self._unsure())
        self._review.setText(f"{unsure:,} to review")
        self._review.setEnabled(bool(unsure))
        self._offer()

    def review_next(self) -> None:
        if unsure := self._unsure():
            here = -1 if self.list.current is None else self.list.current
            self._go_to(next((number for number in unsure if number > here), unsure[0]), play=True)
            self.list.setFocus()

    def _unsure(self) -> list[int]:
        return [number for number, row in enumerate(self._rows) if row.symbol == "warning"]

    def _go_to(self, number: int, *, play: bool) -> None:
        self.list.select(number, centre=play)
        self._show_source(self._rows[number].key, play=play)

    def _show_source(self, key: object, *, play: bool) -> None:
        if isinstance(key, Topic):
            self.meeting.show_line(key.segment_ids[0], play=play)
        elif isinstance(key, Item | Sentence) and key.citations:
            self.meeting.show_line(key.citations[0].segment_id, key.citations[0].quote, play=play)

    def _offer(self) -> None:
        key = self.list.current_key
        item = key if isinstance(key, Item) else None
        rejected = item in self.meeting.sheet.rejected
        self._accept.setText("Restore" if rejected else "Accept")
        self._accept.setEnabled(item is not None and (rejected or not item.confirmed))
        self._reject.setEnabled(item is not None and not rejected)
        self._edit.setEnabled(isinstance(key, Item | Topic))
        self._done.setEnabled(item is not None and not rejected and item.kind != DECISION)

    def _accept_item(self) -> None:
        if isinstance(item := self.list.current_key, Item):
            self.meeting.apply(edits.AcceptItem(item.id))
            if item not in self.meeting.sheet.rejected:
                self._move_on()

    def _reject_item(self) -> None:
        if isinstance(item := self.list.current_key, Item):
            self.meeting.apply(edits.RejectItem(item.id))
            self._move_on()

    def _move_on(self) -> None:
        """At once, so that a quick second key meets the next item and not this one."""
        here, unsure = self.list.current or 0, self._unsure()
        if here not in unsure:
            self._go_to(min(here + 1, len(self._rows) - 1), play=False)
        elif len(unsure) > 1:
            self.review_next()
        else:
            self.list.selectionModel().clearSelection()
            self.meeting.services.toast.say("That was the last uncertain item.")

    def _tick(self, key: object) -> None:
        if isinstance(key, Item):
            self.meeting.apply(edits.TickItem(key.id, not key.done))

    def _edit_current(self) -> None:
        key = self.list.current_key
        if isinstance(key, Item):
            ItemDialog(self, self.meeting, key).open()
        elif isinstance(key, Topic):
            rename_topic(self, self.meeting, key)

    def _show_menu(self, spot: QPoint) -> None:
        menu = popup(self)
        menu.addActions(self._commands)
        menu.addSeparator()
        key, sheet = self.list.current_key, self.meeting.sheet
        cited = list(key.citations) if isinstance(key, Item | Sentence) else []
        cited += [key.answer] if isinstance(key, Item) and key.answer else []
        for each in cited[:MOST_LINES]:
            words = f"{sheet.time_of(each.segment_id)}  {literal(shorten(each.quote, 50))}"
            menu.addAction(words, partial(self.meeting.show_line, each.segment_id, each.quote))
        menu.popup(spot)


def _id_of(key: object) -> str | None:
    return key.id if isinstance(key, Item | Topic) else None
