"""Text that was pasted or piped in, as a file that a job can read."""

from pathlib import Path

from core.storage.files import digest, write_whole


def save_pasted(data: bytes, folder: Path) -> Path:
    path = folder / digest(data)[:16] / "Pasted text.txt"
    write_whole(path, data)
    return path
