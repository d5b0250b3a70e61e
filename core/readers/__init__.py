"""Reads a transcript or a chat, whichever product saved it. See docs/formats.md."""

from pathlib import Path

from core.errors import reading
from core.media.probe import MEDIA_SUFFIXES
from core.transcript import Transcript


def read_transcript(path: Path, format: str | None = None) -> Transcript:
    """`path` is a text file, a Word file, a zip, a video, or the folder of a Slack export."""
    from core.readers.draft import finish
    from core.readers.limits import check_size
    from core.readers.recognise import recognise
    from core.readers.text import decode

    with reading(path):
        if path.is_dir():
            from core.readers.archives import read_slack_folder

            return finish(read_slack_folder(path), path.name, "utf-8")
        with path.open("rb") as file:
            head = file.read(4)
            if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                from core.readers.archives import read_zip

                return finish(read_zip(path, format), path.name, "utf-8")
            if path.suffix.lower() in MEDIA_SUFFIXES:
                from core.readers.video import read_subtitles

                return finish(read_subtitles(path), path.name, "utf-8")
            check_size(path.stat().st_size, path.name)
            text, encoding = decode(head + file.read(), path.name)
        draft = recognise(text, path.name, format, lambda: _slack_users(path.parent))
    if encoding == "cp1252":
        draft.repair("WARN-003", "The file is not in Unicode", "", "Read it as Windows-1252")
    return finish(draft, path.name, encoding)


def read_text(text: str, name: str, format: str | None = None) -> Transcript:
    """For text that was pasted or piped in."""
    from core.readers.draft import finish
    from core.readers.limits import check_size
    from core.readers.recognise import recognise

    check_size(len(text), name)
    return finish(recognise(text, name, format), name, "utf-8")


def _slack_users(folder: Path) -> object:
    from core.readers.archives import slack_users

    return slack_users(folder)
