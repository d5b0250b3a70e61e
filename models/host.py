"""The child process in which the engines run.

It stays warm between jobs, ends when idle and starts again on demand. Cancel kills it, and a native
crash fails one job rather than the window.
"""

import atexit
import multiprocessing
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar, cast

from core.control import Control
from core.errors import OperationFailed
from models.child import Failed, Finished, Yielded, kill_if_orphaned, serve

P = ParamSpec("P")
T = TypeVar("T")
IDLE_SECONDS = 300.0
POLL_SECONDS = 0.05


class EngineHost:
    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._turn = threading.Lock()
        self._child: tuple[BaseProcess, Connection] | None = None
        self._idle: threading.Timer | None = None
        atexit.register(self.close)

    @property
    def pid(self) -> int | None:
        return self._child[0].pid if self._child else None

    def stream(
        self, control: Control, work: Callable[P, Iterable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]:
        """What `work`, a module's function, yields in the child. Callers take turns."""
        while not self._turn.acquire(timeout=POLL_SECONDS):
            control.check()
        ended = False
        try:
            process, pipe = self._start()
            pipe.send((work, args, kwargs))
            while isinstance(message := _receive(process, pipe, control), Yielded):
                yield cast("T", message.value)
            ended = True
            if isinstance(message, Failed):
                raise message.error
        except (EOFError, OSError) as error:
            raise OperationFailed(
                "The engine stopped unexpectedly, often for lack of memory. "
                "Close other programs and run it again; it goes on from where it was."
            ) from error
        finally:
            if ended:
                self._idle = threading.Timer(self._idle_seconds, self.close_if_idle)
                self._idle.daemon = True
                self._idle.start()
            else:
                self.close()
            self._turn.release()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child[0].kill()
            child[0].join()
            child[1].close()

    def close_if_idle(self) -> None:
        if self._turn.acquire(blocking=False):
            self.close()
            self._turn.release()

    def _start(self) -> tuple[BaseProcess, Connection]:
        if self._idle:
            self._idle.cancel()
        if self._child is None or not self._child[0].is_alive():
            self.close()
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._child = (process, ours)
        return self._child


def _receive(
    process: BaseProcess, pipe: Connection, control: Control
) -> Yielded | Failed | Finished:
    while True:
        if control.paused:
            _sit_out_pause(process, control)
        control.check()
        if pipe.poll(POLL_SECONDS):
            return cast("Yielded | Failed | Finished", pipe.recv())


def _sit_out_pause(process: BaseProcess, control: Control) -> None:
    """Engines cannot be told to wait in the middle of a window, so the system holds them."""
    import psutil

    # A held process cannot notice that its parent has died, so another watches for it.
    minder = multiprocessing.get_context("spawn").Process(
        target=kill_if_orphaned, args=(process.pid,), daemon=True
    )
    minder.start()
    try:
        with suppress(psutil.NoSuchProcess):
            child = psutil.Process(process.pid)
            child.suspend()
            try:
                control.check()
            finally:
                child.resume()
    finally:
        minder.kill()
        minder.join()
