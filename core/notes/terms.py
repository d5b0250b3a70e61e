"""Words as they are compared, so that a jotted "£29/yr signup" meets what was said aloud."""

import re
import unicodedata

from core.due_dates import MONTHS, WEEKDAYS
from core.extraction.words import is_content, stem
from core.scripts import RUN_TOGETHER

_LETTER = rf"(?:(?![{RUN_TOGETHER}_])[\w\u0300-\u036f\u0900-\u0963\u0980-\u0dff])"
_WORD = re.compile(rf"([{RUN_TOGETHER}]+)|{_LETTER}+(?:(?:'|(?<=\d)[.,](?=\d)){_LETTER}+)*")
_FIGURE = re.compile(r"(\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,6})?)(k|m|st|nd|rd|th)?")
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
)
_VALUES = {
    **{word: value for names in _SMALL for value, word in enumerate(names.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "thirtieth": 30,
}
_SCALES = {"hundred": 100, "thousand": 1_000, "million": 1_000_000, "k": 1_000, "m": 1_000_000}
_CALENDAR = (names.partition("|")[0] for names in (*WEEKDAYS[:5], *MONTHS))
_SHORT_FORMS = {"yr": "year", "mo": "month", "wk": "week"} | {
    name[:length]: name for name in _CALENDAR for length in (3, 4, 5)
}


def terms(text: str) -> dict[str, str]:
    """Each term that carries meaning, with the word that it came from."""
    found: dict[str, str] = {}
    spoken: list[str] = []  # the words of a number so far
    for match in [*_WORD.finditer(text.replace("’", "'")), None]:
        word = _folded(match[0]) if match else ""
        if spoken and not _continues(spoken, word):
            if spoken != ["one"]:  # mostly a pronoun
                found[_number(spoken)] = " ".join(spoken).removesuffix(" and")
            spoken = []
        if spoken or word in _VALUES or _FIGURE.fullmatch(word):
            spoken.append(word)
        elif match and (run := match[1]):  # no spaces tell its words apart, so take pairs
            found |= {run[at : at + 2]: run[at : at + 2] for at in range(max(1, len(run) - 1))}
        elif match and is_content(word):
            is_code = any(map(str.isdigit, word))
            found[word if is_code else stem(_SHORT_FORMS.get(word, word))] = match[0]
    return found


def said_terms(text: str) -> set[str]:
    """With "sign-up" as one word too."""
    joined = (word.replace("-", "") for word in text.split() if "-" in word)
    return {*terms(text), *(term for word in joined for term in terms(word))}


def is_figure(term: str) -> bool:
    return any(map(str.isdigit, term))


def _folded(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


def _continues(spoken: list[str], word: str) -> bool:
    last = spoken[-1]
    if word in _SCALES:
        return len(spoken) < 12 and last not in (word, "and")
    if last in _SCALES or last == "and":
        return word in _VALUES or (word == "and" != last)
    return last in _TENS.split() and _VALUES.get(word, 10) < 10


def _number(spoken: list[str]) -> str:
    total = part = 0.0
    for word in spoken:
        if figure := _FIGURE.fullmatch(word):
            part = float(figure[1].replace(",", "")) * _SCALES.get(figure[2], 1)
        elif word == "hundred":
            part *= 100
        elif word in _SCALES:
            total, part = total + part * _SCALES[word], 0
        else:
            part += _VALUES.get(word, 0)
    return f"{total + part:.15g}"
