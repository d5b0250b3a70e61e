"""What one pass over a log keeps: numbers and places. Text is read again when it is shown."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from pathlib import Path

from msgspec import Struct

from core.agent_logs.files import MAX_LINE_BYTES
from core.agent_logs.packed import Packed
from core.agent_logs.records import Block, Line, decode_line
from core.errors import InputError, reading

NONE = -1  # in place of a number of a line, a message or a tool
MAIN = 0  # the thread of the main conversation


class Threads(StrEnum):
    MAIN = "main"
    SIDECHAINS = "sidechains"
    ALL = "all"

    def has(self, thread: int) -> bool:
        return self is Threads.ALL or (thread == MAIN) == (self is Threads.MAIN)


class Kind(IntEnum):
    PROMPT = 0
    REPLY = 1
    RESULT = 2
    INJECTED = 3
    INTERRUPTION = 4
    COMPACTION = 5
    COMPACT_SUMMARY = 6
    API_ERROR = 7
    SYSTEM_ERROR = 8
    SYSTEM = 9


class Place(Struct, gc=False):
    """Of a line. Lines are numbered from 0, through all the files."""

    offset: int
    entry: int = NONE
    earlier: int = NONE  # the line before it in the same message


class Entry(Struct, gc=False):
    """A message, joined from all its lines."""

    kind: int
    thread: int
    time: float  # 0 if unknown
    first_line: int
    last_line: int
    input_tokens: int = 0
    output_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_read_input_tokens: int = 0

    @property
    def context(self) -> int:
        return self.input_tokens + self.cache_creation_input_tokens + self.cache_read_input_tokens


class Call(Struct, gc=False):
    """A tool call and its result. The log may lack either."""

    thread: int
    tool: int = NONE
    line: int = NONE
    block: int = 0
    result_line: int = NONE
    result_block: int = 0
    size: int = 0
    failed: bool = False


class Invocation(Struct):
    skill: str
    arguments: str
    thread: int
    line: int
    call: int  # NONE for a slash command
    first_call: int
    end_call: int | None = None
    injected_size: int | None = None


@dataclass
class Log:
    files: list[Path]
    file_starts: list[int] = field(default_factory=list)
    places: Packed[Place] = field(default_factory=lambda: Packed(Place, "Qii"))
    entries: Packed[Entry] = field(default_factory=lambda: Packed(Entry, "BIdiiIIII"))
    calls: Packed[Call] = field(default_factory=lambda: Packed(Call, "IiiIiII?"))
    invocations: list[Invocation] = field(default_factory=list)
    threads: list[str] = field(default_factory=lambda: ["main"])
    tools: list[str] = field(default_factory=list)
    sessions: dict[str, None] = field(default_factory=dict)
    models: dict[str, None] = field(default_factory=dict)
    title: str | None = None
    cwd: str | None = None
    line_types: Counter[str] = field(default_factory=Counter)
    repeated_lines: int = 0
    broken_lines: int = 0

    @property
    def usual_threads(self) -> Threads:
        """A sub-agent's own file has nothing but its sidechain."""
        has_main = any(entry.thread == MAIN for entry in self.entries)
        return Threads.MAIN if has_main else Threads.ALL

    def tool_name(self, tool: int) -> str:
        return "(unknown)" if tool == NONE else self.tools[tool]

    def locate(self, line: int) -> tuple[Path, int]:
        """Its file, and its number there as an editor counts."""
        number = bisect_right(self.file_starts, line) - 1
        return self.files[number], line - self.file_starts[number] + 1

    def read(self, line: int) -> Line:
        path, _ = self.locate(line)
        with reading(path), path.open("rb") as file:
            file.seek(self.places[line].offset)
            found = decode_line(file.readline(MAX_LINE_BYTES))
        if found is None:
            raise _rewritten(path)
        return found

    def block(self, line: int, number: int) -> Block:
        blocks = self.read(line).blocks
        if number >= len(blocks):
            raise _rewritten(self.locate(line)[0])
        return blocks[number]

    def calls_answered_by(self, entry: Entry) -> list[Call]:
        calls = self.calls if entry.kind == Kind.RESULT else ()
        return [c for c in calls if c.result_line == entry.first_line and c.line != NONE]

    def blocks(self, entry: Entry) -> list[Block]:
        lines = [entry.last_line]
        while (earlier := self.places[lines[-1]].earlier) != NONE:
            lines.append(earlier)
        return [block for line in reversed(lines) for block in self.read(line).blocks]


def _rewritten(path: Path) -> InputError:
    return InputError(f"{path.name} was rewritten after it was read. Open it again.")
