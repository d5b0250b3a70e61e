"""Work that outlives the call that started it."""

import threading
from collections.abc import Callable
from contextlib import suppress

from core.control import Control
from core.errors import InputError, MinutebookError
from core.tracks.records import Activity, Status


class Background:
    """Runs `work` on a thread. Its ending goes into `activity`, which `save` then stores."""

    def __init__(
        self,
        activity: Activity,
        work: Callable[[Control], None],
        save: Callable[[], None] = lambda: None,
        done: Status = "complete",
        control: Control | None = None,
    ) -> None:
        self.activity, self._save, self._control = activity, save, control or Control()
        save()
        self.thread = threading.Thread(target=self._run, args=(work, done), daemon=True)
        self.thread.start()

    def stop(self, status: Status) -> None:
        if self.activity.is_active:
            self._end(status)
        self._control.cancel()

    def _run(self, work: Callable[[Control], None], done: Status) -> None:
        status: Status = "error"
        reason: str | None = "Minutebook hit a fault of its own. Please report it, with its log."
        try:
            work(self._control)
            status, reason = done, None
        except MinutebookError as error:
            reason = str(error)
        finally:
            self._end(status, reason)

    def _end(self, status: Status, reason: str | None = None) -> None:
        self.activity.end(status, reason)
        with suppress(MinutebookError):  # unsaved, it reads as interrupted after a restart
            self._save()


def require_room(busy: list[Background], limit: int, what: str) -> None:
    if sum(each.activity.is_active for each in busy) >= limit:
        raise InputError(f"{limit} {what} are running. Wait for one to end, or call session_stop.")
