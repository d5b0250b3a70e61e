"""A packet's meeting as the user has corrected it."""

from core.corrections.log import read_log
from core.meeting import Meeting
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for


def load_original(folder: PacketFolder) -> Meeting:
    with lock_for(folder.path, "write"):  # a new run replaces its three files one by one
        return folder.original()


def load_corrected(folder: PacketFolder) -> tuple[Meeting, list[str]]:
    """With a sentence on each correction that a later run has left without a place."""
    original, entries = load_original(folder), read_log(folder).done
    if not entries:
        return original, []
    from core.corrections.replay import basis_of, replay
    from core.corrections.withhold import on_the_record

    draft, unplaced = replay(original, basis_of(original), entries)
    return on_the_record(draft), unplaced


def load_meeting(folder: PacketFolder) -> Meeting:
    return load_corrected(folder)[0]
