"""Locks between processes. They lie outside the library, so packets stay plain files."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import writing
from core.storage.files import digest, make_folder
from core.storage.temporary import cache_folder

POLL_SECONDS = 0.05


@contextmanager
def lock_for(
    path: Path, purpose: str, while_taken: Callable[[], object] = lambda: None
) -> Iterator[None]:
    """`while_taken` is called as it waits, and may raise. A thread may take a lock that it has."""
    from filelock import FileLock, Timeout

    make_folder(folder := cache_folder("locks"))
    name = f"{purpose}-{digest(os.fsencode(path.resolve()))[:24]}.lock"
    lock = FileLock(folder / name, is_singleton=True)
    while True:
        with writing(folder), suppress(Timeout):
            lock.acquire(timeout=POLL_SECONDS)
            break
        while_taken()
    try:
        yield
    finally:
        lock.release()
