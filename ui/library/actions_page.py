"""Open action items across meetings, by owner or by date."""

from functools import partial

from core.corrections.edits import TickItem
from core.library.agenda import OVERDUE, Headed, agenda, headed, owner_of, period_of
from core.library.types import OpenAction
from core.packet.markup import counted
from ui.library.listing import Listing
from ui.library.results import ResultsPage, meeting_name
from ui.meeting.open_meeting import OpenMeeting
from ui.send.documents import copy_document
from ui.widgets.basics import action, button, choice, fill_choice
from ui.widgets.row import Chip, Row
from ui.wording import due_text

EVERYONE = ("Everyone", None)


class ActionsPage(ResultsPage):
    def __init__(self, listing: Listing, meeting: OpenMeeting) -> None:
        super().__init__(listing, "Open actions")
        self._meeting = meeting
        self._found: list[OpenAction] = []
        self._shown: Headed = []
        self._ticked: list[OpenAction] = []
        self.owner = choice("Owner", [EVERYONE])
        self.order = choice("Order", [("By owner", False), ("By due date", True)])
        for control in (self.owner, self.order):
            control.setFixedWidth(160)
            control.activated.connect(self.list.rewind)
            control.activated.connect(self._show)
        self._copy = button("Copy the list", self._copy_list, symbol="send")
        self.hold([self.owner, self.order, self._copy])
        advice = "Action items from every meeting gather here until they are ticked off."
        self.list.empty.say("ticked", "Nothing is open", advice)
        self.list.ticked.connect(self._tick)
        action(self.list, "Done", lambda: self._tick(self.list.current_key), "D", local=True)
        action(self, "Undo", self._untick, "Ctrl+Z")

    def fill(self) -> None:
        work = partial(self.listing.library.open_actions, self.listing.scope)
        self.listing.services.lookups.submit(self, work, self._take, latest="actions")

    def _take(self, found: list[OpenAction]) -> None:
        self._found, chosen = found, self.owner.currentData()
        owners = {owner_of(each).casefold(): owner_of(each) for each in found}
        if chosen:  # someone with nothing left stays chosen
            owners.setdefault(chosen, self.owner.currentText())
        fill_choice(self.owner, [EVERYONE, *((name, key) for key, name in owners.items())], chosen)
        self._show()

    def _show(self) -> None:
        owner, by_date = self.owner.currentData(), self.order.currentData()
        theirs = [each for each in self._found if owner in (None, owner_of(each).casefold())]
        shown = self._shown = headed(theirs, by_date=by_date)
        self.status.setText(f"{counted(len(shown), 'open action')} in {self.place}")
        self._copy.setEnabled(bool(shown))
        self.list.show_lazily(len(shown), lambda n: _row(*shown[n], with_owner=by_date))

    def _tick(self, key: object) -> None:
        if isinstance(key, OpenAction):
            self._meeting.apply_elsewhere(key.meeting.packet, TickItem(key.item_id))
            self._ticked.append(key)
            self.listing.services.toast.say("Ticked off.", ("Undo", self._untick))
            self._found.remove(key)  # at once, so that a quick second key meets the next one
            self._show()

    def _untick(self) -> None:
        if self._ticked:
            last = self._ticked.pop()
            self._meeting.apply_elsewhere(last.meeting.packet, TickItem(last.item_id, done=False))
            self.listing.services.toast.hide()

    def _copy_list(self) -> None:
        copy_document(self.listing.services, partial(agenda, self._shown), rich=True)


def _row(heading: str, item: OpenAction, *, with_owner: bool) -> Row:
    chips = [Chip(owner_of(item), "text", "person")] if with_owner else []
    if item.due:
        due = due_text(item.due, item.due_on)
        chips.append(Chip(due, "danger" if period_of(item) == OVERDUE else "text", "calendar"))
    chips.append(Chip(meeting_name(item.meeting), symbol="file"))
    return Row(item.text, item, heading, below=tuple(chips), symbol="box", weight=500)
