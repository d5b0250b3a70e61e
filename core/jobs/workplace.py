"""Where a job works. A first run uses a hidden folder, which is renamed in once it is whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.control import Control
from core.errors import writing
from core.storage.files import make_folder
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for


def packet_place(output_dir: Path, packet_id: str) -> PacketFolder:
    return PacketFolder(output_dir / f"transcript-{packet_id}")


@contextmanager
def working_on(packet: PacketFolder, control: Control) -> Iterator[PacketFolder]:
    """One job at a time has a packet. A draft outlives a failure only if it holds finished work."""
    from filelock import Timeout

    lock = lock_for(packet.path, "job")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            control.report("waiting", 0, "waiting for another Minutebook to finish this meeting")
    draft = PacketFolder(packet.path.with_name(f".{packet.path.name}.part"))
    try:
        folder = packet if packet.is_whole else draft
        make_folder(folder.state)
        yield folder
    finally:
        if not any(path.is_file() for path in draft.state.rglob("*")):
            shutil.rmtree(draft.path, ignore_errors=True)
        lock.release()


def move_in(draft: PacketFolder, packet: PacketFolder) -> bool:
    """False where the place was taken (by `parse`, say), so that only the state has moved."""
    with writing(packet.path):
        if not packet.path.exists():
            draft.path.rename(packet.path)
            return True
        make_folder(packet.state)
        # The record goes last, since it marks a packet as whole.
        for path in sorted(draft.state.iterdir(), key=lambda path: path.stem == "record"):
            shutil.rmtree(packet.state / path.name, ignore_errors=True)  # if it is a folder
            path.replace(packet.state / path.name)
        return False
