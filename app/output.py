"""How every command answers: the envelope or plain lines, the exit code, and progress."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer

from core.control import Control
from core.errors import ApprovalRequired, Cancelled, InputError, MinutebookError, UsageError

PROTOCOL_VERSION = "1.0"
AsJson = Annotated[bool, typer.Option("--json", help="Print the JSON envelope.")]
Compact = Annotated[bool, typer.Option("--compact", help="Print JSON on one line.")]


@dataclass
class Reply:
    """What a command has to say. A failure keeps whatever was set before it."""

    data: object = None
    lines: list[str] = field(default_factory=list)
    warnings: list[object] = field(default_factory=list)
    meta: dict[str, object] = field(default_factory=dict)
    streamed: bool = False  # the envelope is begun, and its data is out


@contextmanager
def answering(command: str, as_json: bool, *, compact: bool = False) -> Iterator[Reply]:
    reply = Reply()
    failure: MinutebookError | None = None
    try:
        yield reply
    except MinutebookError as error:
        failure = error
    except BrokenPipeError:  # `| head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KeyboardInterrupt, typer.Abort):  # the second is Ctrl+C at a question
        failure = Cancelled()
    except Exception as error:  # noqa: BLE001 - the one place where a bug becomes a message
        failure = _unforeseen(error)
    if reply.streamed:
        rest = envelope(command, reply, failure)
        del rest["data"]
        print("\n]}," + to_json(rest, compact=True)[1:])
    elif as_json:
        print(to_json(envelope(command, reply, failure), compact=compact))
    else:
        for line in reply.lines:
            print(line)
        for warning in reply.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        if failure:
            print(f"Error: {failure}", file=sys.stderr)
    if failure:
        raise typer.Exit(failure.exit_code)


def refuse_arguments(command: str, reason: str, *, compact: bool) -> NoReturn:
    """The envelope for a command line that never reached its command."""
    from core.web.links import redact_within

    failure = UsageError(f"{redact_within(reason).rstrip('.')}. Add --help to see what it takes.")
    print(to_json(envelope(command, Reply(), failure), compact=compact))
    sys.exit(failure.exit_code)


def _unforeseen(error: Exception) -> MinutebookError:
    if isinstance(error, OSError) and error.filename:
        return InputError(
            f"Cannot use {error.filename} ({error.strerror}). Check the name and its permissions."
        )
    from traceback import extract_tb

    # Its place and not its words, which may quote the meeting.
    at = extract_tb(error.__traceback__)[-1]
    fault = f"{type(error).__name__} in {Path(at.filename).name}, line {at.lineno}"
    return MinutebookError(f"Minutebook hit a fault of its own ({fault}). Please report it.")


def stream_rows(reply: Reply, rows: Iterable[object]) -> None:
    """Prints `data.rows` as they come, for an answer that may not fit in memory."""
    print('{"data":{"rows":[', end="")
    reply.streamed = True
    for number, row in enumerate(rows):
        sys.stdout.write(f"{',' if number else ''}\n{to_json(row, compact=True)}")


def stream_lines(lines: Iterable[str]) -> bool:
    """Says whether there were any. A terminal gets no control characters; a pipe gets all."""
    on_terminal, any_line = sys.stdout.isatty(), False
    for line in lines:
        print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", line) if on_terminal else line)
        any_line = True
    return any_line


def envelope(command: str, reply: Reply, failure: MinutebookError | None) -> dict[str, object]:
    meta = {"command": command, "protocol_version": PROTOCOL_VERSION, "warnings": reply.warnings}
    return {
        "ok": failure is None,
        "data": reply.data,
        "error": describe_error(failure) if failure else None,
        "meta": meta | reply.meta,
    }


def describe_error(error: MinutebookError) -> dict[str, object]:
    gate = {"gate": {"type": error.gate}} if isinstance(error, ApprovalRequired) else {}
    return {
        "code": error.code,
        "message": str(error),
        "retryable": error.retryable,
        "exit_code": error.exit_code,
        **gate,
    }


def to_json(value: object, *, compact: bool = False) -> str:
    try:
        encoded = msgspec.json.encode(value, enc_hook=_path_as_text)
    except UnicodeEncodeError:  # a file's name that is not Unicode, which only an escape can hold
        plain = msgspec.to_builtins(value, enc_hook=_path_as_text)
        return json.dumps(plain, indent=None if compact else 2)
    return (encoded if compact else msgspec.json.format(encoded)).decode()


def _path_as_text(value: object) -> str:
    if isinstance(value, Path):
        return str(value)
    raise NotImplementedError(type(value))


@contextmanager
def progress_bar(title: str) -> Iterator[Control]:
    """A control that draws a bar on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield Control()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1.0)
        yield Control(
            lambda step: bar.update(
                task, completed=step.fraction, description=f"{title}: {step.detail or step.stage}"
            )
        )
