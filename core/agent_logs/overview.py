"""All that the window shows of a log, worked out ahead so that drawing reads no file."""

from itertools import islice

from msgspec import Struct

from core.agent_logs import reports
from core.agent_logs.index import MAIN, Kind, Log, Threads
from core.agent_logs.records import Block
from core.agent_logs.summary import Summary, summarise

MOST_POINTS, MOST_RESULTS, MOST_ERRORS = 1_000, 100, 1_000
MOST_CHARACTERS = 50_000  # of one block


class Point(Struct):
    message: int
    time: float
    context: int
    thread: int
    compacted: bool  # since the point before


class Overview(Struct):
    summary: Summary
    threads: Threads
    points: list[Point]
    tools: list[reports.ToolRow]
    results: list[reports.BloatRow]
    errors: list[reports.ErrorRow]
    error_count: int


class Opened(Struct):
    row: reports.MessageRow
    parts: list[tuple[str, str]]  # headings and texts


def overview(log: Log, threads: Threads | None = None) -> Overview:
    summary = summarise(log)
    if threads is None:
        threads = Threads.MAIN if log.usual_threads is Threads.MAIN else Threads.SIDECHAINS
    side = summary.main if threads.has(MAIN) else summary.sidechains
    return Overview(
        summary,
        threads,
        _points(log, threads, side.replies),
        reports.tools(log, threads),
        list(reports.bloat(log, threads, MOST_RESULTS)),
        list(islice(reports.errors(log, threads), MOST_ERRORS)),
        side.tool_errors + side.api_errors + side.system_errors,
    )


def open_message(log: Log, number: int) -> Opened:
    """A tool's result comes with the call that it answers."""
    entry = log.entries[number - 1]
    blocks = log.blocks(entry)
    asked = [log.block(call.line, call.block) for call in log.calls_answered_by(entry)]
    parts = [(_heading(block), _cut(_readable(block))) for block in (*asked, *blocks)]
    return Opened(reports.message_row(log, entry, blocks), parts)


def _points(log: Log, threads: Threads, replies: int) -> list[Point]:
    """Where there are too many replies, each run of them is shown by its highest."""
    step, seen = replies // MOST_POINTS + 1, 0
    points: list[Point] = []
    compacted = False
    for number, entry in enumerate(log.entries, 1):
        if not threads.has(entry.thread):
            continue
        compacted |= entry.kind == Kind.COMPACTION
        if entry.context:
            point = Point(number, entry.time, entry.context, entry.thread, compacted)
            if not seen % step:
                points.append(point)
            else:
                points[-1].compacted = point.compacted = compacted or points[-1].compacted
                points[-1] = max(points[-1], point, key=lambda each: each.context)
            seen, compacted = seen + 1, False
    return points


def _heading(block: Block) -> str:
    if block.type == "tool_use":
        return f"Call of {block.name}"
    if block.type == "tool_result":
        return "Error" if block.is_error else "Result"
    return (block.type or "block").replace("_", " ").capitalize()


def _readable(block: Block) -> str:
    if isinstance(block.input, dict):  # as JSON, the lines of an edit would run together
        return "\n".join(f"{name}: {value}" for name, value in block.input.items())
    return block.body


def _cut(text: str) -> str:
    rest = len(text) - MOST_CHARACTERS
    return text if rest <= 0 else f"{text[:MOST_CHARACTERS]}\n… and {rest:,} more characters"
