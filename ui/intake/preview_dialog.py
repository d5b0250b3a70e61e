"""The dropped files, the choices for their run and the consent to what it must download."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from core.errors import MinutebookError
from core.jobs.job import Job
from core.options import Options
from core.packet.markup import counted
from core.sources.source import Source
from ui.intake.options_form import OptionsForm
from ui.intake.source_card import SourceCard, glance
from ui.services import Services
from ui.widgets.basics import (
    Scrolling,
    accept_as_copy,
    down,
    frame,
    label,
)
from ui.widgets.dialogs import Dialog
from ui.wording import about, download_terms

CARDS_AT_ONCE = 6


class PreviewDialog(Dialog):
    agreed = Signal(list, bool)  # the jobs, and whether they may download what was shown
    dropped = Signal(object)  # more, as QMimeData
    left_out = Signal(object)  # a Source that will not run

    def __init__(self, services: Services, options: Options, output_dir: Path) -> None:
        super().__init__(services.toast, "Make minutes", "Start", 680)
        self._services, self._output_dir = services, output_dir
        self._unseen: list[Source] = []
        self.cards: list[SourceCard] = []
        self._list = down(None, margins=(0, 0, 2, 0))
        cards = Scrolling(self._list, share=0.3)
        self.form = OptionsForm(options)
        self.terms, self._remarks = label(wrap=True), label("", "small", wrap=True)
        title = label("This needs a download. Afterwards it works offline.", "strong")
        self._consent = frame(down(title, self.terms, gap=4, margins=12), "offer")
        self._total = label("", "muted")
        parts = (cards, Scrolling(down(self.form)), self._remarks, self._consent)
        self.hold(*parts, grow=cards, aside=(self._total,))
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
        self.left_out.emit(card.source)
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
        plans = [each.plan for each in seen]  # they differ only in whether they listen
        remarks = max(plans, key=lambda plan: plan.speech is not None).remarks if plans else ()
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

    def _start(self) -> None:
        seen = [card.glance for card in self.cards if card.glance]
        for card in self.cards:
            if not card.glance:
                self.left_out.emit(card.source)
        self.agreed.emit([each.job for each in seen], any(each.plan.downloads for each in seen))

    def _give_up(self) -> None:
        for card in self.cards:
            self.left_out.emit(card.source)
