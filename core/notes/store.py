"""`_state/notes.json`: the user's own text, which no page of the packet shows."""

from pathlib import Path

from core.errors import InputError, reading
from core.storage.files import read_stamped, write_stamped
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for

LARGEST_FILE = 200_000  # bytes
_FILE = "notes.json"
_CURE = "Restore it from a backup, or move it away to start the notes afresh."


def read_notes(folder: PacketFolder) -> str:
    with lock_for(folder.path, "notes"):
        return read_stamped(folder.state / _FILE, str, _CURE) or ""


def write_notes(folder: PacketFolder, text: str) -> None:
    with lock_for(folder.path, "notes"):
        write_stamped(folder.state / _FILE, text)


def add_notes(folder: PacketFolder, text: str) -> None:
    """Keeps the notes that are there, and adds the lines that they lack."""
    with lock_for(folder.path, "notes"):
        kept = read_notes(folder).splitlines()
        known = {line.strip() for line in kept}
        new = [line for line in text.splitlines() if line.strip() not in known]
        if any(map(str.strip, new)):
            write_notes(folder, "\n".join([*kept, *new]))


def read_notes_file(path: Path) -> str:
    from core.readers.text import decode

    with reading(path), path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"{path.name} is too long for notes (over {LARGEST_FILE // 1000} kB). "
            "Give a text file with a few words a line."
        )
    return decode(data, path.name).text
