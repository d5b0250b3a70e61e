"""Reports as lines of text."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import asdict

from core.agent_logs.reports import SkillRow, excerpt
from core.agent_logs.summary import Summary

_MEASURED_ROWS = 500  # the rest follow these rows' widths, so that a table can stream
_WIDEST = 60
_HEADINGS = {"about": "Input", "api_errors": "API errors"}
_CALL_COLUMNS = ("line", "tool", "status", "size", "about")


def row_table(rows: Iterable[Struct], columns: Sequence[str]) -> Iterator[str]:
    return _table(
        list(map(_heading, columns)), ([_value(row, name) for name in columns] for row in rows)
    )


def skill_lines(rows: Iterable[SkillRow]) -> Iterator[str]:
    for row in rows:
        text = "no text" if row.injected_size is None else f"{row.injected_size:,} characters"
        yield excerpt(f"{row.skill} {row.arguments}")
        yield excerpt(
            f"By the {row.by} at {row.file.name}:{row.line} ({row.thread}, {_cell(row.time)}): "
            f"{row.status}, {text} injected"
        )
        yield from (f"  {line}" for line in row_table(row.calls, _CALL_COLUMNS))
        yield ""


def summary_lines(summary: Summary) -> Iterator[str]:
    sessions = summary.sessions
    facts = {
        "Title": summary.title,
        "Session": sessions[0] if len(sessions) == 1 else None,
        "Sessions": len(sessions) if len(sessions) > 1 else None,
        "Folder": summary.cwd,
        "Files": len(summary.files) if len(summary.files) > 1 else None,
        "Time": summary.started and f"{_cell(summary.started)} to {_cell(summary.ended)} UTC",
        "Models": ", ".join(summary.models),
        "Lines": ", ".join(f"{count:,} {name}" for name, count in summary.line_types.items()),
        "Replayed": summary.repeated_lines and f"{summary.repeated_lines:,}, counted once",
    }
    yield from (f"{name:<10}{excerpt(str(value), 400)}" for name, value in facts.items() if value)
    yield ""
    sides = asdict(summary.sidechains)
    yield from _table(
        ["", "Main", "Sidechains"],
        ([_heading(name), value, sides[name]] for name, value in asdict(summary.main).items()),
    )


def _heading(name: str) -> str:
    return _HEADINGS.get(name) or name.replace("_", " ").capitalize()


def _value(row: Struct, name: str) -> object:
    if name == "output_tokens":
        return (getattr(row, "usage", None) or {}).get(name)
    return getattr(row, name)


def _table(headings: Sequence[object], rows: Iterator[Sequence[object]]) -> Iterator[str]:
    first = list(islice(rows, _MEASURED_ROWS))
    if not first:
        return
    columns = list(zip(headings, *first, strict=True))
    widths = [max(len(_cell(value)) for value in column) for column in columns]
    sides = [">" if any(isinstance(v, int | float) for v in column) else "<" for column in columns]
    for row in chain([headings], first, rows):
        cells = zip(row, sides, widths, strict=True)
        yield "  ".join(f"{_cell(value):{side}{width}}" for value, side, width in cells).rstrip()


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.1%}"
        case dt.datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case list():
            counts = Counter(value).items()
            return _cell(", ".join(f"{name} ×{n}" if n > 1 else name for name, n in counts))
    return excerpt(str(getattr(value, "name", value)), _WIDEST)
