"""A packet's files as they lie, read with no knowledge of how they were made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from core.errors import InputError, reading
from core.packet import names
from core.packet.markup import one_line
from core.review.result import Issue

T = TypeVar("T")
_ANCHOR = re.compile(r'<a id="([^"\n]*)"')
_LINK = re.compile(r"(?<!\\)(?:\\\\)*\]\(([^()\s]*)\)")


class Line(Struct):
    id: str
    text: str
    start_ms: int | None = None
    speaker: str | None = None


class Lines(Struct):
    segments: list[Line]


class Cited(Struct):
    segment_id: str
    text_snippet: str


class Claim(Struct):
    """An item or a sentence of the report."""

    id: str = "a summary sentence"
    citation: Cited | None = None
    supporting: list[Cited] = []
    context: list[Cited] = []
    citations: list[Cited] = []
    answer_citation: Cited | None = None

    @property
    def quotes(self) -> list[Cited]:
        every = (
            self.citation,
            self.answer_citation,
            *self.supporting,
            *self.context,
            *self.citations,
        )
        return [cited for cited in every if cited]


class ReportedTopic(Struct):
    id: str
    segment_ids: list[str]
    summary: Claim | None = None


class Report(Struct):
    action_items: list[Claim]
    decisions: list[Claim]
    questions: list[Claim]
    topics: list[ReportedTopic]
    extraction_stats: dict[str, object]
    entities: list[Claim] = []
    summary: list[Claim] = []

    @property
    def items(self) -> list[Claim]:
        return [*self.action_items, *self.decisions, *self.questions, *self.entities]


class Registered(Struct):
    id: str
    file: str


class Registry(Struct):
    anchors: list[Registered]


class ChunkEntry(Struct):
    file: str


class ChunkIndex(Struct):
    total_segments: int
    chunks: list[ChunkEntry]


@dataclass(frozen=True, slots=True)
class Mark:
    """An anchor or a link, and where it stands."""

    value: str
    file: str
    line: int


class PacketOnDisk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.unreadable: list[Issue] = []
        with reading(path):
            # Hidden files are the system's own, such as macOS's `._00-index.md`.
            self.markdown = sorted(
                entry.name
                for entry in path.iterdir()
                if entry.suffix == ".md" and not entry.name.startswith(".")
            )
        texts = {name: self.text(name) for name in self.markdown if names.PAGE_FILE.fullmatch(name)}
        self.pages = {name: text.split("\n") for name, text in texts.items() if text is not None}
        if not self.pages and not self.has(names.REPORT):
            raise InputError(
                f"{path} is not a packet: it holds none of the pages. "
                "Choose a transcript-… folder made by `minutebook process`."
            )
        canonical = self.data(names.CANONICAL, Lines)
        self.lines = canonical.segments if canonical else None
        self.line_by_id = {line.id: line for line in self.lines or ()}
        self.report = self.data(names.REPORT, Report)
        self.registry = self.data(names.ANCHORS, Registry)
        self.index = self.data(names.CHUNK_INDEX, ChunkIndex)
        self.chunks = {
            name: self.data(name, Lines)
            for name in (f"canonical/{c.file}" for c in (self.index.chunks if self.index else ()))
        }
        self.mermaid, self.ascii = self.text(names.MERMAID), self.text(names.ASCII)

    def has(self, name: str) -> bool:
        """Whether this is a file or a folder inside the packet."""
        try:
            path = (self.path / name).resolve()
            return path.is_relative_to(self.path.resolve()) and path.exists()
        except (OSError, ValueError):  # no file can have that name
            return False

    def text(self, name: str) -> str | None:
        if not self.has(name):
            return None
        try:
            return (self.path / name).read_text(encoding="utf-8-sig")
        except OSError as error:
            self.unreadable.append(Issue("", f"It cannot be read ({error.strerror}).", name))
        except UnicodeDecodeError:
            self.unreadable.append(Issue("", "It is not saved as UTF-8.", name))
        return None

    def data(self, name: str, kind: type[T]) -> T | None:
        text = self.text(name)
        try:
            return None if text is None else msgspec.json.decode(text, type=kind)
        except msgspec.DecodeError as error:
            self.unreadable.append(Issue("", f"It is damaged ({error}).", name))
            return None

    @cached_property
    def spoken(self) -> dict[str, str]:
        """Each line's words, spaced as a page shows them."""
        return {name: one_line(line.text) for name, line in self.line_by_id.items()}

    @cached_property
    def anchors(self) -> list[Mark]:
        return list(self._marks(_ANCHOR, "<a id="))

    @cached_property
    def anchor_by_id(self) -> dict[str, Mark]:
        return {anchor.value: anchor for anchor in reversed(self.anchors)}

    @cached_property
    def links(self) -> list[Mark]:
        return list(self._marks(_LINK, "]("))

    def _marks(self, pattern: re.Pattern[str], sign: str) -> Iterator[Mark]:
        for name, lines in self.pages.items():
            for number, line in enumerate(lines, 1):
                if sign in line:
                    yield from (Mark(value, name, number) for value in pattern.findall(line))
