"""Where a job works. A first run uses a hidden folder, which is renamed in once it is whole."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from core.control import Control
from core.errors import OperationFailed, writing
from core.storage.files import make_folder
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for

DRAFT_DAYS = 30  # how long finished stages wait for their job to be run again


def packet_place(output_dir: Path, packet_id: str) -> PacketFolder:
    return PacketFolder(output_dir / f"transcript-{packet_id}")


@contextmanager
def working_on(packet: PacketFolder, control: Control) -> Iterator[PacketFolder]:
    """One job at a time has a packet. A draft outlives a failure only if it holds finished work."""
    waiting = "waiting for another Minutebook to finish this meeting"
    with lock_for(packet.path, "job", partial(control.report, "waiting", 0, waiting)):
        draft = PacketFolder(packet.path.with_name(f".{packet.path.name}.part"))
        try:
            folder = packet if packet.is_whole else draft
            make_folder(folder.state)
            yield folder
        finally:
            _remove_spent_drafts(packet.path.parent)


@contextmanager
def unless_in_work(packet: Path) -> Iterator[None]:
    """Keeps jobs away from a packet, and refuses where one has it."""

    def refuse() -> None:
        raise OperationFailed(f"{packet.name} is being processed. Cancel that first.")

    with lock_for(packet, "job", refuse):
        yield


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


def _remove_spent_drafts(output_dir: Path) -> None:
    """Those of other jobs too, which may have been killed."""
    lately = time.time() - DRAFT_DAYS * 86_400
    for draft in output_dir.glob(".transcript-*.part"):
        packet = PacketFolder(draft.with_name(draft.stem[1:]))
        with suppress(OperationFailed, OSError), unless_in_work(packet.path):
            stages = PacketFolder(draft).state.rglob("*.json")
            if packet.is_whole or not any(file.stat().st_mtime > lately for file in stages):
                shutil.rmtree(draft)
