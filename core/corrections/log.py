"""`_state/corrections.json`: the edits in force, and those undone."""

from msgspec import Struct

from core.corrections.marks import Entry
from core.storage.files import read_stamped, write_stamped
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for

LOCK = "corrections"  # not the write lock, so that an edit never waits for the pages
_FILE = "corrections.json"
_CURE = (
    "Restore it from a backup, or move it away to give up the corrections; "
    "then lines that were off the record come back."
)


class Log(Struct, frozen=True):
    done: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()  # the next to redo comes last


def read_log(folder: PacketFolder) -> Log:
    if not (folder.state / _FILE).exists():
        return Log()
    with lock_for(folder.path, LOCK):  # Windows cannot replace a file that is being read
        return read_stamped(folder.state / _FILE, Log, _CURE) or Log()


def write_log(folder: PacketFolder, log: Log) -> None:
    write_stamped(folder.state / _FILE, log)
