"""The engine process's side: it runs what the host sends, and holds one large engine at a time."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import TypeVar, cast

from core.errors import MinutebookError, OperationFailed

T = TypeVar("T")
_resident: dict[Hashable, object] = {}


@dataclass(frozen=True)
class Yielded:
    value: object


@dataclass(frozen=True)
class Failed:
    error: MinutebookError


@dataclass(frozen=True)
class Finished:
    pass


def resident(key: Hashable, load: Callable[[], T]) -> T:
    """The large engine known by `key`. Loading it lets go of the one before."""
    if key not in _resident:
        from models.speech.machine import return_memory

        _resident.clear()
        gc.collect()
        return_memory()
        _resident[key] = load()
    return cast("T", _resident[key])


def serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.stdout and sys.stderr:
        os.dup2(2, 1)  # the parent's stdout may carry JSON or MCP
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            request = pipe.recv_bytes()
        except (EOFError, OSError):
            return
        try:
            work, args, kwargs = pickle.loads(request)  # which imports the engine, and may fail
            for value in work(*args, **kwargs):
                pipe.send(Yielded(value))
        except MemoryError:
            reason = "The engine ran out of memory. Close other programs and run it again."
            pipe.send(Failed(OperationFailed(reason)))
        except MinutebookError as error:
            pipe.send(Failed(error))
        except Exception as error:  # noqa: BLE001 - an engine's fault must fail one job only
            reason = f"The engine failed ({type(error).__name__}: {error}). Run it again."
            pipe.send(Failed(OperationFailed(reason)))
        else:
            pipe.send(Finished())


def kill_if_orphaned(pid: int) -> None:
    """Ends `pid` once the parent is gone, or a signal to the whole group takes this process too."""
    import psutil

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: sys.exit(1))
    with suppress(psutil.NoSuchProcess):
        engine = psutil.Process(pid)
        try:
            if parent := multiprocessing.parent_process():
                parent.join()
        finally:
            engine.kill()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
