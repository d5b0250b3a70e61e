"""The road to the background for everything but jobs. Work touches no widget."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot
from shiboken6 import isValid

from core.errors import Cancelled, MinutebookError

T = TypeVar("T")


@dataclass(frozen=True)
class _Task:
    owner: QObject
    done: Callable[[Any], object] | None
    failed: Callable[[str], object]
    latest: str | None


class Lane(QObject):
    """Runs tasks one after another, and answers on the GUI thread while their owner lives."""

    _ended = Signal(object)

    def __init__(self, parent: QObject, on_fault: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._on_fault = on_fault
        self._thread = ThreadPoolExecutor(1)
        self._tasks: dict[Future[Any], _Task] = {}
        self._closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def submit(
        self,
        owner: QObject,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
        *,
        latest: str | None = None,
    ) -> None:
        """A task named by `latest` replaces its owner's earlier one of that name."""
        if self._closed:
            return
        if latest:
            for earlier, task in list(self._tasks.items()):
                if task.owner is owner and task.latest == latest:
                    del self._tasks[earlier]
                    earlier.cancel()
        future = self._thread.submit(work)
        self._tasks[future] = _Task(owner, done, failed or self._on_fault, latest)
        future.add_done_callback(self._ended.emit)

    def close(self, *, finish: bool) -> None:
        """Waits for the task under way and, with `finish`, for those behind it."""
        self._closed = True
        self._thread.shutdown(cancel_futures=not finish)
        self._tasks.clear()

    @Slot(object)
    def _deliver(self, future: Future[Any]) -> None:
        task = self._tasks.pop(future, None)
        if task is None or not isValid(task.owner):
            return
        try:
            result = future.result()
        except Cancelled:
            return
        except MinutebookError as error:
            task.failed(str(error))
        else:
            if task.done:
                task.done(result)
