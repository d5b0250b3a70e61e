"""Cutting a run of words at sentence ends and pauses."""

import re
from collections.abc import Iterable, Iterator, Sequence

from core.transcript import Word

_SENTENCE_END = re.compile(r"""[.?!…。？！؟।]["'”’»」)]*$""")
_ABBREVIATION = re.compile(
    r"(?:Mr|Mrs|Ms|Dr|Prof|St|Sr|Sra|Mme|Nr|vs|bzw|ca|e\.g|i\.e|z\.B|U\.[SK]|[A-HJ-Z])\."
)


def text_of(words: Iterable[Word]) -> str:
    return "".join(word.text for word in words).strip()


def plain_words(text: str) -> list[str]:
    """Case-folded and without punctuation. A Chinese or Japanese character is a word."""
    return re.findall(
        r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+", text.casefold()
    )


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text)) and not _ABBREVIATION.fullmatch(text.strip())


def phrases(words: Sequence[Word], pause_ms: int) -> Iterator[Sequence[Word]]:
    """Sentences, cut further at every pause of `pause_ms` or more."""
    first = 0
    for after, word in enumerate(words, 1):
        last = after == len(words)
        ends = last or (ends_sentence(word.text) and not _goes_on(word.text, words[after].text))
        if ends or words[after].start_ms - word.end_ms >= pause_ms:
            yield words[first:after]
            first = after


def _goes_on(text: str, following: str) -> bool:
    """The stop of "p.m." or "etc." ends its sentence only before a capital."""
    return text.endswith((".m.", "etc.")) and following.lstrip()[:1].islower()


def no_longer_than(words: Sequence[Word], ms: int) -> Iterator[Sequence[Word]]:
    """Cuts at the best place near the middle, until every part is short enough."""
    if len(words) < 2 or words[-1].end_ms - words[0].start_ms <= ms:
        yield words
        return

    def merit(after: int) -> float:
        before = words[after - 1]
        comma = before.text.endswith((",", ";", ":", "，", "、"))
        joined = not words[after].text.startswith(" ")
        off_centre = abs(after / len(words) - 0.5)
        return words[after].start_ms - before.end_ms + 300 * (comma - joined) - 400 * off_centre

    edge = max(1, len(words) // 5)
    cut = max(range(edge, len(words) - edge + 1), key=merit)
    yield from no_longer_than(words[:cut], ms)
    yield from no_longer_than(words[cut:], ms)
