"""The models folder. A model there is a CTranslate2 folder, a GGUF file or an ONNX file.

A download gathers under `.incoming`. A model is renamed in when whole, with a receipt of its
files' sizes and hashes. Nothing records where the folder lies, so it can be copied elsewhere.
"""

import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct, structs

from core.errors import MinutebookError, reading, writing
from core.storage.files import Damaged, file_digest, read_stamped, write_stamped
from core.storage.temporary import temporary_folder
from models.stock.catalogue import MEGABYTE, Catalogue, Kind, Listing

SUFFIXES: dict[Kind, str] = {"speech": "", "writer": "", "language": ".gguf", "speakers": ".onnx"}
FOLDER_FILES = ("model.bin", "config.json", "tokenizer.json", "*vocabulary.*")
WRITER_FILE = "shared_vocabulary.json"  # no Whisper model has one
RECEIPT = "minutebook-receipt.json"
# An engine holds the weights and about this much more.
WORKING_MEGABYTES = 700


class _Seen(Struct, frozen=True):
    size_bytes: int
    modified_ns: int
    sha256: str


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, listing: Listing) -> Path:
        return self.folder / f"{listing.name}{SUFFIXES[listing.kind]}"

    def has(self, listing: Listing) -> bool:
        return self.path(listing).exists()

    def workshop(self, listing: Listing) -> Path:
        return self.folder / ".incoming" / listing.name

    def own_models(self, catalogue: Catalogue) -> list[Listing]:
        """The models here that the catalogue does not list."""
        with reading(self.folder):
            paths = set(self.folder.iterdir()) if self.folder.is_dir() else set()
            return [
                own_listing(path, kind)
                for path in sorted(paths - set(map(self.path, catalogue.models)))
                if not path.name.startswith(".") and (kind := ready_kind(path))
            ]

    def install(self, listing: Listing, draft: Path) -> None:
        """Moves in a model that `seal` has given its receipt."""
        target = self.path(listing)
        with writing(self.folder):
            self._take_out(listing)
            if draft.is_file():
                _receipt_path(draft).replace(_receipt_path(target))
            draft.replace(target)
            shutil.rmtree(self.workshop(listing), ignore_errors=True)

    def remove(self, listing: Listing) -> None:
        with writing(self.folder):
            self._take_out(listing)
            shutil.rmtree(self.workshop(listing), ignore_errors=True)

    def _take_out(self, listing: Listing) -> None:
        """One rename, so that a model is never seen half deleted."""
        path = self.path(listing)
        receipt = _receipt_path(path)
        with temporary_folder(self.folder) as old, suppress(FileNotFoundError):
            path.replace(old / path.name)
        receipt.unlink(missing_ok=True)


def ready_kind(path: Path) -> Kind | None:
    """What `path` holds, if an engine can load it as it is."""
    if path.is_dir():
        kind: Kind = "writer" if (path / WRITER_FILE).is_file() else "speech"
        return kind if (path / "model.bin").is_file() else None
    by_suffix = {suffix: kind for kind, suffix in SUFFIXES.items() if suffix}
    return by_suffix.get(path.suffix) if path.is_file() else None


def own_listing(path: Path, kind: Kind) -> Listing:
    name = path.name if path.is_dir() else path.stem
    return Listing(name, name, kind, "", size_on_disk(path) // MEGABYTE + WORKING_MEGABYTES)


def size_on_disk(path: Path) -> int:
    return sum(file.stat().st_size for file in _files(path))


def seal(model: Path) -> None:
    receipt = {_name_in(model, file): _look_at(file) for file in _files(model)}
    write_stamped(_receipt_path(model), receipt)


def find_damage(model: Path) -> str | None:
    """Cheap while nothing has touched the model: only a file with a new date is hashed again."""
    with reading(model):
        for pattern in FOLDER_FILES if model.is_dir() else ():
            if not any(model.glob(pattern)):
                return f"{pattern.lstrip('*')} is missing"
        try:
            receipt = read_stamped(_receipt_path(model), dict[str, _Seen], "") or {}
        except Damaged:
            return "its receipt cannot be read"
        return _difference(model, receipt)


def _difference(model: Path, receipt: dict[str, _Seen]) -> str | None:
    renewed = {}
    for name, seen in receipt.items():
        file = model / name
        if not file.is_file():
            return f"{file.name} is missing"
        now = file.stat()
        if now.st_size != seen.size_bytes:
            return f"{file.name} has {now.st_size:,} bytes, not {seen.size_bytes:,}"
        if now.st_mtime_ns != seen.modified_ns and _look_at(file).sha256 != seen.sha256:
            return f"{file.name} has changed since it was installed"
        renewed[name] = structs.replace(seen, modified_ns=now.st_mtime_ns)
    if renewed != receipt:
        with suppress(MinutebookError):  # a read-only folder is hashed once a start instead
            write_stamped(_receipt_path(model), renewed)
    return None


def _look_at(file: Path) -> _Seen:
    status = file.stat()
    return _hashed(file, status.st_size, status.st_mtime_ns)


@cache
def _hashed(file: Path, size_bytes: int, modified_ns: int) -> _Seen:
    return _Seen(size_bytes, modified_ns, file_digest(file))


def _files(model: Path) -> list[Path]:
    paths = sorted(model.rglob("*")) if model.is_dir() else [model]
    return [path for path in paths if path.is_file() and path.name != RECEIPT]


def _name_in(model: Path, file: Path) -> str:
    return file.relative_to(model).as_posix()


def _receipt_path(model: Path) -> Path:
    return model / RECEIPT if model.is_dir() else model.with_name(f"{model.name}.{RECEIPT}")
