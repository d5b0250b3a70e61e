"""From a packet to a file in any format."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from core.corrections.load import load_meeting
from core.errors import InputError, UsageError
from core.exports import subtitles, tracker
from core.exports.destination import save_file, save_folder
from core.exports.document import Document, plain
from core.exports.formats import FORMATS, FormatName, Include, Painter, format_of
from core.exports.html import to_html, to_page
from core.exports.markdown import to_markdown
from core.exports.minutes import minutes
from core.exports.packet import packet_files
from core.exports.picture import to_svg
from core.meeting import Meeting
from core.mindmap.tree import mindmap_tree
from core.notes.store import read_notes
from core.storage.folder import PacketFolder

_DEFAULT = Include()
_TRANSCRIPTS = {"txt": subtitles.to_txt, "srt": subtitles.to_srt, "vtt": subtitles.to_vtt}


def export(
    folder: PacketFolder,
    format: FormatName,
    target: Path,
    painter: Painter,
    include: Include = _DEFAULT,
    *,
    overwrite: bool = False,
) -> Path:
    """Returns what it wrote. For a packet, `target` is the folder to put it in."""
    meeting = load_meeting(folder)
    meeting = meeting if include.slides else replace(meeting, slides=())
    pictures = folder.pictures(meeting)
    notes = read_notes(folder) if include.notes else ""
    if format != "packet":
        data = _render(meeting, format, painter, include, notes, pictures)
        save_file(folder, target, data, overwrite=overwrite)
        return target
    if target.resolve().is_relative_to(folder.path.resolve()):
        raise InputError(f"{target} is inside the packet. Choose a folder outside it.")
    name = f"transcript-{_file_name(meeting.record.packet_id)}"
    return save_folder(folder, target / name, packet_files(meeting, notes, pictures))


def export_document(
    folder: PacketFolder,
    document: Document,
    target: Path,
    painter: Painter,
    *,
    overwrite: bool = False,
) -> None:
    """Saves a summary or a recipe in the format that `target`'s name ends in."""
    format = format_of(target)
    if format is None or FORMATS[format].subject != "minutes":
        raise UsageError(f"End the name {target.name} in .md, .html, .docx or .pdf.")
    save_file(folder, target, _render_document(document, format, painter), overwrite=overwrite)


def _render(
    meeting: Meeting,
    format: FormatName,
    painter: Painter,
    include: Include,
    notes: str,
    pictures: Mapping[str, bytes],
) -> bytes:
    match FORMATS[format].subject:
        case "actions":
            write = tracker.to_csv if format == "csv" else tracker.to_xlsx
            return write(meeting, uncertain=include.uncertain)
        case "transcript":
            return _TRANSCRIPTS[format](meeting.transcript).encode()
        case "mindmap":
            svg = to_svg(mindmap_tree(meeting))
            return painter.png(svg) if format == "png" else svg.encode()
    return _render_document(minutes(meeting, include, notes, pictures), format, painter)


def _render_document(document: Document, format: FormatName, painter: Painter) -> bytes:
    if format == "pdf":
        return painter.pdf(to_html(document), plain(document.title))
    if format == "docx":
        from core.exports.word import to_docx

        return to_docx(document)
    return (to_page if format == "html" else to_markdown)(document).encode()


def suggested_name(meeting: Meeting, format: FormatName, subject: str = "") -> str:
    """A file name that every system takes."""
    record, kind = meeting.record, FORMATS[format]
    words = (record.date, _file_name(record.title)[:60].strip(), subject or kind.subject)
    return " ".join(str(word) for word in words if word) + kind.suffix


def _file_name(text: str) -> str:
    return plain(re.sub(r'[<>:"/\\|?*]', " ", text)).strip(". ")
