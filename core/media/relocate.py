"""Tells a packet where its recording has gone."""

from pathlib import Path

from msgspec.structs import replace

from core.errors import InputError
from core.media.probe import probe
from core.meeting import Record
from core.sources.gather import length_mismatch
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from core.transcript import Transcript


def relocate_recording(folder: PacketFolder, recording: Path) -> str | None:
    """Returns a warning where its length does not fit the transcript."""
    facts = probe(recording)
    if not facts.audio_tracks:
        raise InputError(f"{recording.name} has no audio track. Choose a recording with sound.")
    with lock_for(folder.path, "write"):
        record = folder.require("record", Record)
        folder.write("record", replace(record, recording=str(recording.absolute())))
        return length_mismatch(facts.duration_ms, folder.require("transcript", Transcript))
