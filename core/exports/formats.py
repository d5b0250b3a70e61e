"""What can be exported, and what goes into it."""

from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

FormatName = Literal[
    "markdown", "html", "docx", "pdf", "xlsx", "csv", "txt", "srt", "vtt", "svg", "png", "packet"
]
Subject = Literal["minutes", "actions", "transcript", "mindmap", "packet"]


class Format(Struct, frozen=True):
    subject: Subject
    label: str
    suffix: str


FORMATS: dict[FormatName, Format] = {
    "pdf": Format("minutes", "PDF", ".pdf"),
    "docx": Format("minutes", "Word", ".docx"),
    "html": Format("minutes", "Web page", ".html"),
    "markdown": Format("minutes", "Markdown", ".md"),
    "xlsx": Format("actions", "Excel", ".xlsx"),
    "csv": Format("actions", "CSV", ".csv"),
    "txt": Format("transcript", "Plain text", ".txt"),
    "srt": Format("transcript", "SRT subtitles", ".srt"),
    "vtt": Format("transcript", "WebVTT subtitles", ".vtt"),
    "png": Format("mindmap", "PNG", ".png"),
    "svg": Format("mindmap", "SVG", ".svg"),
    "packet": Format("packet", "Packet folder", ""),
}


def format_of(path: Path) -> FormatName | None:
    suffix = path.suffix.lower()
    return next((name for name, kind in FORMATS.items() if suffix and kind.suffix == suffix), None)


class Include(Struct, frozen=True):
    """What goes in besides the items. Rejected items and off-the-record lines always are."""

    uncertain: bool = False  # in minutes and trackers
    notes: bool = False  # in minutes and packets
    transcript: bool = False  # at the end of minutes
    slides: bool = True  # in minutes, trackers and packets


class Painter(Protocol):
    """Sets type in any script, which takes a graphics library."""

    def pdf(self, html: str, title: str) -> bytes: ...

    def png(self, svg: str) -> bytes: ...
