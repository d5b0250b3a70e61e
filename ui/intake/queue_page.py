"""The running job with its lines as they are heard, and what waits, failed or is ready."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.control import Progress
from core.jobs.job import Job, Outcome
from core.jobs.queue import Entry
from core.transcript import Segment, clock
from ui.intake.runner import QueueRunner, name_of
from ui.style.icons import icon
from ui.widgets.basics import across, action, button, down, frame, label
from ui.widgets.row import Chip, Row, under_heading
from ui.widgets.row_list import RowList
from ui.wording import STAGES, about


class QueuePage(QWidget):
    open_wanted = Signal(object)  # a packet's path
    retry_wanted = Signal(object)  # an Entry

    def __init__(self, runner: QueueRunner) -> None:
        super().__init__()
        self._runner = runner
        self._heard: list[Segment] = []
        self._ready: list[tuple[Job, Outcome]] = []
        self._name, self.stage = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self._left = label("", "muted")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.pause = button("Pause", self._toggle_pause, symbol="pause")
        self.cancel = button("Cancel", self._cancel, symbol="close")
        head = across(self._name, self.pause, self.cancel, grow=self._name)
        foot = across(self.stage, self._left, grow=self.stage)
        self._card = frame(down(head, self.bar, foot, gap=12, margins=18), "card")
        self.lines = RowList("Lines heard so far", inset=16, padding=4)
        self.jobs = RowList("Queue", inset=8, size=13)
        self.jobs.empty.say("queue", "Nothing is waiting")
        self.jobs.chosen.connect(self._choose)
        self.jobs.selectionModel().selectionChanged.connect(self._offer)
        self._retry = button("Try again", lambda: self._retry_entry(self.jobs.current_key))
        self._remove = button("Remove", self._remove_current)
        action(self.jobs, "Remove", self._remove_current, "Del", local=True)
        buttons = across(self._retry, self._remove, None, margins=12)
        side = frame(down(12, self.jobs, buttons, gap=0), "side")
        side.setFixedWidth(340)
        top = down(label("In progress", "title"), self._card, gap=16, margins=(28, 24, 28, 0))
        main = down(top, self.lines, grow=self.lines)
        self.setLayout(across(main, side, gap=0, grow=main))
        runner.changed.connect(self._refresh)
        runner.started.connect(self._begin)
        runner.progressed.connect(self._advance)
        runner.finished.connect(self._add_ready)
        self._begin()
        self._refresh()

    def _begin(self) -> None:
        self._heard = []
        self.lines.show_rows([])
        self.bar.setValue(0)
        self.stage.setText("Starting")
        self._left.setText("")

    def _advance(self, step: Progress, fraction: float, seconds_left: float) -> None:
        self.bar.setValue(max(self.bar.value(), round(fraction * 1000)))
        if not self._runner.backlog.paused:
            detail = step.detail if step.stage in ("download", "waiting") else ""
            self.stage.setText(": ".join(filter(None, (STAGES[step.stage], detail))))
            self._left.setText(f"{self.bar.value() // 10}% · {about(seconds_left)} left")
        if step.lines:
            bar = self.lines.verticalScrollBar()
            following = bar.value() >= bar.maximum() - 40
            self._heard += step.lines
            self.lines.show_lazily(len(self._heard), self._line)
            if following:
                self.lines.reveal(len(self._heard) - 1)

    def _line(self, number: int) -> Row:
        line = self._heard[number]
        return Row(line.text, gutter=clock(line.start_ms or 0))

    def _refresh(self) -> None:
        waiting, paused = self._runner.waiting, self._runner.backlog.paused
        self._card.setVisible(bool(waiting))
        if waiting:
            self._name.setText(name_of(waiting[0].job))
            self.lines.empty.say("sound", "Working on it", "A recording's lines appear here.")
        else:
            self._begin()
            self.lines.empty.say("passed", "Nothing is running", "Drop a file to start.")
        self.pause.setText(" Resume" if paused else " Pause")
        self.pause.setIcon(icon("play" if paused else "pause"))
        if paused:
            self.stage.setText("Paused")
        failed = [
            Row(name_of(e.job), e, quote=e.fault, symbol="warning", symbol_tone="danger")
            for e in self._runner.backlog.entries
            if e.fault
        ]
        later = [Row(name_of(entry.job), entry, symbol="queue") for entry in waiting[1:]]
        ready = [_ready_row(job, outcome) for job, outcome in reversed(self._ready)]
        selected = self.jobs.current_key
        self.jobs.show_rows(
            [
                *under_heading("Could not be done", failed),
                *under_heading("Up next", later),
                *under_heading("Ready", ready),
            ]
        )
        if not self.jobs.select_key(lambda key: key == selected):  # or Remove would meet another
            self.jobs.clearSelection()
        self._offer()

    def _add_ready(self, entry: Entry, outcome: Outcome) -> None:
        self._ready.append((entry.job, outcome))
        self._refresh()

    def _offer(self) -> None:
        key = self.jobs.current_key
        self._remove.setVisible(isinstance(key, Entry))
        self._retry.setVisible(isinstance(key, Entry) and key.fault is not None)

    def _choose(self, key: object) -> None:
        if isinstance(key, Path):
            self.open_wanted.emit(key)

    def _retry_entry(self, key: object) -> None:
        if isinstance(key, Entry):
            self.retry_wanted.emit(key)

    def _remove_current(self) -> None:
        if isinstance(key := self.jobs.current_key, Entry):
            self._runner.remove(key)

    def _toggle_pause(self) -> None:
        paused = self._runner.backlog.paused
        if paused:
            self.stage.setText("Going on")
        self._runner.set_paused(not paused)

    def _cancel(self) -> None:
        if waiting := self._runner.waiting:
            self._runner.remove(waiting[0])


def _ready_row(job: Job, outcome: Outcome) -> Row:
    passed = outcome.review.passed
    verdict = Chip("Passed its review") if passed else Chip("Failed its review", "danger")
    return Row(
        name_of(job), outcome.packet, below=(verdict,), symbol="passed", symbol_tone="accent"
    )
