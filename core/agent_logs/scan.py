"""The one pass over a log's files."""

import datetime as dt
from collections import defaultdict, deque
from pathlib import Path

from core.agent_logs.files import find_logs, raw_lines
from core.agent_logs.index import MAIN, NONE, Call, Entry, Invocation, Kind, Log, Place
from core.agent_logs.records import Block, Line, Usage, decode_line, slash_command
from core.control import Control
from core.errors import InputError, reading
from core.packet.markup import counted

_REPORT_EVERY = 2_000  # lines


def read_log(path: Path, control: Control, *, latest: bool = False) -> Log:
    log = Log(find_logs(path, latest=latest))
    with reading(path):
        total, done = sum(file.stat().st_size for file in log.files), 0
    scanner = _Scanner(log)
    for file in log.files:
        log.file_starts.append(len(log.places))
        offset = 0
        for number, raw in enumerate(raw_lines(file), len(log.places)):
            log.places.add(scanner.take(raw, number, Place(offset)))
            offset += len(raw)
            if not number % _REPORT_EVERY:
                control.report("read", (done + offset) / max(total, done + offset))
        done += offset
    if not log.entries:
        raise InputError(f"{path.name} holds no Claude Code messages. Choose a session's .jsonl.")
    return log


def broken_lines_warning(count: int) -> str:
    return f"Skipped {counted(count, 'broken line')}. A log in use may end in mid-line."


class _Scanner:
    """Keeps ids as their 64-bit hashes: a million ids as strings would double the memory."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._seen: set[int] = set()
        self._replies: dict[int, int] = {}
        self._calls: dict[int, int] = {}
        self._threads: dict[str, int] = {}
        self._tools: dict[str, int] = {}
        # By file and thread: skills at work until the next prompt, and those awaiting their text.
        self._running: dict[tuple[int, int], list[Invocation]] = defaultdict(list)
        self._awaiting: dict[tuple[int, int], deque[Invocation]] = defaultdict(deque)
        self._strand = (0, MAIN)

    def take(self, raw: bytes, number: int, place: Place) -> Place:
        log, line = self._log, decode_line(raw)
        if line is None:
            log.broken_lines += bool(raw.strip())
            return place
        if line.uuid:
            if (key := hash(line.uuid)) in self._seen:
                log.repeated_lines += 1
                return place
            self._seen.add(key)
        log.line_types[line.type or "(none)"] += 1
        if line.type == "summary":
            log.title = line.summary or log.title
        blocks = line.blocks
        if (kind := _kind(line, blocks)) is not None:
            self._message(line, blocks, kind, number, place)
        return place

    def _message(
        self, line: Line, blocks: list[Block], kind: Kind, number: int, place: Place
    ) -> None:
        log, thread = self._log, MAIN
        if line.is_sidechain:
            thread = _numbered(line.agent_id or "sidechain", self._threads, log.threads)
        if line.session_id:
            log.sessions[line.session_id] = None
        log.cwd = log.cwd or line.cwd
        if len(log.file_starts) != self._strand[0]:
            self._end_skills(*self._running)
        self._strand = (len(log.file_starts), thread)
        if kind is Kind.REPLY:
            self._reply(line, thread, number, place)
        else:
            place.entry = log.entries.add(Entry(kind, thread, _time(line), number, number))
        if kind is Kind.PROMPT:
            self._end_skills(self._strand)
            if command := slash_command(line.said):
                self._start_skill(command[0].removeprefix("/"), command[1], number, NONE)
        elif kind is Kind.INJECTED and line.is_meta:
            self._inject(line.said)
        for position, block in enumerate(blocks):
            if block.type == "tool_use":
                self._call(block, thread, number, position)
            elif block.type == "tool_result":
                self._result(block, thread, number, position)

    def _reply(self, line: Line, thread: int, number: int, place: Place) -> None:
        log, message = self._log, line.message
        assert message
        fresh = len(log.entries)
        place.entry = self._replies.setdefault(hash(message.id), fresh) if message.id else fresh
        if place.entry == fresh:
            entry = Entry(Kind.REPLY, thread, _time(line), number, number)
            log.entries.add(_with_usage(entry, message.usage))
            self._awaiting.pop(self._strand, None)
            if message.model and message.model != "<synthetic>":
                log.models[message.model] = None
        else:
            entry = log.entries[place.entry]
            place.earlier, entry.last_line = entry.last_line, number
            log.entries[place.entry] = _with_usage(entry, message.usage)

    def _call(self, block: Block, thread: int, line: int, position: int) -> None:
        number, call = self._paired(block.id, thread)
        if call.line != NONE:
            return
        call.tool = _numbered(block.name or "(unnamed)", self._tools, self._log.tools)
        call.line, call.block = line, position
        self._keep(number, call)
        if block.name == "Skill" and isinstance(given := block.input, dict):
            skill = given.get("skill") or given.get("command") or ""
            self._start_skill(str(skill), str(given.get("args") or ""), line, number)

    def _result(self, block: Block, thread: int, line: int, position: int) -> None:
        number, call = self._paired(block.tool_use_id, thread)
        call.result_line, call.result_block = line, position
        call.size, call.failed = len(block.body), bool(block.is_error)
        self._keep(number, call)

    def _paired(self, id: str | None, thread: int) -> tuple[int, Call]:
        fresh = len(self._log.calls)
        number = self._calls.setdefault(hash(id), fresh) if id else fresh
        return number, Call(thread) if number == fresh else self._log.calls[number]

    def _keep(self, number: int, call: Call) -> None:
        if number == len(self._log.calls):
            self._log.calls.add(call)
        else:
            self._log.calls[number] = call

    def _start_skill(self, skill: str, arguments: str, line: int, call: int) -> None:
        started = Invocation(skill, arguments, self._strand[1], line, call, len(self._log.calls))
        self._log.invocations.append(started)
        self._running[self._strand].append(started)
        self._awaiting[self._strand].append(started)

    def _inject(self, text: str) -> None:
        awaiting = self._awaiting[self._strand]
        while text and awaiting:
            invocation = awaiting.popleft()
            if invocation.call == NONE or not self._log.calls[invocation.call].failed:
                invocation.injected_size = len(text)
                return

    def _end_skills(self, *strands: tuple[int, int]) -> None:
        for strand in strands:
            self._awaiting.pop(strand, None)
            for invocation in self._running.pop(strand, ()):
                invocation.end_call = len(self._log.calls)


def _kind(line: Line, blocks: list[Block]) -> Kind | None:
    if line.type == "system":
        if line.subtype == "compact_boundary":
            return Kind.COMPACTION
        return Kind.SYSTEM_ERROR if line.level == "error" else Kind.SYSTEM
    if line.message is None:
        return None
    if line.type == "assistant":
        return Kind.API_ERROR if line.is_api_error_message else Kind.REPLY
    return _user_kind(line, blocks) if line.type == "user" else None


def _user_kind(line: Line, blocks: list[Block]) -> Kind:
    for block in blocks:
        if block.type == "tool_result":
            return Kind.RESULT
    if line.is_compact_summary:
        return Kind.COMPACT_SUMMARY
    if line.is_interruption:
        return Kind.INTERRUPTION
    is_typed = line.said or any(block.type != "text" for block in blocks)
    return Kind.PROMPT if is_typed and not line.is_meta else Kind.INJECTED


def _with_usage(entry: Entry, usage: Usage | None) -> Entry:
    """Every line of a reply repeats its usage, and only the last has the whole output."""
    if usage:
        entry.input_tokens = usage.input_tokens or 0
        entry.output_tokens = usage.output_tokens or 0
        entry.cache_creation_input_tokens = usage.cache_creation_input_tokens or 0
        entry.cache_read_input_tokens = usage.cache_read_input_tokens or 0
    return entry


def _time(line: Line) -> float:
    try:
        time = dt.datetime.fromisoformat(line.timestamp or "")
    except ValueError:
        return 0
    if not 1970 < time.year < 3000:  # beyond what every system can turn back into a date
        return 0
    return (time if time.tzinfo else time.replace(tzinfo=dt.UTC)).timestamp()


def _numbered(name: str, numbers: dict[str, int], names: list[str]) -> int:
    if name not in numbers:
        numbers[name] = len(names)
        names.append(name)
    return numbers[name]
