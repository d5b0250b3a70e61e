"""Carrying quotes, word times and derived text over from one wording of a line to the next."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from core.transcript import Word

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts without spaces between words
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|.", re.DOTALL)
ALIKE = 60  # of 100: the same words, heard or put differently


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


class Rewording:
    """Where each part of `old` went in `new`."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        before, after = _TOKEN.findall(old), _TOKEN.findall(new)
        at_old, at_new = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
        self._runs = [
            (
                s.tag == "equal",
                at_old[s.src_start],
                at_old[s.src_end],
                at_new[s.dest_start],
                at_new[s.dest_end],
            )
            for s in Levenshtein.opcodes(before, after, score_hint=32)
        ]
        self._starts = [run[1] for run in self._runs]

    def moved(self, at: int, *, late: bool = True) -> int:
        """A place inside changed words goes to their end if `late`, else to their start."""
        if at <= 0 or at >= len(self.old):
            return 0 if at <= 0 else len(self.new)
        same, start, _, new_start, new_end = self._runs[bisect_right(self._starts, at) - 1]
        if same or at == start:
            return new_start + at - start
        return new_end if late else new_start

    def pieces(self, lengths: list[int]) -> list[str]:
        """`new`, cut where `old` falls into pieces of these lengths."""
        cuts = [0, *map(self.moved, accumulate(lengths[:-1])), len(self.new)]
        return [self.new[start:end] for start, end in pairwise(cuts)]

    def quote(self, quote: str) -> str:
        """The same stretch of the new wording, and never nothing."""
        start = self.old.find(quote)
        if start < 0:
            return self.new
        moved = self.new[self.moved(start, late=False) : self.moved(start + len(quote))]
        return moved.strip() or self.new

    def follow(self, text: str) -> str:
        """Makes the same changes in a text that borrowed from `old`, where there is no doubt."""
        if text in self.old and len(text) > 2 and self.old.count(text) == 1:
            start = self.old.index(text)
            return self.new[self.moved(start, late=False) : self.moved(start + len(text))].strip()
        for old, new in self._changes():
            phrase = _phrase(old)
            if len(phrase.findall(self.old)) == 1:
                text = swap(text, old, new)
        return " ".join(text.split())

    def _changes(self) -> Iterator[tuple[str, str]]:
        for same, start, end, new_start, new_end in self._runs:
            if same:
                continue
            if not _WORD.search(self.old[start:end]):  # an insertion hangs on the word before it
                back = start - (self.old.rfind(" ", 0, max(start - 1, 0)) + 1)
                start, new_start = start - back, max(new_start - back, 0)
            if _WORD.search(old := self.old[start:end].strip()):
                yield old, self.new[new_start:new_end].strip()


def swap(text: str, old: str, new: str) -> str:
    """Replaces a phrase that `text` holds exactly once."""
    swapped, count = _phrase(old).subn(lambda found: _cased_like(found[0], old, new), text)
    return swapped if count == 1 else text


def _phrase(text: str) -> re.Pattern[str]:
    letter = rf"[^\W{_UNSPACED}]"
    return re.compile(rf"(?<!{letter}){re.escape(text)}(?!{letter})", re.IGNORECASE)


def _cased_like(found: str, old: str, new: str) -> str:
    return new[:1].upper() + new[1:] if found[0].isupper() and old[0].islower() else new


def name_swapper(old: str, new: str) -> Callable[[str], str]:
    """Replaces a name wherever it stands whole, but not inside the new one ("Sam", "Sam Lee")."""
    names = "|".join(map(re.escape, sorted((old, new), key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return lambda text: pattern.sub(lambda _: new, text)


def reworded_words(words: tuple[Word, ...], text: str) -> tuple[Word, ...]:
    """The same times for the new text. What the user typed is not doubtful."""
    if not words:
        return ()
    heard = "".join(word.text for word in words)
    lead = heard[: len(heard) - len(heard.lstrip())]
    pieces = Rewording(heard, lead + text).pieces([len(word.text) for word in words])
    result, spaces = [], ""
    for word, piece in zip(words, pieces, strict=True):
        whole = spaces + piece
        typed = whole.rstrip()
        spaces = whole[len(typed) :]
        if typed:
            result.append(
                word if typed == word.text else replace(word, text=typed, probability=1.0)
            )
    return tuple(result)


def find_alike(phrase: str, text: str, near: float = 0.0) -> tuple[int, int] | None:
    """Where `text` has these words or nearly these. Of exact repeats, that nearest to `near`."""
    if exact := [found.span() for found in re.finditer(re.escape(phrase), text)]:
        return min(exact, key=lambda span: abs(span[0] / len(text) - near))
    rough = fuzz.partial_ratio_alignment(phrase, text)
    if rough is None or not text:
        return None

    def edges(at: int, pattern: str) -> list[int]:
        around = re.compile(pattern).finditer(text, max(at - 25, 0), at + 25)
        return [found.start() for found in around] or [at]

    starts = edges(rough.dest_start, rf"(?<!\S)(?=\S)|(?=[{_UNSPACED}])")
    ends = edges(rough.dest_end, rf"(?<=\S)(?=\s)|(?<=[{_UNSPACED}])")
    ends += [len(text)] * (rough.dest_end + 25 >= len(text))
    start = max(starts, key=lambda at: fuzz.ratio(phrase, text[at : rough.dest_end]))
    end = max(ends, key=lambda at: fuzz.ratio(phrase, text[start:at]))
    return (start, end) if fuzz.ratio(phrase, text[start:end]) >= ALIKE else None
