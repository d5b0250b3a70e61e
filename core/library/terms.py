"""Text as the index holds it, and typed words as queries that have no operators."""

import re
import unicodedata

from core.scripts import RUN_TOGETHER

# Each of these is a token, and a word is a phrase of them.
_SINGLE = re.compile(f"([{RUN_TOGETHER}\u2600-\u27bf\U0001f300-\U0001faff])")
_GAP, OPEN, CLOSE = "\x1f", "\x02", "\x03"
_RESERVED = re.compile(f"[\0{_GAP}{OPEN}{CLOSE}\ud800-\udfff]")
_MOST_WORDS = 32
_SHORTEST_PREFIX = 3  # the index has a table for prefixes of this length


def indexed(text: str) -> str:
    text = _RESERVED.sub(" ", text)
    return text if text.isascii() else _SINGLE.sub(rf"{_GAP}\1{_GAP}", text)


def shown(text: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The line again, and the slices that stood between `OPEN` and `CLOSE`."""
    plain, matches = "", []
    for place, piece in enumerate(re.split(f"[{OPEN}{CLOSE}]", text.replace(_GAP, ""))):
        if place % 2:
            matches.append((len(plain), len(plain) + len(piece)))
        plain += piece
    return plain, tuple(matches)


def phrase(word: str) -> str:
    return '"' + indexed(unicodedata.normalize("NFC", word)).replace('"', " ") + '"'


def all_words(query: str) -> str | None:
    """Every word must occur. The last may be unfinished, since people search as they type."""
    words = [word for word in query.split() if re.search(r"[^\W_]", word) or _SINGLE.search(word)]
    if not words:
        return None
    words = words[:_MOST_WORDS]
    is_open = re.search(rf"[^\W_{RUN_TOGETHER}]{{{_SHORTEST_PREFIX}}}\Z", query) is not None
    phrases = [phrase(word) for word in words]
    if is_open:
        phrases[-1] += "*"
    return f"text : ({' '.join(phrases)})"
