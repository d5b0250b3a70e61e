"""Runs the stored queue, one job at a time, each in a QThread."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QThread, Signal, Slot

from core.control import Control, Progress, Stage
from core.engines import Engines
from core.errors import ApprovalRequired, Cancelled, MinutebookError
from core.home import home
from core.jobs.job import Job, Outcome
from core.jobs.queue import Backlog, Entry, StoredQueue, expected_for, run_queued
from ui.intake.pasted import forget_pasted, forget_unqueued
from ui.services import Services

UNEXPECTED = "Something unexpected went wrong. Try again; if it happens again, please report it."


class JobWorker(QThread):
    progressed = Signal(object)

    def __init__(self, entry: Entry, engines: Engines, allow_download: bool) -> None:
        super().__init__()
        self.entry, self._engines, self._allow_download = entry, engines, allow_download
        self.control = Control(self.progressed.emit)
        self.expected: dict[Stage, float] = {}
        self.outcome: Outcome | None = None
        self.fault: str | None = UNEXPECTED  # a bug goes on to the top-level hook

    def run(self) -> None:
        job = self.entry.job
        try:
            self.expected = expected_for(job, self._engines.shelf)
            self.outcome = run_queued(job, self._engines, self.control, self._allow_download)
            self.fault = None
        except Cancelled:
            self.fault = None
        except ApprovalRequired:
            self.fault = "This needs a model download. Choose Try again to see it and agree."
        except MinutebookError as error:
            self.fault = str(error)


class QueueRunner(QObject):
    changed = Signal()
    started = Signal()
    progressed = Signal(object, float, float)  # Progress, the fraction done, the seconds left
    finished = Signal(object, object)  # Entry, Outcome
    failed = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._store = StoredQueue(home() / "queue.json")
        self._consented: list[Job] = []  # never stored: a consent is for one run
        self._ended: set[str] = set()
        self._closed = False
        self.backlog = Backlog()
        self.in_a_row = 0  # jobs started since the queue was last empty
        self.worker: JobWorker | None = None

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.backlog.waiting if entry.id not in self._ended]

    def restore(self) -> None:
        self._change(lambda: forget_unqueued(self._store.load()))

    def add(self, jobs: Sequence[Job], collection: str | None, allow_download: bool) -> None:
        if not self.waiting:
            self.in_a_row = 0
        if allow_download:
            self._consented += jobs
        self._change(lambda: self._store.add(jobs, collection))

    def set_paused(self, paused: bool) -> None:
        if self.worker:
            (self.worker.control.pause if paused else self.worker.control.resume)()
        self._change(lambda: self._store.set_paused(paused))

    def remove(self, entry: Entry) -> None:
        """Cancels it, if it is running."""
        if self.worker and self.worker.entry.id == entry.id:
            self.worker.control.cancel()
        self._ended.add(entry.id)

        def drop() -> Backlog:
            backlog = self._store.remove(entry.id)
            forget_pasted(entry.job.source, backlog)
            return backlog

        self._change(drop)
        self.changed.emit()

    def close(self) -> None:
        """The running job keeps its entry, and goes on at the next start."""
        self._closed = True
        if self.worker:
            self.worker.control.cancel()
            self.worker.wait()

    def _change(self, change: Callable[[], Backlog]) -> None:
        self._services.edits.submit(self, change, self._take)

    def _take(self, backlog: Backlog) -> None:
        self.backlog = backlog
        if self.waiting and not (self.worker or backlog.paused or self._closed):
            entry = self.waiting[0]
            self.in_a_row += 1
            allowed = entry.job in self._consented
            self._consented = [job for job in self._consented if job != entry.job]
            self.worker = JobWorker(entry, self._services.engines, allowed)
            self.worker.progressed.connect(self._report)
            self.worker.finished.connect(self._end)
            self.worker.start()
            self.started.emit()
        self.changed.emit()

    @Slot(object)
    def _report(self, step: Progress) -> None:
        from core.jobs.pace import overall

        if self.worker and not self.worker.control.cancelled:
            self.progressed.emit(step, *overall(self.worker.expected, step))

    @Slot()
    def _end(self) -> None:
        worker, self.worker = self.worker, None
        if worker is None or self._closed:
            return
        worker.wait()
        entry, fault = worker.entry, worker.fault
        if fault and not worker.control.cancelled:
            self._ended.add(entry.id)
            self._change(lambda: self._store.fail(entry.id, fault))
            self.failed.emit(fault)
        else:
            self.remove(entry)
        if worker.outcome:
            self.finished.emit(entry, worker.outcome)


def name_of(job: Job) -> str:
    return Path(job.source.path).name
