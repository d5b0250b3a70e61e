"""When a task is due: a phrase that was said with it."""

import re

from core.due_dates import ANY_MONTH, ANY_WEEKDAY
from core.extraction.drafts import Draft
from core.extraction.labels import Mark
from core.extraction.passages import Talk
from core.extraction.words import FUNCTION_WORDS, words

_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|ten|a couple(?: of)?|a few|the next(?: \w+){0,2})"
_UNIT = r"(?:hour|day|week|month|sprint|quarter|year)s?"
_DAY_PART = r"(?:morning|afternoon|evening|night|noon|lunch(?:time)?|mittag|abend|früh)"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)"
_MOMENT = "|".join(
    (
        r"\d{4}-\d\d-\d\d",
        rf"(?:the |zum |dem )?\d{{1,2}}(?:st|nd|rd|th|\.)? (?:of |de )?(?:{ANY_MONTH})",
        rf"(?:{ANY_MONTH}) (?:the )?\d{{1,2}}(?:st|nd|rd|th)?",
        rf"(?:(?:{_COUNT}|the) (?:day|week)s? (?:on|from|after|before) |the following )?"
        rf"(?:(?:this|next|nächsten) )?(?:{ANY_WEEKDAY}|tomorrow|morgen|demain|mañana)(?:'s \w+)?"
        rf"(?: {_DAY_PART})?(?: next week| week| after next| in {_COUNT} weeks?| the {_ORDINAL})?",
        r"the week after next",
        rf"(?:the )?(?:end|start|beginning|middle) of (?:the |this |next )?"
        rf"(?:{_UNIT}|{ANY_MONTH}|Q\d)(?: (?:of )?(?:this|next) year)?",
        rf"(?:early |later )?(?:this|next) (?:{_UNIT}|{_DAY_PART}|weekend)",
        rf"(?:with)?in {_COUNT} {_UNIT}",
        r"(?:right |straight )?after (?:this|the) (?:call|meeting|breakout|stand-?up)",
        r"(?:before|by|for) (?:the |our )?next (?:call|meeting|one|time)|as soon as possible|asap",
        rf"(?<=by )the {_ORDINAL}|(?<=before )the {_ORDINAL}",
        r"(?:later )?today|tonight|eod|eow|close of business",
        rf"heute(?: noch| \w*{_DAY_PART})?|übermorgen|aujourd'hui|hoy",
        rf"(?:Anfang |Mitte |Ende )?(?:nächste|diese|kommende)[rn]? (?:Woche|Monat)"
        rf"|Ende (?:der Woche|des Monats|{ANY_MONTH})|Monatsende|Wochenende",
    )
)
_LEAD = r"(?:(?:by|before|until|till|on|bis(?: spätestens)?|am|d'ici|para el) )?"
_DEADLINE = re.compile(
    rf"\b{_LEAD}(?:{_MOMENT})(?:,? or {_LEAD}(?:{_MOMENT}))?(?!\w)", re.IGNORECASE
)
_TIMELY = re.compile(
    rf"\b(?:by|before|after|first thing|asap|soon|{_UNIT}|{_DAY_PART}|{_ORDINAL}|{ANY_MONTH})\b",
    re.I,
)
_PAST = re.compile(r"\b(?:last|since|was|were|did|had|yesterday)\b[^,.;?]{0,25}$", re.IGNORECASE)
# It says which notes or which call, or it greets.
_NO_DEADLINE = re.compile(
    rf"\b(?:(?:from|of|about) (?:this )?\w+['’]s|vom (?:{ANY_WEEKDAY})|guten morgen)\b", re.I
)
_ANOTHERS_TASK = re.compile(r"(?:[,.;]| and) (?:and )?[A-Z]")
SURE_MARK, SUREST_MARK = 0.55, 0.9


def due_of(draft: Draft, talk: Talk) -> str | None:
    """The labeller says which time is the deadline; the grammar finds the phrase's edges."""
    found: list[tuple[float, str]] = []
    for index in draft.lines:
        text = _NO_DEADLINE.sub(lambda match: " " * len(match[0]), talk[index].text)
        mark = talk[index].labels.due
        start, end = mark.span if mark else (0, 0)
        if theirs := _first_of_several(text, talk[index].labels.owner):
            found.append((1 + index / len(talk), theirs))
            continue
        for match in _DEADLINE.finditer(text):
            if mark and match.start() < end and start < match.end():
                found.append((1 + mark.score + index / len(talk), match[0]))
            elif index == draft.main and not _PAST.search(text, 0, match.start()):
                found.append((0.5 + match[0].lower().startswith(("by", "bis")) / 10, match[0]))
        said = text[start:end].strip(" ,.?!")
        if mark and mark.score > SURE_MARK and _is_whole(said, text[end:], mark):
            found.append((mark.score, said))
    return max(found)[1] if found else None


def _is_whole(phrase: str, rest: str, mark: Mark) -> bool:
    """Not "before the". A sure mark that ends its sentence needs no word of time."""
    closes = mark.score > SUREST_MARK and rest[:1] in (".", "!") and len(words(phrase)) > 1
    return closes or bool(_TIMELY.search(phrase) and words(phrase)[-1] not in FUNCTION_WORDS)


def has_several_deadlines(text: str) -> bool:
    return len(_DEADLINE.findall(text)) > 1


def _first_of_several(text: str, owner: Mark | None) -> str | None:
    """In "Ana does this by Monday, and Ben that by Friday", Ana's is the one after her name."""
    match = owner and has_several_deadlines(text) and _DEADLINE.search(text, owner.span[1])
    return match[0] if match and _ANOTHERS_TASK.search(text, match.end()) else None


def without_deadline(text: str, due: str | None) -> str:
    """`text` without a closing `due`, which is shown beside it."""
    if not due:
        return text
    phrase = re.escape(re.sub(rf"^{_LEAD}", "", due, flags=re.IGNORECASE))
    if re.search(rf"(?:^|: ){_LEAD}{phrase}\W*$", text, re.IGNORECASE):
        return text  # it is all that was said
    lead = rf"(?:(?:for|into|during|over|in the) (?:the )?)?{_LEAD}"
    return re.sub(rf"[, ]+{lead}{phrase}\W*$", "", text, flags=re.IGNORECASE)
