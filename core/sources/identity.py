"""A packet's name: readable from the file's name, and unique by the file's content."""

import re
import unicodedata
from pathlib import Path

from core.options import SpeechOptions
from core.storage.files import digest, file_digest

_ZOOM_NAME = re.compile(
    r"GMT\d{8}-\d{6}_(?:Recording.*|(?P<topic>.+?)(?:_\d+x\d+)?(?:\.transcript|\.cc)?)"
)


def fingerprint(path: Path) -> str:
    if not path.is_dir():
        return file_digest(path)
    return digest("".join(file_digest(file) for file in sorted(path.rglob("*.json"))).encode())


def slug(text: str) -> str:
    """Safe in a file's name on any system, and possibly empty."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower())[:48].strip("-")


def packet_id(name: str, content: str, speech: SpeechOptions) -> str:
    part = f"{content} {speech.start_ms or 0} {speech.end_ms}"
    return f"{slug(Path(name).stem) or 'meeting'}-{digest(part.encode())[:10]}"


def title_from(name: str) -> str:
    stem = Path(name).stem
    if zoom := _ZOOM_NAME.fullmatch(stem):
        stem = zoom["topic"] or "Zoom meeting"
    title = re.sub(r"[_\s]+|(?<!\d)-|-(?!\d)", " ", stem).split()
    text = " ".join(title) or "Meeting"
    return text[0].upper() + text[1:]
