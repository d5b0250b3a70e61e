"""A jq filter, run on each line as it was written."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import jq
import msgspec

from core.agent_logs.files import raw_lines
from core.agent_logs.records import mend
from core.agent_logs.reports import excerpt
from core.agent_logs.scan import broken_lines_warning
from core.errors import InputError, OperationFailed, UsageError
from core.packet.markup import counted


def extract(
    files: Iterable[Path], filter: str, variables: Mapping[str, str], warn: Callable[[str], object]
) -> Iterator[object]:
    """As in jq, a line on which the filter fails does not stop the rest."""
    try:
        program = jq.compile(filter, args=dict(variables))
    except ValueError as error:
        cause = str(error).removeprefix("jq: error: ").splitlines()[0].rstrip(":")
        raise UsageError(f"jq cannot read the filter: {cause}. Check it and its quotes.") from error
    ran = broken = failed = 0
    first_fault = ""
    for path in files:
        for number, raw in enumerate(raw_lines(path), 1):
            if not (text := _whole(raw)):
                broken += bool(raw.strip())
                continue
            ran += 1
            try:
                yield from program.input_text(text)
            except ValueError as error:
                failed += 1
                first_fault = first_fault or f"{path.name}:{number}: {excerpt(str(error))}"
    if not ran:
        raise InputError("The log holds no line of JSON. Choose a session's .jsonl.")
    if broken:
        warn(broken_lines_warning(broken))
    if failed == ran:
        raise OperationFailed(f"The filter failed on every line ({first_fault}). Correct it.")
    if failed:
        warn(f"The filter failed on {counted(failed, 'line')}, first at {first_fault}.")


def _whole(raw: bytes) -> str:
    try:
        msgspec.json.decode(raw, type=msgspec.Raw)
        return raw.decode()
    except (ValueError, msgspec.DecodeError, RecursionError):
        return mend(raw).decode()
