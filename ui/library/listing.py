"""The library as the window knows it: its meetings, its collections and the chosen one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ui.services import Services

if TYPE_CHECKING:
    from core.library.library import Library
    from core.library.types import Collection, Entry, Scope


class Listing(QObject):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.services = services
        self.entries: list[Entry] = []
        self.collections: list[Collection] = []
        self.collection: str | None = None
        services.settings_changed.connect(self.reload)
        services.packet_changed.connect(self.reload)

    @property
    def library(self) -> Library:
        return _library_at(self.services.settings.library_folder)

    @property
    def scope(self) -> Scope:
        from core.library.types import Scope

        return Scope(self.collection)

    def holds(self, packet: Path) -> bool:
        return packet.parent == self.services.settings.library_folder.resolve()

    def choose(self, collection: str | None) -> None:
        self.collection = collection
        self.changed.emit()

    def change(self, work: Callable[[Library], object], chosen: str | None = None) -> None:
        """`chosen` is the collection to show afterwards, where that is another."""

        def done(_: object) -> None:
            self.collection = chosen or self.collection
            self.reload()

        self.services.edits.submit(self, partial(work, self.library), done)

    def reload(self) -> None:
        folder = self.services.settings.library_folder

        def read() -> tuple[list[Entry], list[Collection]]:
            library = _library_at(folder)
            return library.meetings(), library.collections.all()

        self.services.lookups.submit(self, read, self._take, latest="list")

    def _take(self, found: tuple[list[Entry], list[Collection]]) -> None:
        self.entries, self.collections = found
        if self.collection not in [each.name for each in self.collections]:
            self.collection = None
        self.changed.emit()
        index = partial(self.library.refresh, self.services.until_closing)
        self.services.indexing.submit(self, index, latest="index")


def _library_at(folder: Path) -> Library:
    from core.library.library import Library

    return Library(folder)
