"""Reads a transcript or a chat, whichever product saved it. See docs/formats.md."""

from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import reading
from core.media.probe import MEDIA_SUFFIXES
from core.readers.formats import FEED_SUFFIXES, PAGE_SUFFIXES
from core.transcript import Transcript

if TYPE_CHECKING:
    from core.readers.draft import Draft


def read_transcript(path: Path, format: str | None = None) -> Transcript:
    """`path` is a text, page, feed, Word file, zip or video, or the folder of a Slack export."""
    from core.readers.draft import finish

    draft, encoding = read_draft(path, format)
    return finish(draft, path.name, encoding)


def read_draft(path: Path, format: str | None = None) -> tuple["Draft", str]:
    """With the file's encoding."""
    from core.readers.limits import check_size
    from core.readers.recognise import recognise
    from core.readers.text import decode

    with reading(path):
        if path.is_dir():
            from core.readers.archives import read_slack_folder

            return read_slack_folder(path), "utf-8"
        with path.open("rb") as file:
            head = file.read(4)
            if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                from core.readers.archives import read_zip

                return read_zip(path, format), "utf-8"
            if path.suffix.lower() in MEDIA_SUFFIXES:
                from core.readers.video import read_subtitles

                return read_subtitles(path), "utf-8"
            check_size(path.stat().st_size, path.name)
            if path.suffix.lower() in (*PAGE_SUFFIXES, *FEED_SUFFIXES):
                from core.readers.articles import read_as_draft

                return read_as_draft(head + file.read(), path.name, format), "utf-8"
            text, encoding = decode(head + file.read(), path.name)
        draft = recognise(text, path.name, format, lambda: _slack_users(path.parent))
    if encoding == "cp1252":
        draft.repair("WARN-003", "The file is not in Unicode", "", "Read it as Windows-1252")
    return draft, encoding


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
