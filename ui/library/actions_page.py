"""Open action items across meetings, by owner or by date."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from core.corrections.edits import TickItem
from core.library.types import OpenAction
from core.packet.markup import counted
from ui.library.listing import Listing
from ui.library.results import ResultsPage, meeting_name
from ui.meeting.open_meeting import OpenMeeting
from ui.widgets.basics import action, choice, field
from ui.widgets.row import Chip, Row
from ui.wording import due_text


def _owner(item: OpenAction) -> str:
    return item.owner or "No owner"


def _period(item: OpenAction) -> str:
    if item.due_on is None:
        return "No date"
    days = (item.due_on - dt.date.today()).days
    return "Overdue" if days < 0 else "In the next seven days" if days <= 7 else "Later"


class ActionsPage(ResultsPage):
    def __init__(self, listing: Listing, meeting: OpenMeeting) -> None:
        super().__init__(listing, "Open actions")
        self._meeting = meeting
        self.owner = field("Owner", "Whose?")
        self.order = choice("Order", [("By owner", False), ("By due date", True)])
        for control in (self.owner, self.order):
            control.setFixedWidth(150)
        self.hold([self.owner, self.order])
        advice = "Action items from every meeting gather here until they are ticked off."
        self.list.empty.say("ticked", "Nothing is open", advice)
        self.owner.textChanged.connect(self.fill)
        self.order.currentIndexChanged.connect(self.fill)
        self.list.ticked.connect(self._tick)
        action(self.list, "Done", lambda: self._tick(self.list.current_key), "D", local=True)

    def fill(self) -> None:
        library, scope = self.listing.library, self.listing.scope
        owner, by_date = self.owner.text(), self.order.currentData()

        def work() -> list[OpenAction]:
            found = library.open_actions(scope, owner=owner)
            return sorted(found, key=lambda each: each.due_on or dt.date.max) if by_date else found

        show = partial(self._show, _period if by_date else _owner)
        self.listing.services.lookups.submit(self, work, show, latest="actions")

    def _show(self, group: Callable[[OpenAction], str], items: list[OpenAction]) -> None:
        def row(number: int) -> Row:
            item = items[number]
            is_first = not number or group(items[number - 1]).casefold() != group(item).casefold()
            chips = [] if group is _owner else [Chip(_owner(item), "text", "person")]
            if item.due:
                late = _period(item) == "Overdue"
                due = due_text(item.due, item.due_on)
                chips.append(Chip(due, "danger" if late else "text", "calendar"))
            chips.append(Chip(meeting_name(item.meeting), symbol="file"))
            heading = group(item) if is_first else ""
            return Row(item.text, item, heading, below=tuple(chips), symbol="box", weight=500)

        self.status.setText(f"{counted(len(items), 'open action')} in {self.place}")
        self.list.show_lazily(len(items), row)

    def _tick(self, key: object) -> None:
        if isinstance(key, OpenAction):
            tick = partial(self._meeting.apply_elsewhere, key.meeting.packet)
            tick(TickItem(key.item_id))
            undo = partial(tick, TickItem(key.item_id, done=False))
            self.listing.services.toast.say("Ticked off.", ("Undo", undo))
