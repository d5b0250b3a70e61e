"""Queues what arrives in the inbox, while the setting is on."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from core.jobs.job import Job
from ui.intake.runner import QueueRunner
from ui.services import Services

if TYPE_CHECKING:
    from core.inbox import Arrival, Inbox

LOOK_MS = 2000


class InboxWatcher(QObject):
    """It never agrees to a download: such a job waits in the queue for the user."""

    def __init__(self, services: Services, runner: QueueRunner) -> None:
        super().__init__(services)
        self._services, self._runner = services, runner
        self._inbox: Inbox | None = None
        self._fault: str | None = None
        self._timer = QTimer(self, singleShot=True, interval=LOOK_MS)
        self._timer.timeout.connect(self._look)
        services.settings_changed.connect(self._follow_settings)
        self._follow_settings()

    def _follow_settings(self) -> None:
        settings = self._services.settings
        if not settings.watch_inbox:
            self._inbox = None
        elif not (self._inbox and self._inbox.folder == settings.inbox_folder):
            from core.inbox import SETTLE_SECONDS, Inbox

            self._inbox = Inbox(settings.inbox_folder, SETTLE_SECONDS)
            self._timer.start()

    def _look(self) -> None:
        if inbox := self._inbox:
            self._services.watching.submit(
                self, inbox.look, partial(self._queue, inbox), self._warn
            )

    def _queue(self, inbox: "Inbox", arrivals: "list[Arrival]") -> None:
        settings = self._services.settings
        if arrivals and inbox is self._inbox:
            library = str(settings.library_folder)
            jobs = [Job(arrival.source, library, settings.options) for arrival in arrivals]
            self._runner.add(jobs, None, allow_download=False)
            for arrival in arrivals:  # after the queue has stored them, which uses the same lane
                self._services.edits.submit(self, partial(inbox.mark_taken, arrival))
        self._fault = None
        self._timer.start()

    def _warn(self, fault: str) -> None:
        if fault != self._fault:
            self._services.toast.warn(fault)
        self._fault = fault
        self._timer.start()
