"""One record a turn, in JSON or in a table. Products differ only in what they call the fields."""

import csv
import math
import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from core.errors import InputError
from core.readers.draft import Draft, Turn
from core.readers.times import OFFSET, offset_ms
from core.readers.titles import date_of_stamp
from core.readers.values import Record, at, records, text_at

# Field names without case and punctuation, best first. A nested field is joined to its parent.
_TEXT = ("text", "sentence", "transcript", "utterance", "content", "message", "rawtext", "speech")
_SPEAKER = (
    *("speakername", "speakerdisplayname", "speaker", "speakerlabel", "participantname"),
    *("name", "sender", "author", "from", "role", "speakerid"),
)
_START = (
    *("startms", "starttime", "start", "startoffset", "offsetsfrom", "begin", "timestamp0"),
    *("timestamp", "time", "starts", "startseconds"),
)
_END = ("endms", "endtime", "end", "endoffset", "offsetsto", "timestamp1", "ends", "endseconds")
_NOT_TURNS = ("words", "word_segments", "tokens", "chapters", "summary", "speakers")
_DEEPEST = 5  # levels at which the list of turns is looked for
_HEADER_WITHIN = 8  # lines
_LATEST_MS = 10**12  # no offset is so large: such a number is a Unix time


def read_records(document: object) -> Draft | None:
    """Whisper, WhisperX, whisper.cpp, Fireflies, Rev, Teams, AssemblyAI and their like."""
    for holder, items in _lists(document):
        rows = [_flattened(_with_text(item)) for item in items]
        if _is_turns(rows):
            draft = Draft("json", title=text_at(holder, "title") or None)
            draft.date = date_of_stamp(at(holder, "date"))
            language = text_at(document, "language").lower()
            draft.language = language if re.fullmatch("[a-z]{2,3}", language) else None
            _add_rows(draft, rows)
            return draft
    if not text_at(document, "text"):
        return None
    draft = Draft("json")  # one record, or Whisper's answer without its segments
    _add_rows(draft, [_flattened(item) for item in records([document])])
    return draft


def read_table(lines: list[str], name: str) -> Draft | None:
    for place, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in "\t,;|":
            header = [_key(cell) for cell in line[:1000].split(delimiter)]
            if set(header) & set(_TEXT) and set(header) & {*_START, *_SPEAKER}:
                draft = Draft("table")
                above = (line.strip(delimiter + '" ') for line in lines[:place])
                draft.take_front([line for line in above if line and line[:4] != "sep="])
                rows = _rows(lines[place:], header, delimiter, name)
                _add_rows(draft, list(rows))
                return draft
    return None


def _rows(lines: list[str], header: list[str], delimiter: str, name: str) -> Iterator[Record]:
    # Whisper does not quote, so there a quotation mark is part of the speech.
    is_quoted = delimiter in ",;" or '"' in lines[0]
    quoting = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    text_column = next(key for key in _TEXT if key in header)
    reader = csv.reader(
        (f"{line}\n" for line in lines[1:]),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            if not "".join(cells).strip(" -:") or [_key(c[:40]) for c in cells] == header:
                continue
            if len(cells) == 1:
                yield {text_column: cells[0]}
                continue
            if header[-1] == text_column and any(cells[len(header) :]):
                cells[len(header) - 1 :] = [f"{delimiter} ".join(cells[len(header) - 1 :])]
            yield dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(
            f"{name} has a broken row, {reader.line_num} below its header ({error}). Mend that row."
        ) from error


def _lists(document: object) -> Iterator[tuple[object, list[Record]]]:
    """Lists of records with what holds them, outermost first."""
    queue: deque[tuple[object, object, int]] = deque([(None, document, 0)])
    while queue:
        holder, value, depth = queue.popleft()
        if items := records(value):
            yield holder, items
        if depth < _DEEPEST and isinstance(value, dict):
            queue.extend((value, v, depth + 1) for k, v in value.items() if k not in _NOT_TURNS)
        elif depth < _DEEPEST and len(items) == 1:
            queue.append((holder, items[0], depth + 1))


def _with_text(item: Record) -> Record:
    """Rev gives a turn as its words and punctuation, each with its own time."""
    if not (elements := records(item.get("elements"))):
        return item
    timed = [element for element in elements if "ts" in element] or [{}]
    text = "".join(text_at(element, "value") for element in elements)
    return item | {"text": text, "start": timed[0].get("ts"), "end": timed[-1].get("end_ts")}


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _flattened(item: Record) -> Record:
    row = {}
    for key, value in item.items():
        if isinstance(value, list):
            value = {str(place): part for place, part in enumerate(value[:2])}
        if isinstance(value, dict):
            row.update({_key(key + inner): part for inner, part in value.items()})
        else:
            row[_key(key)] = value
    return row


def _first(row: Record, keys: tuple[str, ...]) -> str:
    values = (row.get(key) for key in keys)
    return next((text for v in values if isinstance(v, str | int | float) if (text := str(v))), "")


def _is_turns(rows: list[Record]) -> bool:
    worded = [row for row in rows if _first(row, _TEXT)]
    return len(worded) * 2 >= len(rows) and any(_first(row, _START + _SPEAKER) for row in worded)


def _add_rows(draft: Draft, rows: list[Record]) -> None:
    unit = _unit_ms(rows)
    for row in rows:
        text, speaker, start = (_first(row, keys).strip() for keys in (_TEXT, _SPEAKER, _START))
        if not text:
            draft.skip(start, "Record without words", "SKIP-001")
            continue
        turn = Turn(text, f"Speaker {speaker}" if re.fullmatch(r"\d\d?", speaker) else speaker)
        turn.start_ms, turn.end_ms = _ms(start, unit), _ms(_first(row, _END).strip(), unit)
        if start and turn.start_ms is None and not date_of_stamp(start):
            draft.repair("WARN-001", "Unreadable time", start, "Used the time of the cue before")
        draft.turns.append(turn)


def _number(text: str) -> float | None:
    # A spreadsheet groups the digits of milliseconds: 4,660 or 1.204.660.
    if re.fullmatch(r"\d{1,3}(?:[ ,']\d{3})+|\d{1,3}(?:\.\d{3}){2,}", text):
        text = re.sub(r"\D", "", text)
    try:
        number = float(text.replace(",", ".").removesuffix("s"))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def _unit_ms(rows: list[Record]) -> int:
    """Seconds or milliseconds, told by the pace: nobody takes half a minute over a word."""
    if any("startms" in row or "offsetsfrom" in row for row in rows[:10]):
        return 1
    starts = [_number(_first(row, _START).strip()) for row in rows]
    ends = [_number(_first(row, _END).strip()) for row in rows]
    paces = sorted(
        (until - start) / max(1, len(_first(row, _TEXT)) / 6)
        for row, start, end, following in zip(rows, starts, ends, [*starts, None][1:], strict=True)
        if start is not None and (until := end or following)
    )
    return 1 if paces and paces[len(paces) // 2] > 30 else 1000


def _ms(text: str, unit: int) -> int | None:
    if re.fullmatch(OFFSET, text):
        return offset_ms(text)
    number = _number(text)
    return round(number * unit) if number is not None and number * unit < _LATEST_MS else None
