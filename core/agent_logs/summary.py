"""A log's totals, with the main conversation and the sidechains apart."""

import datetime as dt
from collections import Counter
from pathlib import Path

from msgspec import Struct

from core.agent_logs.index import MAIN, NONE, Kind, Log


class Totals(Struct):
    prompts: int = 0
    replies: int = 0
    tool_calls: int = 0
    tool_errors: int = 0
    api_errors: int = 0
    system_errors: int = 0
    interruptions: int = 0
    compactions: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_read_input_tokens: int = 0
    peak_context: int = 0


class Summary(Struct):
    title: str | None
    sessions: list[str]
    cwd: str | None
    files: list[Path]
    started: dt.datetime | None
    ended: dt.datetime | None
    models: list[str]
    line_types: dict[str, int]
    repeated_lines: int
    broken_lines: int
    main: Totals
    sidechains: Totals


def moment(time: float) -> dt.datetime | None:
    return dt.datetime.fromtimestamp(time, dt.UTC) if time else None


def summarise(log: Log) -> Summary:
    sides = (Totals(), Totals())
    kinds: tuple[Counter[int], ...] = (Counter(), Counter())
    started = ended = 0.0
    for entry in log.entries:
        kinds[entry.thread != MAIN][entry.kind] += 1
        if entry.time:
            started, ended = min(started or entry.time, entry.time), max(ended, entry.time)
        if entry.kind == Kind.REPLY:
            side = sides[entry.thread != MAIN]
            side.input_tokens += entry.input_tokens
            side.output_tokens += entry.output_tokens
            side.cache_creation_input_tokens += entry.cache_creation_input_tokens
            side.cache_read_input_tokens += entry.cache_read_input_tokens
            side.peak_context = max(side.peak_context, entry.context)
    for call in log.calls:
        side = sides[call.thread != MAIN]
        side.tool_calls += call.line != NONE
        side.tool_errors += call.failed
    for side, count in zip(sides, kinds, strict=True):
        side.prompts, side.replies = count[Kind.PROMPT], count[Kind.REPLY]
        side.api_errors, side.system_errors = count[Kind.API_ERROR], count[Kind.SYSTEM_ERROR]
        side.interruptions, side.compactions = count[Kind.INTERRUPTION], count[Kind.COMPACTION]
    return Summary(
        log.title,
        list(log.sessions),
        log.cwd,
        log.files,
        moment(started),
        moment(ended),
        list(log.models),
        dict(log.line_types.most_common()),
        log.repeated_lines,
        log.broken_lines,
        *sides,
    )
