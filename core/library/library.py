"""The one door to the library, for the window, the commands and the MCP server."""

import datetime as dt
import os
import shutil
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from core.control import Control
from core.corrections.load import load_meeting
from core.errors import InputError, OperationFailed, reading, writing
from core.home import home
from core.jobs.workplace import unless_in_work
from core.library import index
from core.library.collections import Collections
from core.library.database import using
from core.library.types import EVERYTHING, Entry, Hit, OpenAction, Passage, Scope
from core.library.view import View
from core.settings import load_settings
from core.storage.files import digest, make_folder, numbered_places
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from core.storage.temporary import temporary_folder

T = TypeVar("T")


class Library:
    """Any thread may call. Each answer reflects the packets as they lie on disk at that moment.

    A search first indexes what has changed, which takes a while for many new packets: call
    `refresh` in the background at start-up and after a correction.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or load_settings().library_folder).resolve()
        self.collections = Collections(self.folder)
        # Not in the library, which the user may have put in a folder that syncs.
        self.index_file = home() / "index" / f"{digest(os.fsencode(self.folder))[:16]}.sqlite"

    def meetings(self, collection: str | None = None) -> list[Entry]:
        """Newest first."""
        stamps = self._stamps()
        chosen = self._in_scope(stamps, collection)
        stamps = {name: stamps[name] for name in chosen}
        found = using(self.index_file, lambda db: index.entries(db, self.folder, stamps))
        found = [replace(entry, collection=chosen[entry.packet.name]) for entry in found]
        return sorted(found, key=lambda entry: (-entry.day.toordinal(), entry.title.casefold()))

    def refresh(self, control: Control | None = None) -> list[str]:
        """Returns a sentence on each packet that could not be read, and so is not searched."""
        stamps, control = self._stamps(), control or Control()
        return using(self.index_file, lambda db: index.refresh(db, self.folder, stamps, control))

    def search(self, query: str, scope: Scope = EVERYTHING, limit: int = 100) -> list[Hit]:
        """Lines with all the words of `query`, newest meeting first."""
        return self._viewing(scope, lambda view: view.search(query, limit))

    def passages(self, words: Mapping[str, float], scope: Scope, limit: int) -> list[Passage]:
        return self._viewing(scope, lambda view: view.passages(words, limit))

    def open_actions(
        self,
        scope: Scope = EVERYTHING,
        *,
        owner: str | None = None,
        due_by: dt.date | None = None,
        uncertain: bool = False,
    ) -> list[OpenAction]:
        """`owner` is a whole name or some of its words: "ana" finds Ana Ruiz, and not Diana."""
        names = set((owner or "").casefold().replace(",", " ").split())
        return [
            action
            for action in self._viewing(scope, View.open_actions)
            if (action.is_sure or uncertain)
            and names <= set((action.owner or "").casefold().replace(",", " ").split())
            and (due_by is None or (action.due_on is not None and action.due_on <= due_by))
        ]

    def find(self, packet: Path) -> Path:
        """A meeting of this library, given by its path or by its folder's name."""
        is_name = len(packet.parts) == 1 and packet.name not in ("", "..")
        path = self.folder / packet if is_name else Path(os.path.normpath(packet.absolute()))
        if path.parent.resolve() != self.folder or not PacketFolder(path).is_whole:
            raise InputError(
                f"{packet} is not a meeting in {self.folder}. `minutebook list` shows those."
            )
        return self.folder / path.name

    def add(self, packet: Path) -> Path:
        """Copies a packet from elsewhere. It never replaces one, which may have corrections."""
        packet = packet.resolve()
        meeting = load_meeting(PacketFolder(packet))
        if packet.parent == self.folder:
            return packet
        if self.folder.is_relative_to(packet):
            raise InputError(f"{packet} holds the library itself. Choose another packet.")
        make_folder(self.folder)
        places = numbered_places(self.folder / packet.name.lstrip("."))
        with lock_for(self.folder, "add"):
            while (place := next(places)).exists():
                with suppress(InputError):  # no packet, or a damaged one
                    if load_meeting(PacketFolder(place)) == meeting:
                        return place
            with (
                lock_for(packet, "write"),
                writing(self.folder),
                temporary_folder(self.folder) as draft,
            ):
                _copy(packet, draft)
                draft.rename(place)
        return place

    def delete(self, packet: Path) -> None:
        """Moves a packet to the system's trash. The recording that it was made from stays."""
        from send2trash import send2trash

        path = self.find(packet)
        self.collections.all()  # if that file is damaged, say so before anything is done
        try:
            with unless_in_work(path), lock_for(path, "write"):
                send2trash(path)
        except OSError as error:
            raise OperationFailed(
                f"{path} cannot be moved to the trash ({error}). Delete the folder yourself."
            ) from error
        using(self.index_file, lambda db: index.forget(db, [path.name]))
        self.collections.assign(path, None)

    def _stamps(self) -> dict[str, str]:
        with reading(self.folder):
            names = os.listdir(self.folder) if self.folder.exists() else []  # noqa: PTH208
        folder = str(self.folder)
        # A hidden folder is a packet still being made.
        stamps = ((name, index.stamp_of(f"{folder}/{name}")) for name in names if name[0] != ".")
        return {name: stamp for name, stamp in stamps if stamp}

    def _in_scope(self, stamps: Mapping[str, str], collection: str | None) -> dict[str, str | None]:
        groups = [self.collections.named(collection)] if collection else self.collections.all()
        members = {name: group.name for group in groups for name in group.meetings}
        return {name: members.get(name) for name in stamps if name in members or not collection}

    def _viewing(self, scope: Scope, question: Callable[[View], T]) -> T:
        file: Path | None = self.index_file
        folder = self.folder
        if scope.meeting:
            # One meeting is quick to index afresh, and one from elsewhere leaves nothing here.
            packet = scope.meeting.resolve() if scope.meeting.exists() else self.find(scope.meeting)
            load_meeting(PacketFolder(packet))  # says what is wrong, if it is no packet
            file, folder, stamps = None, packet.parent, {packet.name: "alone"}
        else:
            stamps = self._stamps()
        chosen = self._in_scope(stamps, scope.collection)

        def work(database: sqlite3.Connection) -> T:
            index.refresh(database, folder, stamps, Control())
            with database:
                database.execute("BEGIN")  # one state of the index for all of the question
                return question(View(database, folder, chosen))

        return using(file, work)


def _copy(packet: Path, target: Path) -> None:
    """Contents only, so that a read-only copy can be corrected. Links could lead to any file."""
    for folder, _, names in os.walk(packet):
        place = target / Path(folder).relative_to(packet)
        make_folder(place)
        for name in names:
            if not (file := Path(folder, name)).is_symlink():
                shutil.copyfile(file, place / name)
