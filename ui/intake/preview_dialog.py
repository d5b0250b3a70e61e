"""What each dropped file is, what will run, how long it will take and what it must download."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame

from core.engines import ModelPlan, Shelf
from core.errors import MinutebookError
from core.jobs.job import Job
from core.jobs.queue import expected_for, packet_to_redo
from core.options import Options
from core.packet.markup import counted
from core.sources.source import Source
from ui.intake.options_form import OptionsForm
from ui.intake.pasted import forget_pasted
from ui.services import Services
from ui.style.icons import icon
from ui.style.theme import colours
from ui.widgets.basics import (
    accept_as_copy,
    across,
    button,
    down,
    frame,
    label,
    scrolling,
    set_look,
    tip,
)
from ui.widgets.dialogs import Dialog
from ui.wording import about, download_terms

CARDS_AT_ONCE = 6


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


class PreviewDialog(Dialog):
    agreed = Signal(list, bool)  # the jobs, and whether they may download what was shown
    dropped = Signal(object)  # more, as QMimeData

    def __init__(self, services: Services, options: Options, output_dir: Path) -> None:
        super().__init__(services.toast, "Make minutes", "Start", 680)
        self._services, self._output_dir = services, output_dir
        self._unseen: list[Source] = []
        self.cards: list[SourceCard] = []
        self._list = down(None, margins=(0, 0, 2, 0))
        self._area = area = scrolling(self._list)
        self.form = OptionsForm(options)
        self.terms, self._remarks = label(wrap=True), label("", "small", wrap=True)
        title = label("This needs a download. Afterwards it works offline.", "strong")
        self._consent = frame(down(title, self.terms, gap=4, margins=12), "offer")
        self._total = label("", "muted")
        self.hold(area, self.form, self._remarks, self._consent, grow=area, aside=(self._total,))
        self.setAcceptDrops(True)
        self._settling = QTimer(self, singleShot=True, interval=250)
        self._settling.timeout.connect(self._look_again)
        self._adding = QTimer(self, singleShot=True, interval=0)
        self._adding.timeout.connect(self._add_some)
        self.form.changed.connect(self._unsettle)
        self.accepted.connect(self._start)
        self.rejected.connect(self._give_up)
        self._sum_up()
        self.confirm.setFocus()

    def add(self, sources: Sequence[Source]) -> None:
        known = {*self._unseen, *(card.source for card in self.cards)}
        self._unseen += [source for source in sources if source not in known]
        self._add_some()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self.dropped.emit(event.mimeData())

    def _add_some(self) -> None:
        some, self._unseen = self._unseen[:CARDS_AT_ONCE], self._unseen[CARDS_AT_ONCE:]
        for source in some:
            self._insert(len(self.cards), source)
        if self._unseen:
            self._adding.start()
        self._sum_up()

    def _insert(self, place: int, source: Source) -> None:
        card = SourceCard(source)
        card.replaced.connect(partial(self._replace, card))
        self.cards.insert(place, card)
        self._list.insertWidget(place, card)
        self._look_at(card)

    def _replace(self, card: SourceCard, sources: list[Source]) -> None:
        place = self.cards.index(card)
        self.cards.remove(card)
        card.hide()
        card.deleteLater()
        self._forget(card.source)
        for source in reversed(sources):
            self._insert(place, source)
        self._sum_up()
        if not self.cards:
            self.reject()

    def _unsettle(self) -> None:
        self._settling.start()
        self._sum_up()

    def _look_again(self) -> None:
        self.complain("")
        for card in self.cards:
            self._look_at(card)
        self._sum_up()

    def _look_at(self, card: SourceCard) -> None:
        card.pending = True
        try:
            job = Job(card.source, str(self._output_dir), self.form.options())
        except MinutebookError as error:
            self.complain(str(error))
            return
        work = partial(glance, job, self._services.shelf)
        done, failed = (partial(self._show, show) for show in (card.show_glance, card.show_fault))
        self._services.chores.submit(card, work, done, failed, latest="glance")

    def _show(self, show: Callable[..., None], result: object) -> None:
        show(result)
        self._sum_up()

    def _sum_up(self) -> None:
        seen = [card.glance for card in self.cards if card.glance]
        busy = self._settling.isActive() or self._unseen or any(c.pending for c in self.cards)
        downloads = [download for each in seen for download in each.plan.downloads]
        remarks = dict.fromkeys(remark for each in seen for remark in each.plan.remarks)
        self._remarks.setText(" ".join(remarks))
        self._remarks.setVisible(bool(remarks))
        self.terms.setText(download_terms(downloads))
        self._consent.setVisible(bool(downloads))
        self.confirm.setText("Download and start" if downloads else "Start")
        # Nobody can agree to a download that is not yet on the screen.
        self.confirm.setEnabled(bool(seen) and not busy and not self.fault.text())
        total = f"{counted(len(seen), 'meeting')}, {about(sum(each.seconds for each in seen))}"
        if faulty := sum(not (card.glance or card.pending) for card in self.cards):
            total += f"; {counted(faulty, 'file')} left out"
        self._total.setText(total if seen else "")
        wanted = self._list.totalHeightForWidth(self.width() - 60) if len(self.cards) < 5 else 999
        self._area.setMinimumHeight(max(90, min(wanted, self.screen().size().height() // 4)))

    def _start(self) -> None:
        seen = [card.glance for card in self.cards if card.glance]
        for card in self.cards:
            if not card.glance:
                self._forget(card.source)
        self.agreed.emit([each.job for each in seen], any(each.plan.downloads for each in seen))

    def _give_up(self) -> None:
        for card in self.cards:
            self._forget(card.source)

    def _forget(self, source: Source) -> None:
        self._services.edits.submit(self._services, partial(forget_pasted, source))
