"""A log's reports as rows of a list. A row's key is the number of its message."""

import datetime as dt

from core.agent_logs.overview import Overview
from core.packet.markup import counted
from ui.widgets.row import Chip, Row
from ui.wording import short_day

_FAULTS = {"api": "API error", "system": "System error"}


def local_time(time: dt.datetime | None) -> str:
    here = time.astimezone() if time else None
    return f"{short_day(here.date())}, {here:%H:%M}" if here else ""


def tool_rows(found: Overview) -> list[Row]:
    most = max((tool.calls for tool in found.tools), default=0) or 1
    return [
        Row(
            tool.tool,
            tool.message,
            aside=counted(tool.calls, "call"),
            below=(
                Chip(f"{counted(tool.total_size, 'character')}, largest {tool.largest_size:,}"),
                *([Chip(counted(tool.errors, "error"), "danger")] if tool.errors else []),
            ),
            weight=500,
            share=tool.calls / most,
            symbol_tone="accent",
            tooltip="Shows its largest result",
        )
        for tool in found.tools
    ]


def result_rows(found: Overview) -> list[Row]:
    return [
        Row(
            result.about or result.tool,
            result.message,
            above=(Chip(result.tool, "text", strong=True), Chip(local_time(result.time))),
            aside=f"{counted(result.size, 'character')} · {result.share:.1%}",
            share=result.size / (found.results[0].size or 1),
            symbol_tone="accent",
        )
        for result in found.results
    ]


def error_rows(found: Overview) -> list[Row]:
    rows = [
        Row(
            error.error,
            error.message,
            above=(Chip(error.tool or _FAULTS[error.kind], "danger", strong=True),),
            aside=local_time(error.time),
            detail=error.about,
        )
        for error in found.errors
    ]
    if rest := found.error_count - len(rows):
        rows.append(Row(f"{rest:,} more. `minutebook log errors` lists them all.", tone="muted"))
    return rows
