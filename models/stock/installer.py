"""Downloads, converts and moves in the models that a plan lacks."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path

from core.control import Control
from core.errors import NetworkFault
from core.sizes import size_text
from core.storage.files import make_folder
from core.storage.locks import lock_for
from core.storage.temporary import temporary_folder
from models.host import EngineHost
from models.stock.catalogue import Listing, Source
from models.stock.planning import WITHOUT, Need
from models.stock.prepare import prepare, seal_download
from models.stock.refusal import Refused
from models.stock.store import Store, find_damage

TRANSFER_SHARE = 0.85  # of a checkpoint's progress; converting it is the rest


class Installer:
    """One run of installing, with its progress and what it has to say."""

    def __init__(self, store: Store, host: EngineHost, control: Control) -> None:
        self._store = store
        self._host = host
        self._control = control
        self._start, self._share = 0.0, 1.0
        self.installed: list[str] = []
        self.remarks: list[str] = []

    def fill(self, needs: Sequence[Need]) -> None:
        sizes = [need.candidates[0].sources[0].megabytes for need in needs]
        # A process of its own, so that a long download holds up no transcription.
        with closing(EngineHost()) as downloader:
            for need, size in zip(needs, sizes, strict=True):
                self._share = size / sum(sizes)
                try:
                    self._fill(need, downloader)
                except (Refused, NetworkFault) as error:
                    if not (loss := WITHOUT.get(need.candidates[0].kind)):
                        raise
                    self._say(f"{error} Until then, {loss}.", 1.0)
                self._start += self._share

    def adopt(self, listing: Listing, path: Path) -> None:
        with turn_at(self._store, listing, self._control):
            self._prepare(listing, path, start=0.0)

    def _fill(self, need: Need, downloader: EngineHost) -> None:
        tries = [(listing, source) for listing in need.candidates for source in listing.sources]
        refusal = None
        for listing, source in tries:
            if refusal:
                self._say(f"{refusal}, so {source.repo} is next.", 0.0)
            try:
                self._install(listing, source, downloader)
            except Refused as error:
                refusal = error
            else:
                self.installed.append(listing.name)
                return
        raise Refused(
            f"{need.candidates[-1].title} cannot be had: {refusal}. "
            "Get its files another way and install them with `minutebook models add PATH`."
        )

    def _install(self, listing: Listing, source: Source, downloader: EngineHost) -> None:
        folder = self._store.workshop(listing) / source.repo.replace("/", "--")
        share = TRANSFER_SHARE if source.is_checkpoint else 1.0
        with turn_at(self._store, listing, self._control):
            if self._store.has(listing) and not find_damage(self._store.path(listing)):
                return  # another process got it while we waited
            make_folder(self._store.folder)
            self._report(0.0, f"Asking for {listing.title}")
            for done, total in downloader.stream(self._control, _download, source, folder):
                amount = f"{size_text(done)} of {size_text(total)}"
                self._report(share * done / total, f"Downloading {listing.title}: {amount}")
            if source.is_checkpoint:
                self._prepare(listing, folder, start=share)
            else:
                model = folder if listing.kind == "speech" else folder / source.files[0]
                list(downloader.stream(self._control, seal_download, model))
                self._store.install(listing, model)

    def _prepare(self, listing: Listing, path: Path, start: float) -> None:
        make_folder(self._store.folder)
        with temporary_folder(self._store.folder) as aside:
            draft = aside / self._store.path(listing).name
            for done in self._host.stream(self._control, prepare, listing.kind, path, draft):
                self._report(start + (1 - start) * done, f"Preparing {listing.title}")
            self._store.install(listing, draft)

    def _say(self, remark: str, fraction: float) -> None:
        self.remarks.append(remark)
        self._report(fraction, remark)

    def _report(self, fraction: float, detail: str) -> None:
        self._control.report("download", min(self._start + self._share * fraction, 1.0), detail)


def turn_at(store: Store, listing: Listing, control: Control) -> AbstractContextManager[None]:
    """Only one process at a time changes a model."""
    waiting = f"Waiting for another download of {listing.title}"
    return lock_for(
        store.workshop(listing), "install", lambda: control.report("waiting", 0.0, waiting)
    )


def _download(source: Source, folder: Path) -> Iterator[tuple[int, int]]:
    """Keeps the HTTP libraries out of the parent process."""
    from models.stock.download import download

    return download(source, folder)
