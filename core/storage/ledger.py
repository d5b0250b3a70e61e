"""Replacing the files that Minutebook wrote in a folder, and never any other."""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path

from core.errors import writing
from core.storage.files import (
    Damaged,
    digest,
    file_digest,
    read_stamped,
    write_stamped,
    write_whole,
)

LEDGER = "canonical/_hashes.json"
# A file may have several hashes of ours while a write is under way, or after one was cut short.
Hashes = dict[str, list[str]]


def replace_files(
    folder: Path, files: Mapping[str, bytes], owns: Callable[[str], bool] = lambda _: False
) -> list[str]:
    """Writes those of `files` that differ, and returns the names of the files it left alone.

    Names are relative to `folder`, with forward slashes. A file written earlier that `owns`
    claims and `files` lacks is deleted. A file that the user made or changed is always left
    alone. The caller holds the folder's write lock.
    """
    known = _read(folder)
    wanted = {name: digest(data) for name, data in files.items()}
    stale = [name for name in known if name not in files and owns(name)]
    found = {name: _digest_on_disk(folder / name) for name in (*files, *stale)}
    kept = {
        name
        for name, now in found.items()
        if now not in (None, wanted.get(name), *known.get(name, ()))
    }
    changed = [name for name in files if name not in kept and found[name] != wanted[name]]
    if changed:
        # Announced first: after a crash, neither the old file nor the new looks like the user's.
        coming = {name: [*known.get(name, ()), wanted[name]] for name in changed}
        write_stamped(folder / LEDGER, known | coming)
    for name in changed:
        write_whole(folder / name, files[name])
    removed = set(stale) - kept
    for name in removed:
        if found[name]:
            _remove(folder, name)
    settled = {name: hashes for name, hashes in known.items() if name not in removed}
    settled |= {name: [wanted[name]] for name in files if name not in kept}
    if changed or settled != known:
        write_stamped(folder / LEDGER, settled)
    return sorted(kept)


def _read(folder: Path) -> Hashes:
    try:
        known = read_stamped(folder / LEDGER, Hashes, "") or {}
    except Damaged:  # then nothing is known to be ours, which errs on the safe side
        return {}
    # A packet from elsewhere must not name files outside itself.
    root = folder.resolve()
    return {
        name: hashes
        for name, hashes in known.items()
        if "\0" not in name and (root / name).resolve().is_relative_to(root)
    }


def _digest_on_disk(path: Path) -> str | None:
    if path.is_file():
        return file_digest(path)
    return "" if path.exists() else None


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    with writing(folder):
        path.unlink(missing_ok=True)
    if path.parent != folder:
        with contextlib.suppress(OSError):  # it still holds something
            path.parent.rmdir()
