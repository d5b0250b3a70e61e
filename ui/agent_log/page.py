"""A session log: its context size, tools, largest results and errors, beside one message."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

from core.agent_logs.index import Log, Threads
from core.agent_logs.overview import Overview, open_message, overview
from core.agent_logs.reports import excerpt
from core.agent_logs.scan import broken_lines_warning, read_log
from core.control import Control
from ui.agent_log.chart import ContextChart
from ui.agent_log.message_pane import MessagePane
from ui.agent_log.rows import error_rows, result_rows, tool_rows
from ui.services import Services
from ui.widgets.basics import across, button, choice, down, frame, label
from ui.widgets.row_list import RowList

_SIDES = (("Main conversation", Threads.MAIN), ("Sub-agents", Threads.SIDECHAINS))


class LogPage(QWidget):
    minutes_wanted = Signal(object)  # a list of the log's path
    _progressed = Signal(int)  # from the thread that reads

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._lane, self._control = services.logs, Control()
        self._path = Path()
        self._log: Log | None = None
        self.title, self.facts = label("", "title"), label("", "muted", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.side = choice("Whose work", _SIDES)
        self.side.setFixedWidth(170)
        self._bar = QProgressBar(textVisible=False)
        self.chart, self.message = ContextChart(), MessagePane()
        self.tabs, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Views of the log")
        self.tools = self._add_list("Tools", "settings", "No tool was called")
        self.results = self._add_list("Largest results", "file", "No tool gave a result")
        self.errors = self._add_list("Errors", "passed", "Nothing failed")
        self._lay_out()
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.side.activated.connect(self._change_side)
        self.chart.chosen.connect(self._open_message)
        self._progressed.connect(self._bar.setValue)
        services.closing.connect(lambda: self._control.cancel())

    def _add_list(self, name: str, symbol: str, nothing: str) -> RowList:
        rows = RowList(name, inset=16)
        rows.empty.say(symbol, nothing)
        rows.chosen.connect(self._open_message)
        rows.reached.connect(self._open_message)
        self.tabs.addTab(name)
        self._stack.addWidget(rows)
        return rows

    def _lay_out(self) -> None:
        again = button("Read again", lambda: self.open(self._path), "quiet")
        minutes = button("Make minutes", lambda: self.minutes_wanted.emit([self._path]), "primary")
        first = across(self.title, again, self.side, minutes, grow=self.title)
        head = frame(down(first, self.facts, self._bar, margins=(28, 22, 28, 14)), "top")
        tabs = frame(across(self.tabs, None, margins=(28, 0, 20, 0)), "top")
        self._body = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._body.addWidget(frame(down(self.chart, tabs, 6, self._stack, gap=0, grow=self._stack)))
        self._body.addWidget(self.message)
        self._body.setSizes([640, 420])
        holder = frame(down(self._body))
        self.setLayout(down(head, holder, gap=0, grow=holder))

    def open(self, path: Path) -> None:
        self._control.cancel()
        control = self._control = Control(lambda at: self._progressed.emit(int(at.fraction * 100)))
        self._path, self._log = path, None
        self.title.setText(path.name)
        self.facts.setText("Reading the log…")
        self._bar.setValue(0)
        self._bar.show()
        self._body.hide()
        self.side.hide()

        def read() -> tuple[Log, Overview]:
            log = read_log(path, control)
            return log, overview(log)

        self._lane.submit(self, read, lambda found: self._show(*found), self._fail, latest="log")

    def _fail(self, fault: str) -> None:
        self._bar.hide()
        self.facts.setText(fault)

    def _change_side(self) -> None:
        if log := self._log:
            work = partial(overview, log, Threads(self.side.currentData()))
            self._lane.submit(self, work, partial(self._show, log), latest="log")

    def _show(self, log: Log, found: Overview) -> None:
        self._log, summary = log, found.summary
        is_main = found.threads is Threads.MAIN
        totals = summary.main if is_main else summary.sidechains
        facts = {
            "Prompts": totals.prompts,
            "Replies": totals.replies,
            "Tool calls": totals.tool_calls,
            "Output tokens": totals.output_tokens,
            "Peak context": totals.peak_context,
        }
        parts = [f"{name} {value:,}" for name, value in facts.items()]
        parts += [excerpt(", ".join(summary.models))]
        parts += [broken_lines_warning(log.broken_lines)] if log.broken_lines else []
        self.title.setText(excerpt(summary.title or self._path.name))
        self.facts.setText("  ·  ".join(filter(None, parts)))
        self.side.setCurrentIndex(not is_main)
        self.side.setVisible(len(log.threads) > 1)
        self.chart.show_points(found.points)
        self.tabs.setTabText(2, f"Errors · {found.error_count:,}" if found.errors else "Errors")
        for rows, make in (
            (self.tools, tool_rows),
            (self.results, result_rows),
            (self.errors, error_rows),
        ):
            rows.show_rows(make(found))
            rows.rewind()
        self.message.clear()
        self._bar.hide()
        self._body.show()

    def _open_message(self, number: object) -> None:
        if self._log and isinstance(number, int):
            work = partial(open_message, self._log, number)
            self._lane.submit(self, work, self.message.show_message, latest="message")
