"""New files in a folder: each is offered once, when it has stopped growing."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from msgspec import Struct

from core.errors import InputError
from core.home import home
from core.media.probe import is_media
from core.sources.gather import family, meetings_under, transcript_for
from core.sources.identity import fingerprint
from core.sources.source import Source
from core.storage.files import make_folder, read_stamped, write_stamped
from core.storage.locks import lock_for

SETTLE_SECONDS = 10.0
Shape = tuple[int, int]  # size, and time of change


class Taken(Struct):
    shapes: dict[str, Shape] = {}  # by path, so that old files are not read at every look
    contents: set[str] = set()  # so that a file that was renamed or touched is not new


class Arrival(Struct, frozen=True):
    source: Source
    shapes: dict[str, Shape]
    content: str


class Inbox:
    def __init__(self, folder: Path, settle_seconds: float = SETTLE_SECONDS) -> None:
        self.folder, self._settle_seconds = folder.absolute(), settle_seconds
        self._memory = home() / "inbox.json"
        self._since: dict[Path, tuple[Shape, float]] = {}
        self._offered: dict[str, Shape] = {}

    @property
    def is_waiting(self) -> bool:
        """Whether the last look saw a file that may still be growing."""
        return bool(self._since)

    def look(self) -> list[Arrival]:
        """One that is not then marked as taken is offered again after a restart."""
        make_folder(self.folder)
        taken, now = self._taken(), monotonic()
        known = taken.shapes | self._offered
        shapes = {path: _shape(path) for path in meetings_under(self.folder)}
        # A copy may keep the original's time, so only what we saw ourselves shows that it is over.
        self._since = {
            path: seen if (seen := self._since.get(path)) and seen[0] == shape else (shape, now)
            for path, shape in shapes.items()
            if shape[0] and known.get(str(path)) != shape
        }
        growing = [p for p, (_, since) in self._since.items() if now - since < self._settle_seconds]
        # A recording and its transcript wait for each other.
        held = {family(path) for path in growing}
        ready = {p: shape for p, (shape, _) in self._since.items() if family(p) not in held}
        arrivals = []
        for arrival in _arrivals(ready):
            self._offered |= arrival.shapes
            if arrival.content in taken.contents:
                self.mark_taken(arrival)
            else:
                taken.contents.add(arrival.content)
                arrivals.append(arrival)
        self._since = {p: seen for p, seen in self._since.items() if p not in ready}
        return arrivals

    def mark_taken(self, arrival: Arrival) -> None:
        with lock_for(self._memory, "inbox"):
            taken = self._taken()
            taken.shapes |= arrival.shapes
            taken.contents.add(arrival.content)
            write_stamped(self._memory, taken)

    def _taken(self) -> Taken:
        cure = "Delete it; every file in the inbox then counts as new."
        return read_stamped(self._memory, Taken, cure) or Taken()


def _arrivals(ready: dict[Path, Shape]) -> list[Arrival]:
    paired = {path: transcript_for(path) for path in ready if is_media(path)}
    arrivals = []
    for path in ready:
        if path in paired or path not in paired.values():
            transcript = paired.get(path)
            shapes = {str(p): ready[p] for p in (path, transcript) if p in ready}
            source = Source(str(path), str(transcript) if transcript else None)
            with suppress(InputError):  # gone, or still locked by its writer: a later look tells
                arrivals.append(Arrival(source, shapes, fingerprint(path)))
    return arrivals


def _shape(path: Path) -> Shape:
    try:
        facts = [file.stat() for file in (path.rglob("*.json") if path.is_dir() else [path])]
    except OSError:
        return 0, 0
    return sum(each.st_size for each in facts), max((each.st_mtime_ns for each in facts), default=0)
