"""The calendar day that a spoken due phrase means, where it can mean only one."""

import datetime as dt
import re
from collections.abc import Callable

WEEKDAYS = (
    "monday|montag|lundi|lunes",
    "tuesday|dienstag|mardi|martes",
    "wednesday|mittwoch|mercredi|miércoles",
    "thursday|donnerstag|jeudi|jueves",
    "friday|freitag|vendredi|viernes",
    "saturday|samstag|samedi|sábado",
    "sunday|sonntag|dimanche|domingo",
)
MONTHS = (
    "january|januar|janvier|enero",
    "february|februar|février|febrero",
    "march|märz|mars|marzo",
    "april|avril|abril",
    "may|mai|mayo",
    "june|juni|juin|junio",
    "july|juli|juillet|julio",
    "august|août|agosto",
    "september|septembre|septiembre",
    "october|oktober|octobre|octubre",
    "november|novembre|noviembre",
    "december|dezember|décembre|diciembre",
)
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
FRIDAY = 4
ANY_WEEKDAY = "|".join(WEEKDAYS)
ANY_MONTH = "|".join(MONTHS)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_NEXT_WEEK = r"next week|nächste[rn]? woche"
# "Next Friday" is this week's to some people and next week's to others.
_UNCLEAR = re.compile(
    rf"\b(?:or|oder|after(?! (?:this|the) (?:call|meeting))|ago|last|following|next month"
    rf"|(?:übernächst|kommend|folgend|prochain|próxim)\w*"
    rf"|(?:next|nächsten) (?:{ANY_WEEKDAY})|(?:days?|weeks?) (?:before|from (?!now)))\b"
)
# With one of these, a weekday is not the coming one: "Friday in two weeks".
_FURTHER_OFF = re.compile(
    rf"(?<!this )(?<!next )(?<!diese )(?<!dieser )(?<!nächste )(?<!nächster )(?<!nächsten )"
    rf"\b(?:weeks?|wochen?|months?|monate?n?|{ANY_MONTH})\b|\d/\d|\d\.\d\d?\."
)
RECENT_DAYS = 31  # a date so lately past may be overdue, and not next year's


def resolve_due(phrase: str, held_on: dt.date | None) -> dt.date | None:
    said = phrase.casefold().strip()
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", said):
            return dt.date.fromisoformat(said)
        if held_on is None or _UNCLEAR.search(said):
            return None
        for pattern, meaning in _MEANINGS:
            if match := re.search(rf"\b(?:{pattern})(?!\w)", said):
                return meaning(match, held_on)
    except ValueError:  # the 31st of a short month
        return None
    return None


def _position(names: tuple[str, ...], word: str) -> int:
    return next(index for index, spellings in enumerate(names) if word in spellings.split("|"))


def _day_of_month(match: re.Match[str], held_on: dt.date) -> dt.date | None:
    month, day = _position(MONTHS, match["month"]) + 1, int(match["day"])
    if year := re.search(r"\b20\d\d\b", match.string):
        return dt.date(int(year[0]), month, day)
    date = dt.date(held_on.year + ((month, day) < (held_on.month, held_on.day)), month, day)
    return date if (date - held_on).days < 365 - RECENT_DAYS else None


def _coming_day(match: re.Match[str], held_on: dt.date) -> dt.date:
    day = int(match["day"])
    return (held_on if day >= held_on.day else _next_month(held_on)).replace(day=day)


def _weekday(match: re.Match[str], held_on: dt.date) -> dt.date | None:
    if _FURTHER_OFF.search(match.string):
        return None
    ahead = _position(WEEKDAYS, match[0]) - held_on.weekday()
    if re.search(_NEXT_WEEK, match.string):
        return held_on + dt.timedelta(ahead + 7)
    return held_on + dt.timedelta(ahead % 7) if ahead else None


def _end_of_week(match: re.Match[str], held_on: dt.date) -> dt.date | None:
    ahead = FRIDAY - held_on.weekday() + 7 * ("next" in match[0])
    return held_on + dt.timedelta(ahead) if ahead >= 0 else None


def _from_now(match: re.Match[str], held_on: dt.date) -> dt.date:
    count = COUNTS.get(match["count"]) or int(match["count"])
    return held_on + dt.timedelta(count * (7 if match["unit"] == "week" else 1))


def _next_month(day: dt.date) -> dt.date:
    return (day.replace(day=1) + dt.timedelta(32)).replace(day=1)


_MEANINGS: tuple[tuple[str, Callable[[re.Match[str], dt.date], dt.date | None]], ...] = (
    (rf"{_DAY} (?:of |de )?(?P<month>{ANY_MONTH})", _day_of_month),
    (rf"(?P<month>{ANY_MONTH}) (?:the )?{_DAY}", _day_of_month),
    (r"the (?P<day>\d{1,2})(?:st|nd|rd|th)$", _coming_day),
    (ANY_WEEKDAY, _weekday),
    (r"übermorgen|pasado mañana|après-demain", lambda _, day: day + dt.timedelta(2)),
    (r"tomorrow|(?<!heute )morgen|demain", lambda _, day: day + dt.timedelta(1)),
    (r"end of (?:the |this |next )?week", _end_of_week),
    (r"end of (?:the |this )?month", lambda _, day: _next_month(day) - dt.timedelta(1)),
    (rf"(?:with)?in (?P<count>\d\d?|{'|'.join(COUNTS)}) (?P<unit>day|week)s?", _from_now),
    (
        r"today|tonight|this (?:morning|afternoon|evening)|(?:end of (?:the )?day|eod)$"
        r"|after (?:this|the) (?:call|meeting)|heute|aujourd'hui|hoy",
        lambda _, day: day,
    ),
)
