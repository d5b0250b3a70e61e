"""A question to one meeting or to all. The answer cites its lines."""

from functools import partial

from core.ask.ask import Answer, ask
from core.control import Control
from core.library.types import Hit, Scope
from core.options import ModelOptions
from ui.library.listing import Listing
from ui.library.results import ResultsPage, hit_row, meeting_name
from ui.meeting.open_meeting import OpenMeeting
from ui.widgets.basics import across, button, choice, field, fill_choice
from ui.widgets.row import Row


class AskPage(ResultsPage):
    def __init__(self, listing: Listing, meeting: OpenMeeting) -> None:
        super().__init__(listing, "Ask a question")
        self._meeting = meeting
        self._control = Control()
        self.question = field("Question", "What did we decide about the price?", look="large")
        self.scope = choice("Where to look", [])
        self.scope.setFixedWidth(260)
        go = button("Ask", self._ask, "primary")
        go.setMinimumSize(72, 38)
        self.hold([self.scope], [across(self.question, go)])
        self.setFocusProxy(self.question)
        self.question.returnPressed.connect(self._ask)
        listing.services.closing.connect(lambda: self._control.cancel())
        self.forget()

    def forget(self) -> None:
        self.status.hide()
        self.list.show_rows([])
        advice = "The answer cites the lines that it rests on, or says that nothing was found."
        self.list.empty.say("ask", "Ask in your own words", advice)

    def fill(self) -> None:
        chosen = self.scope.currentData()
        scopes: list[tuple[str, object]] = [(f"In {self.place}", False)]
        if self._meeting.path:
            scopes.append((f"In {self._meeting.sheet.meeting.record.title}", True))
        fill_choice(self.scope, scopes, chosen)

    def keep_to_meeting(self, alone: bool) -> None:
        self.scope.setCurrentIndex(max(0, self.scope.findData(alone)))

    def _ask(self) -> None:
        services = self.listing.services
        self._control.cancel()
        self._control = Control()
        self.forget()
        self.list.empty.say("queue", "Looking…", "A running job may have to finish its step first.")
        scope = (
            Scope(meeting=self._meeting.path) if self.scope.currentData() else self.listing.scope
        )
        how = (services.engines, ModelOptions(services.settings.profile), self._control, scope)
        work = partial(ask, self.listing.library, self.question.text(), *how)
        failed = partial(self.list.empty.say, "warning", "No answer")
        services.thinking.submit(self, work, self._show, failed, latest="ask")

    def _show(self, answer: Answer) -> None:
        rows = []
        if answer.text:
            first = answer.citations[0]
            source = f"From {meeting_name(first.meeting)}"
            rows.append(Row(answer.text, first, heading="Answer", detail=source, weight=600))
            rows += map(hit_row, answer.citations)
        for passage in answer.passages:
            for number, line in enumerate(passage.lines):
                heading = "" if number else meeting_name(passage.meeting)
                rows.append(hit_row(Hit(passage.meeting, line), heading))
        self.status.setText(answer.remark or "")
        self.status.setVisible(bool(rows and answer.remark))
        self.list.empty.say(
            "ask", answer.remark or "", "Try the words that people would have used."
        )
        self.list.rewind()
        self.list.show_rows(rows)
