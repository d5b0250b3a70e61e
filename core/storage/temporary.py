"""Temporary files and folders. Those of a process that was killed go at the next start."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from core.errors import writing

PRIVATE = 0o700
_NAME = re.compile(r"\.minutebook-(?P<pid>\d{1,9})-[0-9a-f]+\.part")


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("Minutebook", appauthor=False) / name


@contextmanager
def temporary_path(folder: Path) -> Iterator[Path]:
    """A hidden name in `folder`. Whatever has that name afterwards is deleted."""
    path = folder / f".minutebook-{os.getpid()}-{os.urandom(6).hex()}.part"
    # A note of the same name says where it lies, which may be in any folder of the user's.
    note = cache_folder("temporary") / path.name
    with suppress(OSError):  # a full cache must not stop a write to another disk
        note.parent.mkdir(PRIVATE, parents=True, exist_ok=True)
        note.write_bytes(os.fsencode(folder.absolute()))
    try:
        yield path
    finally:
        _remove(path, note)


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """For its owner alone. Give the `parent` of whatever will be renamed out of it."""
    import tempfile

    parent = parent or Path(tempfile.gettempdir())
    with temporary_path(parent) as folder:
        with writing(parent):
            folder.mkdir(PRIVATE)
        yield folder


def remove_abandoned() -> None:
    for note in cache_folder("temporary").glob(".*.part"):
        if (name := _NAME.fullmatch(note.name)) and has_ended(int(name["pid"])):
            with suppress(OSError):  # another start has seen to it
                _remove(Path(os.fsdecode(note.read_bytes()), note.name), note)


def has_ended(pid: int) -> bool:
    from psutil import pid_exists

    return not pid_exists(pid)


def _remove(path: Path, note: Path) -> None:
    with suppress(OSError):  # still open on Windows, say: the note stays for the next start
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
        note.unlink()
