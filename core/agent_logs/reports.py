"""The rows of each report, made one at a time. Sizes are characters of text."""

import datetime as dt
import heapq
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from core.agent_logs.index import MAIN, NONE, Call, Entry, Kind, Log, Threads
from core.agent_logs.records import Block, Usage
from core.agent_logs.summary import moment
from core.packet.markup import shorten

EXCERPT = 200
_MAIN_INPUTS = ("command", "file_path", "pattern", "url", "query", "skill", "description")
_DIRECTION_MARKS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")  # they would reverse a table's row
_ERRORS: dict[int, str] = {Kind.API_ERROR: "api", Kind.SYSTEM_ERROR: "system"}


class Located(Struct):
    message: int  # counted from 1, as `messages` lists them
    file: Path
    line: int
    time: dt.datetime | None
    thread: str


class CallRow(Located):
    tool: str
    id: str | None
    input: object
    about: str  # the input, in short
    status: str
    size: int
    excerpt: str


class BloatRow(CallRow):
    share: float


class ErrorRow(Located):
    kind: str
    tool: str | None
    id: str | None
    about: str
    error: str


class MessageRow(Located):
    role: str
    kind: str
    blocks: list[str]
    size: int
    usage: dict[str, int] | None
    context: int | None
    excerpt: str


class SkillRow(Located):
    skill: str
    by: str
    arguments: str
    status: str
    injected_size: int | None
    calls: list[CallRow]


class ToolRow(Struct):
    tool: str
    thread: str  # main or sidechains
    calls: int = 0
    errors: int = 0
    total_size: int = 0
    largest_size: int = 0
    message: int = 0  # with the largest result


def excerpt(text: str, length: int = EXCERPT) -> str:
    """Looks only at the start, since a result can run to megabytes."""
    return shorten(_DIRECTION_MARKS.sub(" ", text[: length * 20]), length)


def tools(log: Log, threads: Threads) -> list[ToolRow]:
    rows: dict[tuple[str, int], ToolRow] = {}
    for call in _calls(log, threads):
        side = "main" if call.thread == MAIN else "sidechains"
        row = rows.setdefault((side, call.tool), ToolRow(log.tool_name(call.tool), side))
        row.calls += call.line != NONE
        row.errors += call.failed
        row.total_size += call.size
        if call.size > row.largest_size or not row.message:
            row.largest_size, row.message = call.size, log.places[_last_line(call)].entry + 1
    return sorted(rows.values(), key=lambda row: (row.thread, -row.calls, row.tool))


def bloat(log: Log, threads: Threads, count: int) -> Iterator[BloatRow]:
    total = sum(call.size for call in _calls(log, threads)) or 1
    answered = (call for call in _calls(log, threads) if call.result_line != NONE)
    for call in heapq.nlargest(count, answered, key=lambda call: call.size):
        share = round(call.size / total, 4)
        fields = (*_where(log, call.result_line), *_call_facts(log, call))
        yield BloatRow(*fields, share)


def trace_tool(log: Log, threads: Threads, name: str) -> Iterator[CallRow]:
    for call in _calls(log, threads):
        if call.line != NONE and log.tool_name(call.tool).casefold() == name.casefold():
            yield _call_row(log, call)


def trace_skill(log: Log, threads: Threads, name: str) -> Iterator[SkillRow]:
    wanted = name.removeprefix("/").casefold()
    for each in log.invocations:
        skill = each.skill.casefold()
        if not threads.has(each.thread) or wanted not in (skill, skill.rpartition(":")[2]):
            continue
        end = len(log.calls) if each.end_call is None else each.end_call
        after = (log.calls[number] for number in range(each.first_call, end))
        calls = [_call_row(log, c) for c in after if c.thread == each.thread and c.line != NONE]
        by, status = (
            ("user", "ok") if each.call == NONE else ("model", _status(log.calls[each.call]))
        )
        where = _where(log, each.line)
        yield SkillRow(*where, each.skill, by, each.arguments, status, each.injected_size, calls)


def errors(log: Log, threads: Threads) -> Iterator[ErrorRow]:
    calls = sorted((c.result_line, n) for n, c in enumerate(log.calls) if c.failed)
    others = ((entry.first_line, NONE) for entry in log.entries if entry.kind in _ERRORS)
    for line, number in heapq.merge(calls, others):
        entry = log.entries[log.places[line].entry]
        if not threads.has(entry.thread):
            continue
        if number == NONE:
            text = excerpt("\n".join(log.read(line).texts))
            yield ErrorRow(*_where(log, line), _ERRORS[entry.kind], None, None, "", text)
        else:
            tool, id, _, about, _, _, text = _call_facts(log, log.calls[number])
            yield ErrorRow(*_where(log, line), "tool", tool, id, about, text)


def messages(log: Log, threads: Threads) -> Iterator[MessageRow]:
    for entry in log.entries:
        if threads.has(entry.thread):
            yield message_row(log, entry, log.blocks(entry))


def message_row(log: Log, entry: Entry, blocks: list[Block]) -> MessageRow:
    kind, bodies = Kind(entry.kind), [block.body for block in blocks]
    is_reply = kind is Kind.REPLY
    is_system = kind in (Kind.SYSTEM, Kind.SYSTEM_ERROR, Kind.COMPACTION)
    usage = {name: getattr(entry, name) for name in Usage.__struct_fields__} if is_reply else None
    return MessageRow(
        *_where(log, entry.first_line),
        "assistant" if is_reply or kind is Kind.API_ERROR else "system" if is_system else "user",
        kind.name.lower(),
        [block.type or "(none)" for block in blocks],
        sum(map(len, bodies)),
        usage,
        entry.context if is_reply else None,
        excerpt(next(filter(None, bodies), "")),
    )


def _calls(log: Log, threads: Threads) -> Iterator[Call]:
    return (call for call in log.calls if threads.has(call.thread))


def _last_line(call: Call) -> int:
    return call.line if call.result_line == NONE else call.result_line


def _where(log: Log, line: int) -> tuple[int, Path, int, dt.datetime | None, str]:
    number = log.places[line].entry
    entry = log.entries[number]
    return number + 1, *log.locate(line), moment(entry.time), log.threads[entry.thread]


def _call_row(log: Log, call: Call) -> CallRow:
    fields = (*_where(log, call.line), *_call_facts(log, call))
    return CallRow(*fields)


def _call_facts(log: Log, call: Call) -> tuple[str, str | None, object, str, str, int, str]:
    asked = Block() if call.line == NONE else log.block(call.line, call.block)
    result = Block() if call.result_line == NONE else log.block(call.result_line, call.result_block)
    given = asked.input if isinstance(asked.input, dict) else {}
    about = next((str(given[key]) for key in _MAIN_INPUTS if given.get(key)), None) or asked.body
    return (
        log.tool_name(call.tool),
        asked.id or result.tool_use_id,
        asked.input,
        excerpt(about),
        _status(call),
        call.size,
        excerpt(result.body),
    )


def _status(call: Call) -> str:
    return "no result" if call.result_line == NONE else "error" if call.failed else "ok"
