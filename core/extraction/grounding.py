"""Whether reworded text says only what its source does."""

import re

from core.due_dates import ANY_MONTH, ANY_WEEKDAY
from core.extraction.words import (
    DENIAL,
    FUNCTION_WORDS,
    content,
    is_content,
    spelled_words,
    stem,
    words,
)
from core.tokens import looks_like_a_name

_SMALL = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: str(value) for value, word in enumerate(_SMALL.split(), 2)} | {
    word: str(10 * value) for value, word in enumerate(_TENS.split(), 2)
}
_ORDINAL = re.compile(r"third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th")
_DATES = frozenset(
    f"{ANY_WEEKDAY}|{ANY_MONTH}|today|tonight|tomorrow|yesterday|week|month|year|heute|morgen"
    "|hundred|thousand|million|billion".split("|")
) - {"may"}
_AGAINST = re.compile(r"\b(?:avoid|cancel|drop|skip|stop|out of|instead|unless|whether|if)\b", re.I)


def is_grounded(text: str, source_text: str) -> bool:
    """Every name, number and date in `text` occurs in the source."""
    said = {_plain(part) for word in words(source_text) for part in (word, *word.split("-"))}
    for position, match in enumerate(spelled_words(text)):
        word = match[0].casefold().replace("’", "'")
        ordinary_opening = position == 0 and not looks_like_a_name(word)
        is_name = any(map(str.isupper, match[0][ordinary_opening:])) and word not in FUNCTION_WORDS
        is_fact = is_name or is_figure(word) or any(map(str.isdigit, word))
        known = _plain(word) in said or all(_plain(part) in said for part in word.split("-"))
        if is_fact and not known:
            return False
    return True


def keeps_denials(text: str, said: str) -> bool:
    """What `said` denies, `text` does not affirm."""
    if DENIAL.search(text) or _AGAINST.search(text):
        return True
    clauses = (re.split(r"[,.;?!]", said[denial.end() :])[0] for denial in DENIAL.finditer(said))
    denied = ([stem(word) for word in words(clause) if is_content(word)] for clause in clauses)
    return not any(stems and {*stems[:2]} <= content(text) for stems in denied)


def is_figure(word: str) -> bool:
    """A number or a date, spelled out."""
    first = word.partition("-")[0]
    return first in _DATES or first in _NUMBERS or bool(_ORDINAL.fullmatch(first))


def borrowed_share(text: str, source_text: str) -> float:
    """How many of the content words in `text` are the source's."""
    own = content(text)
    return len(own & content(source_text)) / len(own) if own else 0.0


def _plain(word: str) -> str:
    return _NUMBERS.get(word) or (word if any(map(str.isdigit, word)) else stem(word))
