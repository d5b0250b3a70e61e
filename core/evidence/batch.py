"""Many reads from one JSON Lines file, all checked before any runs."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.consent import consent_needed
from core.engines import Download, Shelf
from core.errors import ApprovalRequired, InputError, MinutebookError, UsageError, reading, writing
from core.evidence.bundle import SCHEMA_VERSION, Json, json_file
from core.evidence.flow import preview
from core.evidence.request import Request
from core.evidence.routes import locate
from core.readers.text import decode
from core.storage.files import digest, make_folder, write_whole
from core.storage.temporary import PRIVATE
from core.web.links import is_link

MAX_ROWS = 100
MAX_BYTES = 1 << 20
SUMMARY = "batch-summary.json"
Status = Literal["pending", "running", "completed", "stopped", "failed"]


class Row(Struct, frozen=True):
    id: str
    line: int
    request: Request
    estimate: Json = {}

    @property
    def place(self) -> Json:
        return {"id": self.id, "line": self.line, "reader": self.estimate["reader"]}

    @property
    def downloads(self) -> list[Download]:
        return list(self.estimate["model_download"]["downloads"])


class Batch(Struct, frozen=True):
    sha256: str
    rows: list[Row]

    @property
    def gates(self) -> list[Json]:
        return [{"id": row.id, "type": ApprovalRequired.gate} for row in self.rows if row.downloads]

    @property
    def downloads(self) -> list[Download]:
        return list(dict.fromkeys(each for row in self.rows for each in row.downloads))


def check_batch(file: str, shelf: Shelf) -> Batch:
    path = locate(file)
    with reading(path), path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is larger than 1 MiB. Split it into smaller batches.")
    lines = [
        (n, text)
        for n, text in enumerate(decode(data, path.name).text.split("\n"), 1)
        if text.strip()
    ]
    if not 1 <= len(lines) <= MAX_ROWS:
        raise InputError(f"{path.name} has {len(lines)} rows. A batch takes 1 to {MAX_ROWS}.")
    rows: dict[str, Row] = {}
    for number, (line, text) in enumerate(lines, 1):
        with _at(path, line):
            row = _row(text, number, line, path.parent)
            if rows.setdefault(row.id.casefold(), row) is not row:
                raise InputError(f"The id '{row.id}' is used twice. Give each row its own.")
    checked = []
    for row in rows.values():
        with _at(path, row.line):
            checked.append(replace(row, estimate=preview(row.request, shelf)))
    return Batch(digest(data), checked)


class BatchRun:
    """The summary is replaced around each row, so it is true whenever the run is killed."""

    def __init__(self, batch: Batch, root: Path, *, allow_download: bool) -> None:
        if batch.downloads and not allow_download:
            raise consent_needed(batch.downloads)
        self._batch, self._root = batch, root.absolute()
        self._items = [row.place | {"status": "pending", "result": None} for row in batch.rows]
        make_folder(self._root.parent)
        with writing(self._root):
            try:
                self._root.mkdir(PRIVATE)
            except FileExistsError as error:
                raise InputError(f"{root} is there already. Choose a new --workdir.") from error

    def run(self, read: Callable[[Request, Path], tuple[Status, Json]]) -> None:
        """`read` gives a row's status and envelope."""
        for number, (row, item) in enumerate(zip(self._batch.rows, self._items, strict=True), 1):
            folder = f"{number:03d}-{row.id}"
            item |= {"status": "running", "workdir": folder}
            self._save()
            item["status"], item["result"] = read(row.request, self._root / folder)
            self._save()

    @property
    def summary(self) -> Json:
        counts = Counter(item["status"] for item in self._items)
        status = "completed_with_stops" if counts["stopped"] else "complete"
        if counts["pending"] or counts["running"] or counts["failed"]:
            status = "running" if counts["pending"] or counts["running"] else "failed"
        return {
            "schema_version": SCHEMA_VERSION,
            "workdir": str(self._root),
            "manifest_sha256": self._batch.sha256,
            "status": status,
            "total": len(self._items),
            **{name: counts[name] for name in ("completed", "stopped", "failed")},
            "items": self._items,
        }

    def _save(self) -> None:
        write_whole(self._root / SUMMARY, json_file(self.summary), durable=True)


def _row(text: str, number: int, line: int, folder: Path) -> Row:
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats)
        if not isinstance(fields, dict):
            raise ValueError("Expected an object")
        if barred := [key for key in fields if re.fullmatch("workdir|config|allow_.*", key)]:
            raise InputError(
                f"A row cannot set '{barred[0]}'. Consent and places go on the command line."
            )
        name = fields.pop("id", f"item{number:03d}")
        request = msgspec.convert(fields, Request)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{error}. Write one JSON object, with `input` in it.") from error
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name)):
        raise InputError("An id is 1 to 64 letters, digits, '_' or '-'. Choose another.")
    if is_link(request.input):
        raise InputError("A batch takes files only. Give the link to `minutebook read`.")
    reference = request.align_reference and str(folder / request.align_reference)
    given = request.input and str(folder / request.input)
    return Row(name, line, replace(request, input=given, align_reference=reference))


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("A key is given twice")
    return fields


@contextmanager
def _at(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except MinutebookError as error:
        kind = InputError if isinstance(error, UsageError) else type(error)
        raise kind(f"{path.name}, line {line}: {error}") from error
