"""`log ...`: questions about Claude Code session logs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from msgspec import Struct

from app.output import AsJson, Reply, answering, progress_bar, stream_lines, stream_rows, to_json
from core.agent_logs import reports
from core.agent_logs.files import find_logs
from core.agent_logs.index import Log, Threads
from core.agent_logs.scan import broken_lines_warning, read_log
from core.agent_logs.summary import summarise
from core.agent_logs.tables import row_table, skill_lines, summary_lines
from core.errors import UsageError

commands = typer.Typer()
log = typer.Typer(no_args_is_help=True, help="Analyse Claude Code session logs.")
commands.add_typer(log, name="log")

Source = Annotated[
    Path, typer.Argument(help="A .jsonl log, a folder of them, or the folder the agent worked in.")
]
Latest = Annotated[bool, typer.Option("--latest", help="Of a folder, only the newest session.")]
Thread = Annotated[
    Threads | None, typer.Option(help="Sub-agents are the sidechains. Default: main.")
]
R = TypeVar("R", bound=Struct)


@log.command()
def summary(source: Source, latest: Latest = False, as_json: AsJson = False) -> None:
    """Prompts, replies, tool calls, errors and tokens."""
    with answering("log summary", as_json) as reply:
        reply.data = totals = summarise(_read(source, latest, reply))
        reply.lines += summary_lines(totals)


@log.command()
def bloat(
    source: Source,
    count: Annotated[int, typer.Argument(min=1, help="How many to show.")] = 10,
    thread: Thread = None,
    latest: Latest = False,
    as_json: AsJson = False,
) -> None:
    """The largest tool results."""
    with _report("bloat", source, thread, latest, as_json) as report:
        rows = reports.bloat(report.log, report.threads, count)
        report.table(rows, "size share tool line id about", "No tool results.")


@log.command()
def tools(
    source: Source, thread: Thread = None, latest: Latest = False, as_json: AsJson = False
) -> None:
    """Calls, errors and result sizes for each tool."""
    with _report("tools", source, thread, latest, as_json) as report:
        rows = reports.tools(report.log, report.threads)
        report.table(rows, "tool calls errors total_size largest_size", "No tool calls.")


@log.command()
def trace_tool(
    source: Source,
    name: Annotated[str, typer.Argument(help="Such as Read or Bash.")],
    thread: Thread = None,
    latest: Latest = False,
    as_json: AsJson = False,
) -> None:
    """Every call of one tool, in order, with its result."""
    with _report("trace-tool", source, thread, latest, as_json) as report:
        rows = reports.trace_tool(report.log, report.threads, name)
        nothing = f"No calls of {name}. Tools in the log: {_names(report.log.tools)}."
        report.table(rows, "line time id status size about excerpt", nothing)


@log.command()
def trace_skill(
    source: Source,
    name: Annotated[str, typer.Argument(help="With or without its plugin's name.")],
    thread: Thread = None,
    latest: Latest = False,
    as_json: AsJson = False,
) -> None:
    """Every use of one skill, with the tool calls that followed."""
    with _report("trace-skill", source, thread, latest, as_json) as report:
        rows = reports.trace_skill(report.log, report.threads, name)
        known = _names(each.skill for each in report.log.invocations)
        report.show(rows, skill_lines, f"No uses of {name}. Skills in the log: {known}.")


@log.command()
def errors(
    source: Source, thread: Thread = None, latest: Latest = False, as_json: AsJson = False
) -> None:
    """Failed tool calls, API errors and system errors."""
    with _report("errors", source, thread, latest, as_json) as report:
        rows = reports.errors(report.log, report.threads)
        report.table(rows, "line time kind tool about error", "No errors.")


@log.command()
def messages(
    source: Source, thread: Thread = None, latest: Latest = False, as_json: AsJson = False
) -> None:
    """Every message, with its size and tokens."""
    with _report("messages", source, thread, latest, as_json) as report:
        rows = reports.messages(report.log, report.threads)
        report.table(rows, "line time role kind size context output_tokens blocks", "No messages.")


@log.command()
def extract(
    source: Source,
    filter: Annotated[str, typer.Argument(help="A jq filter, such as '.type'.")],
    arg: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Sets $NAME in the filter.")
    ] = None,
    latest: Latest = False,
    as_json: AsJson = False,
) -> None:
    """Run a jq filter on each line. Strings are printed bare, as by `jq -r`."""
    with answering("log extract", as_json) as reply:
        from core.agent_logs.extract import extract as run

        if any("=" not in each for each in arg or ()):
            raise UsageError("Write --arg as NAME=VALUE.")
        variables = dict(each.split("=", 1) for each in arg or ())
        files = find_logs(source, latest=latest) if source.is_dir() else [source]
        values = run(files, filter, variables, reply.warnings.append)
        if as_json:
            stream_rows(reply, values)
        else:
            stream_lines(v if isinstance(v, str) else to_json(v, compact=True) for v in values)


@dataclass
class _Report:
    log: Log
    threads: Threads
    reply: Reply
    as_json: bool

    def table(self, rows: Iterable[Struct], columns: str, nothing: str) -> None:
        names = columns.split()
        if "line" in names and len(self.log.files) > 1:
            names.insert(names.index("line"), "file")
        if self.threads is not Threads.MAIN:
            names.insert(0, "thread")
        self.show(rows, lambda rows: row_table(rows, names), nothing)

    def show(
        self, rows: Iterable[R], lines: Callable[[Iterable[R]], Iterable[str]], nothing: str
    ) -> None:
        if self.as_json:
            stream_rows(self.reply, rows)
        elif not stream_lines(lines(rows)):
            self.reply.lines.append(nothing)


@contextmanager
def _report(
    name: str, source: Path, thread: Threads | None, latest: bool, as_json: bool
) -> Iterator[_Report]:
    with answering(f"log {name}", as_json) as reply:
        found = _read(source, latest, reply)
        threads = thread or found.usual_threads
        reply.meta["thread"] = threads
        if not thread and threads is Threads.MAIN and len(found.threads) > 1:
            reply.warnings.append("Sub-agents are left out. Add --thread all to see them.")
        yield _Report(found, threads, reply, as_json)


def _read(source: Path, latest: bool, reply: Reply) -> Log:
    with progress_bar("Reading") as control:
        found = read_log(source, control, latest=latest)
    if found.broken_lines:
        reply.warnings.append(broken_lines_warning(found.broken_lines))
    return found


def _names(names: Iterable[str]) -> str:
    return reports.excerpt(", ".join(sorted(set(names))), 600) or "none"
