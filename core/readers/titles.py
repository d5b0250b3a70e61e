"""A meeting's title and date, as a file's first lines or its name give them."""

import datetime as dt
import re
from contextlib import suppress

from core.due_dates import MONTHS

NUMERIC_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
# As headings and file names also write them: short, and in Portuguese, Italian and Dutch.
_OTHER_MONTHS = (
    "jan janeiro gennaio januari",
    "feb fevereiro febbraio februari",
    "mar março maart",
    "apr aprile",
    "maio maggio mei",
    "jun junho giugno",
    "jul julho luglio",
    "aug augustus",
    "sep sept setembro settembre",
    "oct outubro ottobre",
    "nov novembro",
    "dec dezembro dicembre",
)
_MONTH_NUMBERS = {
    name: number
    for number, (usual, others) in enumerate(zip(MONTHS, _OTHER_MONTHS, strict=True), 1)
    for name in (*usual.split("|"), *others.split())
}
_YEAR = r"(?P<y>(?:19|20)\d\d)(?!\d)"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<m>[^\W\d_]{3,10})\.?"
_PLAIN_DATES = (
    r"(?<!\d)(?P<y>(?:19|20)\d\d)[-_./年년] ?(?P<m>\d\d?)[-_./月월] ?(?P<d>\d\d?)(?!\d)",
    r"(?<!\d)(?P<y>20\d\d)(?P<m>\d\d)(?P<d>\d\d)(?!\d)",
    rf"(?<!\d){_DAY}[ _-](?:de |of )?{_MONTH},?[ _-](?:de )?{_YEAR}",
    rf"{_MONTH}[ _-]{_DAY},?[ _-]{_YEAR}",
)
_YEAR_LAST = r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2(20\d\d|\d\d)(?!\d|[./-]\d)"
# What products put around the name that the meeting was given.
_DECORATION = (
    r"^(?:title|subject|topic|meeting(?: title)?|titel|titre|t[ií]tulo) ?: "
    r"|^whatsapp[ -]chat (?:with|mit|-) |^(?:chat de|discussion) whatsapp (?:con|avec) "
    r"|-\d{8}[_ ]\d{4,6}(?:UTC)?-.*| \(\d{4}-\d\d-\d\d [^)]*\).*| - \d{4}[/_]\d\d[/_]\d\d .*"
    r"|_otter_ai.*| [-–] (?:transcript|transkript|transcription|transcripción)$"
)


def find_date(text: str) -> dt.date | None:
    """None too where the day and the month could be either way round."""
    for pattern in _PLAIN_DATES:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            month = found["m"].lower()
            number = int(month) if month.isdecimal() else _MONTH_NUMBERS.get(month, 0)
            with suppress(ValueError):
                return dt.date(int(found["y"]), number, int(found["d"]))
    if not (numbers := re.search(_YEAR_LAST, text)):
        return None
    first, second, year = int(numbers[1]), int(numbers[3]), 2000 + int(numbers[4]) % 100
    readings = set()
    for month_number, day in ((first, second), (second, first)):
        with suppress(ValueError):
            readings.add(dt.date(year, month_number, day))
    return readings.pop() if len(readings) == 1 else None


def date_of_stamp(stamp: object) -> dt.date | None:
    """The local day of a Unix time, in seconds or milliseconds, or of an ISO time."""
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{9,13}(\.\d+)?", text := str(stamp)):
            seconds = float(text)
            return dt.date.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds)
        return dt.datetime.fromisoformat(text).astimezone().date()
    return None


def only_day(days: set[dt.date | None]) -> dt.date | None:
    """A chat that runs for days has no one date: "tomorrow" would be worked out wrongly."""
    return next(iter(days)) if len(days) == 1 else None


def tidy_title(line: str) -> str | None:
    title = re.sub(_DECORATION, "", line[:200], flags=re.IGNORECASE).strip("\"' #")
    return " ".join(title.split()) or None


def title_in_name(stem: str) -> str | None:
    """Only where a product wrapped a title in the name; any other name speaks for itself."""
    return tidy_title(stem) if re.search(_DECORATION, stem, re.IGNORECASE) else None
