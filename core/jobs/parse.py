"""Reads a transcript and writes only its `canonical/` folder."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.canonical import render_canonical
from core.errors import InputError, writing
from core.jobs.workplace import packet_place
from core.media.probe import is_media, probe
from core.meeting import now
from core.options import Options
from core.readers import read_transcript
from core.sources.identity import fingerprint, packet_id
from core.storage.files import make_folder
from core.storage.folder import PacketFolder
from core.storage.ledger import replace_files
from core.storage.locks import lock_for
from core.storage.temporary import temporary_folder
from core.transcript import Transcript


class Parsed(Struct, frozen=True):
    packet: Path
    transcript: Transcript
    warnings: tuple[str, ...] = ()


def parse(path: Path, output_dir: Path, options: Options) -> Parsed:
    if is_media(path) and not probe(path).has_subtitles:
        raise InputError(f"{path.name} is a recording, not a transcript. Use `minutebook process`.")
    transcript = read_transcript(path, options.format)
    transcript = replace(transcript, date=options.date or transcript.date)
    packet = packet_place(output_dir, packet_id(path.name, fingerprint(path), options.speech))
    files = render_canonical(transcript, options.packet.chunk_target_tokens, now()).files
    with lock_for(packet.path, "write"):
        return Parsed(packet.path, transcript, _write(packet, files))


def _write(packet: PacketFolder, files: dict[str, bytes]) -> tuple[str, ...]:
    """Returns the warnings."""
    if packet.is_whole:
        return ("This meeting has a whole packet there already, so it was left as it is.",)
    if packet.path.exists():
        kept = replace_files(packet.path, files)
        return tuple(f"{name} was edited, so it was kept." for name in kept)
    make_folder(output_dir := packet.path.parent)
    with writing(output_dir), temporary_folder(output_dir) as draft:
        replace_files(draft, files)
        draft.rename(packet.path)
    return ()
