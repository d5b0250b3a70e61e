"""Carrying quotes, word times and derived text over from one wording of a line to the next."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz, utils
from rapidfuzz.distance import Levenshtein

from core.scripts import UNSPACED
from core.transcript import Word

_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|.", re.DOTALL)
ALIKE = 60  # of 100: the same words, heard or put differently


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def likeness(one: str, other: str) -> float:
    """From 0 to 100, which is also where one holds all the words of the other."""
    return fuzz.token_set_ratio(one, other, processor=utils.default_process)


class _Run(NamedTuple):
    same: bool
    start: int
    end: int
    new_start: int
    new_end: int


class Rewording:
    """Where each part of `old` went in `new`."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new

    @cached_property
    def _runs(self) -> list[_Run]:
        before, after = _TOKEN.findall(self.old), _TOKEN.findall(self.new)
        old, new = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
        return [
            _Run(
                s.tag == "equal",
                old[s.src_start],
                old[s.src_end],
                new[s.dest_start],
                new[s.dest_end],
            )
            for s in Levenshtein.opcodes(before, after, score_hint=32)
        ]

    def moved(self, at: int, *, late: bool = True) -> int:
        """A place inside changed words goes to their end if `late`, else to their start."""
        if at <= 0 or at >= len(self.old):
            return 0 if at <= 0 else len(self.new)
        same, start, _, new_start, new_end = self._runs[
            bisect_right(self._runs, at, key=lambda run: run.start) - 1
        ]
        if same or at == start:
            return new_start + at - start
        return new_end if late else new_start

    def pieces(self, lengths: list[int]) -> list[str]:
        """`new`, cut where `old` falls into pieces of these lengths."""
        cuts = [0, *map(self.moved, accumulate(lengths[:-1])), len(self.new)]
        return [self.new[start:end] for start, end in pairwise(cuts)]

    def quote(self, quote: str) -> str:
        """The same stretch of the new wording, and never nothing."""
        return (quote != self.old and quote in self.old and self._now(quote)) or self.new

    def follow(self, text: str) -> str:
        """A text that borrowed from `old`, with the same changes. Empty where they do not fit."""
        if text and not is_small(text) and self.old.count(text) == 1:
            return self._now(text)
        for old, new in self._changes():
            text = _swap(text, old, new)
        gone = {word.casefold() for word in self._telling} - set(words_in(self.new))
        return " ".join(text.split()) if gone.isdisjoint(words_in(text)) else ""

    def _now(self, part: str) -> str:
        start = self.old.index(part)
        return self.new[self.moved(start, late=False) : self.moved(start + len(part))].strip()

    def _changes(self) -> Iterator[tuple[str, str]]:
        """Each changed phrase that stands out in `old`, and what it became."""

        def changed(run: _Run) -> bool:
            return not run.same or self.old[run.start : run.end].isspace()

        for is_changed, group in groupby(self._runs, changed):
            runs = list(group)
            old = self.old[runs[0].start : runs[-1].end].strip()
            if is_changed and not self._telling.isdisjoint(_WORD.findall(old)):
                yield old, self.new[runs[0].new_start : runs[-1].new_end].strip()

    @cached_property
    def _telling(self) -> set[str]:
        """A word like "the" in another text need not have come from this line, as a name has."""
        names = re.findall(r"(?<=[\w,] )[A-Z]\w+|^[A-Z]\w+(?=,)", self.old)
        return {*names, *(word for word in _WORD.findall(self.old) if not is_small(word))}


def is_small(word: str) -> bool:
    """Like "the" and "will", which join a sentence and tell nothing."""
    return len(word) <= 4 and word.isascii() and word.isalpha()


def _swap(text: str, old: str, new: str) -> str:
    """Replaces a phrase that `text` holds exactly once."""
    swapped, count = _phrase(old).subn(lambda found: _cased_like(found[0], old, new), text)
    return swapped if count == 1 else text


def _phrase(text: str) -> re.Pattern[str]:
    letter = rf"[^\W{UNSPACED}]"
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

    starts = edges(rough.dest_start, rf"(?<!\S)(?=\S)|(?=[{UNSPACED}])")
    ends = edges(rough.dest_end, rf"(?<=\S)(?=\s)|(?<=[{UNSPACED}])")
    ends += [len(text)] * (rough.dest_end + 25 >= len(text))
    start = max(starts, key=lambda at: fuzz.ratio(phrase, text[at : rough.dest_end]))
    end = max(ends, key=lambda at: fuzz.ratio(phrase, text[start:at]))
    return (start, end) if fuzz.ratio(phrase, text[start:end]) >= ALIKE else None
