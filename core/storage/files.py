"""Writing a file whole or not at all, and JSON that carries its format's version."""

import hashlib
import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from core.errors import InputError, reading, writing

FORMAT_VERSION = 1
PRIVATE = 0o700
T = TypeVar("T")
_DRAFT = re.compile(r"\..+\.(?P<pid>\d{1,9})-\d+\.part")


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


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> None:
    """`durable` is for what cannot be made again: it waits for the disk."""
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.part")
    with writing(path.parent):
        try:
            with draft.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """What `write_whole` had begun when its process was killed."""
    for draft in folder.rglob(".*.part"):
        if match := _DRAFT.fullmatch(draft.name):
            from psutil import pid_exists

            if not pid_exists(int(match["pid"])):
                with suppress(OSError):
                    draft.unlink()


def write_stamped(path: Path, value: object) -> None:
    stamped = {"format_version": FORMAT_VERSION, "value": value}
    write_whole(path, msgspec.json.encode(stamped), durable=True)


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
