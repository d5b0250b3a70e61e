"""One file of the preview: what it is, what will run and how long that will take."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.engines import ModelPlan, Shelf
from core.jobs.job import Job
from core.jobs.queue import expected_for, packet_to_redo
from core.sources.source import Source
from ui.style.icons import icon
from ui.style.theme import colours
from ui.widgets.basics import (
    across,
    button,
    down,
    label,
    set_look,
    tip,
)
from ui.wording import about


@dataclass(frozen=True)
class Glance:
    """A preview without its transcript, so that a large folder takes little memory."""

    job: Job
    description: str
    steps: str
    seconds: float
    plan: ModelPlan
    is_recording: bool = False
    warning: str | None = None


def glance(job: Job, shelf: Shelf) -> Glance:
    from core.sources.preview import preview

    if packet_to_redo(job):
        steps = "Find the items again. Your corrections are kept"
        plan = shelf.plan(job.options.models, speech=False)
        return Glance(job, "A packet", steps, sum(expected_for(job, shelf).values()), plan)
    seen = preview(job, shelf)
    facts = (seen.description, seen.steps, seen.total_seconds, seen.plan)
    return Glance(job, *facts, seen.contents.media is not None, seen.warning)


class SourceCard(QFrame):
    replaced = Signal(list)  # by these sources

    def __init__(self, source: Source) -> None:
        super().__init__()
        set_look(self, "card")
        self.source = source
        self.glance: Glance | None = None
        self.pending = True
        self._symbol, self._time = label(), label("", "muted")
        self._symbol.setPixmap(icon("file").pixmap(22, 22))
        name = label(Path(source.path).name, "strong", wrap=True)
        name.setToolTip(tip(source.path))
        self.description, self.remark = label("Looking…", wrap=True), label("", wrap=True)
        self._steps = label("", "small", wrap=True)
        self.remark.hide()
        leave = button("Leave out", lambda: self.replaced.emit([]), "icon", "close")
        words = down(across(name, self._time, grow=name), self.description, self._steps, gap=3)
        if source.transcript:
            alone, apart = [Source(source.path)], Source(source.transcript)
            self.afresh = button("Transcribe afresh", lambda: self.replaced.emit(alone))
            self.part = button("Part them", lambda: self.replaced.emit([*alone, apart]))
            own = source.transcript == source.path
            pair = "Uses its subtitles" if own else f"Paired with {Path(source.transcript).name}"
            pairing = label(pair, "muted", wrap=True)
            words.addSpacing(4)
            words.addLayout(across(pairing, self.part, self.afresh, grow=pairing))
            self.part.setHidden(own)
        words.addWidget(self.remark)
        parts = (down(self._symbol, None), words, down(leave, None))
        self.setLayout(across(*parts, gap=12, margins=(14, 12, 8, 12), grow=words))

    def show_glance(self, seen: Glance) -> None:
        self._settle(seen, seen.warning or "", "warning")
        symbol = icon("sound" if seen.is_recording else "file", colours().accent)
        self._symbol.setPixmap(symbol.pixmap(22, 22))

    def show_fault(self, fault: str) -> None:
        self._settle(None, fault, "danger")
        self._symbol.setPixmap(icon("warning", colours().danger).pixmap(22, 22))

    def _settle(self, seen: Glance | None, remark: str, look: str) -> None:
        self.glance, self.pending = seen, False
        self._time.setText(about(seen.seconds) if seen else "")
        set_look(self.remark, look)
        for line, text in (
            (self.description, seen.description if seen else ""),
            (self._steps, f"{seen.steps}." if seen else ""),
            (self.remark, remark),
        ):
            line.setText(text)
            line.setVisible(bool(text))
