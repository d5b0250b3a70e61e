"""Text that was pasted or piped in, as a file that a job can read."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path

from core.storage.files import digest, write_whole
from core.storage.temporary import has_ended


def save_pasted(data: bytes, folder: Path) -> Path:
    path = folder / f"{digest(data)[:16]}-{os.getpid()}" / "Pasted text.txt"
    write_whole(path, data)
    return path


def remove_abandoned_pastes(folder: Path, queued: Collection[str]) -> None:
    """Those that a killed process had not yet made a job of."""
    wanted = {Path(path).parent for path in queued}
    for paste in set(folder.glob("*-*")) - wanted:
        pid = paste.name.rpartition("-")[2]
        if pid.isdecimal() and has_ended(int(pid)):
            shutil.rmtree(paste, ignore_errors=True)
