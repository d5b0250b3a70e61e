"""Sources made of several files: Word documents, zips, and the folder of a Slack export."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from core.errors import InputError
from core.readers.draft import Draft
from core.readers.limits import check_size
from core.readers.recognise import parse_json, recognise
from core.readers.slack import read_slack, slack_messages
from core.readers.text import decode

_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_MAIN_FILE = re.compile(r"_chat\.txt|.*whatsapp.*\.txt|conversations\.json", re.IGNORECASE)
_TRANSCRIPTS = (".vtt", ".srt", ".sbv", ".txt", ".md", ".json", ".jsonl", ".tsv", ".csv")
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_BREAKS = {f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}noBreakHyphen": "-"}


@dataclass(frozen=True)
class Member:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def read_zip(path: Path, format: str | None) -> Draft:
    """Nothing is unpacked to disk, and no member is read past the size that it declares."""
    try:
        with zipfile.ZipFile(path) as archive:

            def read(entry: zipfile.ZipInfo) -> bytes:
                with archive.open(entry) as file:
                    return file.read(entry.file_size)

            members = [
                Member(PurePosixPath(entry.filename), entry.file_size, partial(read, entry))
                for entry in archive.infolist()
                if not entry.is_dir() and not entry.filename.startswith("__MACOSX")
            ]
            return _read_members(members, path.name, format)
    # RuntimeError is how zipfile reports a password, or a compression that it does not know.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{path.name} is damaged or has a password ({error}). Save or export it again."
        ) from error


def is_slack_export(folder: Path) -> bool:
    """The whole export, or the folder of one channel."""
    return any(_slack_days(folder))


def read_slack_folder(folder: Path) -> Draft:
    days = [_on_disk(path) for path in _slack_days(folder)]
    if not days:
        raise InputError(f"{folder} is a folder, and not a Slack export. Choose a file in it.")
    return _read_days(days, slack_users(folder), folder.name)


def slack_users(folder: Path) -> object:
    files = (place / "users.json" for place in (folder, folder.absolute().parent))
    return next((_json(_on_disk(path)) for path in files if path.is_file()), None)


def _slack_days(folder: Path) -> Iterator[Path]:
    pattern = "*/*.json" if (folder / "users.json").is_file() else "*.json"
    days = (path for path in folder.glob(pattern) if _SLACK_DAY.fullmatch(path.name))
    is_export = any(
        (place / "users.json").is_file() for place in (folder, folder.absolute().parent)
    )
    return days if is_export else iter(())


def _on_disk(path: Path) -> Member:
    return Member(PurePosixPath(path.as_posix()), path.stat().st_size, path.read_bytes)


def _bytes(member: Member) -> bytes:
    check_size(member.size, member.path.name)
    return member.read()


def _json(member: Member) -> object:
    return parse_json(decode(_bytes(member), member.path.name).text, member.path.name)[0]


def _read_members(members: list[Member], name: str, format: str | None) -> Draft:
    for member in members:
        if re.fullmatch(r"word/document\d?\.xml", str(member.path)):
            return recognise(_word_text(_bytes(member), name), name, format)
    if days := [member for member in members if _SLACK_DAY.fullmatch(member.path.name)]:
        users = next((_json(member) for member in members if member.path.stem == "users"), None)
        return _read_days(days, users, name)
    texts = [member for member in members if member.path.suffix.lower() in _TRANSCRIPTS]
    texts = [member for member in texts if _MAIN_FILE.fullmatch(member.path.name)] or texts
    if len(texts) != 1:
        raise InputError(
            f"{name} holds {len(texts) or 'no'} transcripts. Unpack it and choose a file from it."
        )
    return recognise(decode(_bytes(texts[0]), name).text, name, format)


def _read_days(days: list[Member], users: object, name: str) -> Draft:
    check_size(sum(day.size for day in days), name)
    channels: dict[str, list[dict[str, object]]] = {}
    for day in sorted(days, key=lambda day: day.path):
        channels.setdefault(day.path.parent.name, []).extend(slack_messages(_json(day)))
    draft = read_slack(list(channels.values()), users)
    if len(channels) > 1:
        message = f"The export holds {len(channels)} channels"
        draft.repair("WARN-005", message, ", ".join(channels), "Read them one after another")
    elif channel := next(iter(channels)):
        draft.title = f"#{channel}"
    return draft


def _word_text(xml: bytes, name: str) -> str:
    """python-docx would unpack every picture, and leaves out tracked insertions and controls."""
    from xml.etree import ElementTree

    try:
        document = ElementTree.fromstring(xml)
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{name} is a damaged Word file ({error}). Save it again.") from error
    pieces = []
    for element in document.iter():
        if element.tag == f"{_WORD}p":
            pieces.append("\n\n")
        elif element.tag == f"{_WORD}numPr":
            pieces.append("- ")
        elif element.tag == f"{_WORD}t":
            pieces.append(element.text or "")
        elif element.tag == f"{_WORD}tab" and not element.attrib:  # with them, it is a tab stop
            pieces.append("\t")
        else:
            pieces.append(_WORD_BREAKS.get(element.tag, ""))
    return "".join(pieces)
