"""A packet's folder: the results of its stages, kept in `_state/` beside the pages."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from core.errors import InputError, reading
from core.findings import Findings
from core.meeting import Meeting, Record
from core.slides import Slide
from core.storage.files import read_stamped, write_stamped
from core.transcript import Transcript

T = TypeVar("T")
_CURE = "Process the meeting's source again to rebuild it; corrections are kept."
ORIGINAL = ("record", "transcript", "findings")


def state_stamp(packet: str, name: str) -> str:
    """Changes with that file, and is empty without it. No pathlib: a search asks thousands."""
    try:
        stat = os.stat(f"{packet}/_state/{name}.json")  # noqa: PTH116
    except OSError:
        return ""
    return f"{stat.st_ino}:{stat.st_mtime_ns}:{stat.st_size}"


@dataclass(frozen=True)
class PacketFolder:
    path: Path

    @property
    def state(self) -> Path:
        return self.path / "_state"

    @property
    def is_whole(self) -> bool:
        return (self.state / "record.json").is_file()

    def read(self, name: str, kind: type[T]) -> T | None:
        return read_stamped(self.state / f"{name}.json", kind, _CURE)

    def require(self, name: str, kind: type[T]) -> T:
        value = self.read(name, kind)
        if value is None:
            raise InputError(
                f"{self.path} is not a whole packet: it has no _state/{name}.json. "
                "Choose a transcript-… folder made by `minutebook process`."
            )
        return value

    def write(self, name: str, value: object) -> None:
        write_stamped(self.state / f"{name}.json", value)

    def original(self) -> Meeting:
        """The meeting as the pipeline left it, before the user's corrections."""
        return Meeting(
            self.require("record", Record),
            self.require("transcript", Transcript),
            self.require("findings", Findings),
            self.read("slides", tuple[Slide, ...]) or (),
        )

    def write_original(self, meeting: Meeting) -> None:
        self.write("transcript", meeting.transcript)
        self.write("findings", meeting.findings)
        if meeting.slides or (self.state / "slides.json").exists():
            self.write("slides", meeting.slides)
        self.write("record", meeting.record)

    def pictures(self, meeting: Meeting) -> dict[str, bytes]:
        """The JPEG of each of the meeting's slides, by its file's name. A lost one is left out."""
        paths = {slide.file: self.state / slide.file for slide in meeting.slides}
        with reading(self.state):
            return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
