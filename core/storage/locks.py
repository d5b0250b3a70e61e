"""Locks between processes. They lie outside the library, so packets stay plain files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from core.storage.files import digest, make_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock


def lock_for(path: Path, purpose: str) -> "BaseFileLock":
    """A thread may take the same lock again while it holds it."""
    from filelock import FileLock

    folder = platformdirs.user_cache_path("Minutebook", appauthor=False) / "locks"
    make_folder(folder)
    name = f"{purpose}-{digest(os.fsencode(path.resolve()))[:24]}.lock"
    return FileLock(folder / name, is_singleton=True)
