"""Writing a file whole or not at all, and JSON that carries its format's version."""

import hashlib
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from core.errors import InputError, reading, writing
from core.storage.temporary import PRIVATE, temporary_path

FORMAT_VERSION = 1
T = TypeVar("T")


class Damaged(InputError):
    pass


class _Stamped(msgspec.Struct):
    format_version: int
    value: msgspec.Raw


def make_folder(folder: Path) -> None:
    """Makes `folder` and any missing parents, for their owner alone."""
    with writing(folder):
        for missing in reversed([path for path in (folder, *folder.parents) if not path.is_dir()]):
            missing.mkdir(PRIVATE, exist_ok=True)


def numbered_places(wanted: Path) -> Iterator[Path]:
    """`wanted`, then the names to try where it is taken."""
    yield wanted
    yield from (wanted.with_name(f"{wanted.name}-{number}") for number in count(2))


def write_whole(path: Path, data: bytes, *, durable: bool = False, mode: int = 0o666) -> None:
    """`durable` is for what cannot be made again: it waits for the disk."""
    make_folder(path.parent)
    with writing(path.parent), temporary_path(path.parent) as draft:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)


def write_stamped(path: Path, value: object) -> None:
    """For its owner alone, even in a folder that others can read."""
    stamped = {"format_version": FORMAT_VERSION, "value": value}
    write_whole(path, msgspec.json.encode(stamped), durable=True, mode=0o600)


def read_stamped(path: Path, kind: type[T], cure: str) -> T | None:
    """None where there is no such file. `cure` ends the message about a damaged one."""
    with reading(path):
        if not path.is_file():
            return None
        data = path.read_bytes()
    try:
        stamped = msgspec.json.decode(data, type=_Stamped)
        if stamped.format_version > FORMAT_VERSION:
            raise InputError(f"{path} comes from a newer Minutebook. Update to open it.")
        return msgspec.json.decode(stamped.value, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(f"{path} is damaged ({error}). {cure}") from error


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_digest(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
