"""Writing an export where the user asked, over nothing but an unchanged export of ours."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from core.errors import InputError, MinutebookError, reading, writing
from core.storage.files import digest, file_digest, make_folder, numbered_places, write_whole
from core.storage.folder import PacketFolder
from core.storage.temporary import temporary_folder

_SENT = "sent"  # hashes of what was exported, and not where it went
_REMEMBERED = 200


def save_file(folder: PacketFolder, target: Path, data: bytes, *, overwrite: bool) -> None:
    with writing(target):
        if target.exists() and not target.is_file():
            raise InputError(f"{target} is not a file. Give the name of the file to write.")
        if target.exists() and not overwrite and file_digest(target) not in _sent(folder):
            raise InputError(
                f"{target} already exists, and is not an unchanged export of this meeting. "
                "Choose another name, or add --overwrite."
            )
    write_whole(target, data)
    _remember(folder, digest(data))


def save_folder(folder: PacketFolder, wanted: Path, files: Mapping[str, bytes]) -> Path:
    """Takes the next free name where `wanted` holds anything else."""
    make_folder(wanted.parent)
    names, sent = numbered_places(wanted), _sent(folder)
    with writing(wanted.parent), temporary_folder(wanted.parent) as aside:
        place = next(p for p in names if not p.exists() or _tree_digest(read_tree(p)) in sent)
        draft = aside / "new"
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        if place.exists():
            place.rename(aside / "old")
        draft.rename(place)
    _remember(folder, _tree_digest(files))
    return place


def read_tree(root: Path) -> dict[str, bytes]:
    with reading(root):
        paths = (path for path in root.rglob("*") if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _tree_digest(files: Mapping[str, bytes]) -> str:
    return digest(ascii(sorted((name, digest(data)) for name, data in files.items())).encode())


def _sent(folder: PacketFolder) -> list[str]:
    with suppress(InputError):  # then nothing is known to be ours, which errs on the safe side
        return folder.read(_SENT, list[str]) or []
    return []


def _remember(folder: PacketFolder, fingerprint: str) -> None:
    with suppress(MinutebookError):  # a packet that is read-only can still be exported
        folder.write(_SENT, list(dict.fromkeys([fingerprint, *_sent(folder)]))[:_REMEMBERED])
