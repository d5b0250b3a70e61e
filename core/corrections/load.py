"""A packet's meeting as the user has corrected it."""

from core.meeting import Meeting
from core.storage.folder import PacketFolder


def load_corrected(folder: PacketFolder) -> tuple[Meeting, tuple[str, ...]]:
    return folder.original(), ()


def load_meeting(folder: PacketFolder) -> Meeting:
    return load_corrected(folder)[0]
