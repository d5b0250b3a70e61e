"""Optional groups of meetings, such as a client or a team, kept beside the packets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from core.errors import InputError
from core.library.types import Collection
from core.storage.files import read_stamped, write_stamped
from core.storage.locks import lock_for

_CURE = "Mend it, or delete it to lose the collections; the meetings stay."


@dataclass(frozen=True)
class Collections:
    """A meeting is in one collection at most. Names are compared without regard to case."""

    library: Path

    @property
    def _file(self) -> Path:
        return self.library / "collections.json"

    def all(self) -> list[Collection]:
        return read_stamped(self._file, list[Collection], _CURE) or []

    def named(self, name: str) -> Collection:
        collections = self.all()
        return collections[_place(collections, name)]

    def create(self, name: str, vocabulary: str = "") -> None:
        with self._changing() as collections:
            collections.append(Collection(_unused(collections, name), vocabulary))

    def rename(self, name: str, new_name: str) -> None:
        with self._changing() as collections:
            old = collections.pop(_place(collections, name))
            collections.append(replace(old, name=_unused(collections, new_name)))

    def set_vocabulary(self, name: str, vocabulary: str) -> None:
        with self._changing() as collections:
            place = _place(collections, name)
            collections[place] = replace(collections[place], vocabulary=vocabulary)

    def remove(self, name: str) -> None:
        """Its meetings stay in the library."""
        with self._changing() as collections:
            del collections[_place(collections, name)]

    def assign(self, packet: Path, name: str | None) -> None:
        """Moves a meeting into a collection, or with None out of the one that it is in."""
        with self._changing() as collections:
            target = None if name is None else _place(collections, name)
            for place, collection in enumerate(collections):
                others = tuple(member for member in collection.meetings if member != packet.name)
                members = (*others, packet.name) if place == target else others
                collections[place] = replace(collection, meetings=members)

    def vocabulary(self, name: str | None, general: str) -> str:
        """What Whisper should listen for: the collection's words, then the user's own."""
        own = self.named(name).vocabulary if name else ""
        return ", ".join(words for words in (own.strip(), general.strip()) if words)

    @contextmanager
    def _changing(self) -> Iterator[list[Collection]]:
        with lock_for(self._file, "collections"):
            before = self.all()
            after = list(before)
            yield after
            if after != before:
                write_stamped(self._file, sorted(after, key=lambda each: _key(each.name)))


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _place(collections: list[Collection], name: str) -> int:
    for place, collection in enumerate(collections):
        if _key(collection.name) == _key(name):
            return place
    known = ", ".join(collection.name for collection in collections)
    cure = f"Choose one of: {known}." if known else "Create it first."
    raise InputError(f"There is no collection named {name}. {cure}")


def _unused(collections: list[Collection], name: str) -> str:
    if not name.strip():
        raise InputError("A collection needs a name. Type one.")
    if any(_key(collection.name) == _key(name) for collection in collections):
        raise InputError(f"There is a collection named {name} already. Choose another name.")
    return " ".join(name.split())
