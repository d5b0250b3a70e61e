"""The models on this machine: which a run will use, and getting, adding and removing them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import psutil
from msgspec import Struct, structs

from core.control import Control
from core.engines import Download, ModelPlan
from core.errors import DependencyError, UsageError
from core.options import ModelOptions, Profile
from models.host import EngineHost
from models.stock.catalogue import MEGABYTE, Catalogue, Kind, Listing, find_listing, load_catalogue
from models.stock.installer import Installer, turn_at
from models.stock.planning import Planner, downloads_for
from models.stock.prepare import recognise
from models.stock.store import Store, find_damage, own_listing, size_on_disk

State = Literal["installed", "damaged", "partial", "absent"]


class ShelfEntry(Struct, frozen=True):
    name: str
    title: str
    kind: Kind
    state: State
    size_bytes: int  # on disk, or to download where it is absent
    memory_bytes: int
    licence: str  # empty for a model of the user's own
    profiles: tuple[Profile, ...]
    path: Path | None


class Delivery(Struct, frozen=True):
    installed: tuple[str, ...]
    remarks: tuple[str, ...]


class ModelShelf:
    """`fetch` and `get` touch the network, so their callers must have the user's consent."""

    def __init__(self, folder: Path, host: EngineHost, catalogue: Catalogue | None = None) -> None:
        self.folder = folder
        self._store = Store(folder)
        self._host = host
        self._catalogue = catalogue or load_catalogue()

    def plan(self, options: ModelOptions, *, speech: bool) -> ModelPlan:
        return self._planner().plan(options, speech=speech)

    def fetch(self, options: ModelOptions, control: Control, *, speech: bool) -> ModelPlan:
        # One reading serves both plans, so that the second cannot ask for something else.
        free_bytes = self.free_memory()
        before, after = (Planner(self._catalogue, self._store, free_bytes) for _ in range(2))
        before.plan(options, speech=speech)
        installer = Installer(self._store, self._host, control)
        installer.fill(before.needs)
        plan = after.plan(options, speech=speech)
        return structs.replace(plan, remarks=(*installer.remarks, *plan.remarks))

    def entries(self) -> list[ShelfEntry]:
        """The catalogue's models, then the user's own."""
        own = self._store.own_models(self._catalogue)
        return [self._entry(listing) for listing in (*self._catalogue.models, *own)]

    def offer(
        self, names: Sequence[str] = (), profile: Profile | None = None
    ) -> tuple[Download, ...]:
        """What `get` might download: what a consent must show."""
        return downloads_for(self._stock_planner(names, profile).needs)

    def get(
        self, control: Control, names: Sequence[str] = (), profile: Profile | None = None
    ) -> Delivery:
        """Installs what `names` and `profile` lack, and replaces what is damaged."""
        planner = self._stock_planner(names, profile)
        installer = Installer(self._store, self._host, control)
        installer.fill(planner.needs)
        return Delivery(tuple(installer.installed), (*planner.remarks, *installer.remarks))

    def add(self, path: Path, control: Control, name: str | None = None) -> ShelfEntry:
        """Copies in a model of the user's own, or converts a checkpoint. `path` stays as it is."""
        path = path.expanduser().absolute()
        listing = self._listing_for(path, name)
        if self._entry(listing).state == "installed":
            raise UsageError(
                f"{listing.name} is already installed. Remove it first, or give another --name."
            )
        Installer(self._store, self._host, control).adopt(listing, path)
        return self._entry(listing)

    def remove(self, name: str, control: Control | None = None) -> ShelfEntry:
        """Deletes a model, or the start of its download. Returns what was there."""
        listing = self._planner().known(name)
        with turn_at(self._store, listing, control or Control()):
            entry = self._entry(listing)
            if entry.state == "absent":
                raise UsageError(f"{listing.name} is not installed. See `minutebook models list`.")
            self._host.close_if_idle()  # Windows cannot delete a file that an engine has open
            self._store.remove(listing)
        return entry

    def free_memory(self) -> int:
        """With what our own engine holds, since it lets go of that before it loads another."""
        free = psutil.virtual_memory().available
        if pid := self._host.pid:
            with suppress(psutil.Error):
                held = psutil.Process(pid).memory_info()
                free += held.rss - getattr(held, "shared", 0)  # mapped files already count as free
        return free

    def _planner(self) -> Planner:
        return Planner(self._catalogue, self._store, self.free_memory())

    def _stock_planner(self, names: Sequence[str], profile: Profile | None) -> Planner:
        planner = self._planner()
        planner.stock_up(names, profile)
        for need in planner.needs:
            if not (listing := need.candidates[0]).sources:
                raise DependencyError(
                    f"{listing.name} is damaged, and is not in the catalogue. "
                    "Add a whole copy with `minutebook models add PATH`."
                )
        return planner

    def _listing_for(self, path: Path, name: str | None) -> Listing:
        kind = recognise(path)
        only = {"speakers": self._catalogue.speakers, "writer": self._catalogue.writer}
        name = only.get(kind) or name or _name_of(path)
        if not name[0].isalnum() or set(name) & set('<>:"/\\|?*'):
            raise UsageError(f"{name} cannot name a model. Give a plain word as --name.")
        listing = find_listing(name, self._catalogue.models)
        if listing and listing.kind != kind:
            raise UsageError(f"{name} names a {listing.kind} model. Give another --name.")
        return listing or structs.replace(own_listing(path, kind), name=name, title=name)

    def _entry(self, listing: Listing) -> ShelfEntry:
        path = self._store.path(listing)
        state: State
        if path.exists():
            state, size = "damaged" if find_damage(path) else "installed", size_on_disk(path)
        elif size := size_on_disk(self._store.workshop(listing)):
            state = "partial"
        else:
            state, size = "absent", sum(each.megabytes for each in listing.sources[:1]) * MEGABYTE
        return ShelfEntry(
            listing.name,
            listing.title,
            listing.kind,
            state,
            size,
            listing.memory_bytes,
            listing.licence,
            self._catalogue.profiles_using(listing.name),
            path if path.exists() else None,
        )


def _name_of(path: Path) -> str:
    if path.parent.name == "snapshots":  # the hub's cache: models--OWNER--NAME/snapshots/COMMIT
        return path.parents[1].name.rpartition("--")[2]
    return path.resolve().name if path.is_dir() else path.stem
