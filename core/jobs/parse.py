"""Reads a transcript and writes only its `canonical/` folder."""

import datetime as dt
import shutil
import tempfile
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.canonical import render_canonical
from core.errors import InputError, writing
from core.jobs.workplace import packet_place
from core.media.probe import is_media, probe
from core.options import Options
from core.readers import read_transcript
from core.sources.identity import fingerprint, packet_id
from core.storage.files import make_folder
from core.storage.ledger import replace_files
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
    if packet.is_whole:
        left = "This meeting has a whole packet there already, so it was left as it is."
        return Parsed(packet.path, transcript, (left,))
    now = dt.datetime.now(dt.UTC).replace(microsecond=0)
    files = render_canonical(transcript, options.packet.chunk_target_tokens, now).files
    if packet.path.exists():
        kept = replace_files(packet.path, files)
        return Parsed(
            packet.path, transcript, tuple(f"{name} was edited, so it was kept." for name in kept)
        )
    make_folder(output_dir)
    with writing(output_dir):
        draft = Path(tempfile.mkdtemp(prefix=".", suffix=".part", dir=output_dir))
        try:
            replace_files(draft, files)
            draft.rename(packet.path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return Parsed(packet.path, transcript)
