"""The library as the window knows it: its meetings, its collections and the chosen one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from core.control import Control
from core.library.types import Collection, Entry, Scope
from ui.services import Services

if TYPE_CHECKING:
    from core.library.library import Library


class Listing(QObject):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.services = services
        self.entries: list[Entry] = []
        self.collections: list[Collection] = []
        self.collection: str | None = None
        self._indexing = Control()
        services.settings_changed.connect(self.reload)
        services.packet_changed.connect(self.reload)
        services.closing.connect(self._indexing.cancel)

    @property
    def library(self) -> "Library":
        from core.library.library import Library

        return Library(self.services.settings.library_folder)

    @property
    def scope(self) -> Scope:
        return Scope(self.collection)

    def holds(self, packet: Path) -> bool:
        return packet.parent == self.services.settings.library_folder.resolve()

    def choose(self, collection: str | None) -> None:
        self.collection = collection
        self.changed.emit()

    def change(self, work: Callable[["Library"], object], chosen: str | None = None) -> None:
        """`chosen` is the collection to show afterwards, where that is another."""

        def done(_: object) -> None:
            self.collection = chosen or self.collection
            self.reload()

        self.services.edits.submit(self, partial(work, self.library), done)

    def reload(self) -> None:
        def read() -> tuple[list[Entry], list[Collection]]:
            library = self.library
            return library.meetings(), library.collections.all()

        self.services.lookups.submit(self, read, self._take, latest="list")

    def _take(self, found: tuple[list[Entry], list[Collection]]) -> None:
        self.entries, self.collections = found
        if self.collection not in [each.name for each in self.collections]:
            self.collection = None
        self.changed.emit()
        index = partial(self.library.refresh, self._indexing)
        self.services.indexing.submit(self, index, latest="index")
