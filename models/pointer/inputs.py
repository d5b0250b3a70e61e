"""How a view becomes the pointer's input. Training and pointing share it."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.extraction.labels import Span
from core.extraction.pointers import TOPIC, View
from core.findings import ACTION, DECISION, QUESTION
from models.labeller.windows import turn_markers

MOST_TOKENS, LINE_TOKENS, RUN_TOKENS = 512, 90, 36
START, END = 101, 102
KINDS = (ACTION, DECISION, QUESTION, TOPIC)
RUNS = ("point", "referent", "heading")
VERBS = (
    *("", "Add", "Ask about", "Book", "Check", "Contact", "Drop", "Find out", "Finish", "Fix"),
    *("Follow up on", "Get", "Go with", "Keep", "Look into", "Order", "Postpone", "Prepare"),
    *("Review", "Send", "Set up", "Take care of", "Update", "Write"),
)
DISTANCES = (-40, -20, -12, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 9, 20)
# Of a token: the item's kind, its line's place and turn, and its capital and repeats.
FEATURES, FEATURE_VALUES = 6, 20


@dataclass
class Encoded:
    tokens: NDArray[np.int64]
    features: NDArray[np.int64]
    offsets: list[Span]  # in the view's text
    allowed: NDArray[np.bool_]  # the runs of whole words by one speaker, by start and length

    def span(self, start: int, more: int) -> Span:
        return self.offsets[start][0], self.offsets[start + more][1]


def encode(view: View, tokenizer: Tokenizer) -> Encoded:
    kind = KINDS.index(view.kind) if view.kind in KINDS else len(KINDS)
    markers = turn_markers([line.speaker for line in view.lines])
    rows: list[tuple[int, Span, int, tuple[int, ...]]] = [(START, (0, 0), 0, (0, 0, 0, 0))]
    start = turn = 0
    for at, (line, place) in enumerate(zip(view.lines, view.places, strict=True)):
        goes_on = (
            at and view.places[at - 1] == place - 1 and view.lines[at - 1].speaker == line.speaker
        )
        turn += not goes_on
        distance = place - min(max(place, view.own[0]), view.own[-1])
        of_line = (place in view.own, bisect(DISTANCES, distance), markers[at])
        rows.append((END, (start, start), turn, (*of_line, 3)))
        encoded = tokenizer.encode(line.text, add_special_tokens=False)
        for token, (first, end) in zip(encoded.ids[:LINE_TOKENS], encoded.offsets, strict=False):
            capital = line.text[first].isupper() + line.text[first + 1 : end][:1].isupper()
            rows.append((token, (start + first, start + end), turn, (*of_line, capital)))
        start += len(line.text) + 1
    tokens, offsets, turns, traits = zip(*rows[:1], *rows[1:][1 - MOST_TOKENS :], strict=True)
    counts = Counter(tokens)
    features = [(kind, min(counts[t], 4), *rest) for t, rest in zip(tokens, traits, strict=True)]
    return Encoded(
        np.array(tokens, np.int64),
        np.array(features, np.int64),
        list(offsets),
        _allowed(view.text, offsets, np.array(turns)),
    )


def _allowed(text: str, offsets: tuple[Span, ...], turns: NDArray[np.int64]) -> NDArray[np.bool_]:
    opens = np.array([a < b and not _within_a_word(text, a) for a, b in offsets])
    closes = np.array([a < b and not _within_a_word(text, b) for a, b in offsets])
    opens &= np.array([text[a:b].isalnum() or text[a:b] in "$£€" for a, b in offsets])
    closes &= np.array([text[a:b].isalnum() or text[a:b] == "%" for a, b in offsets])
    ends = np.arange(len(offsets))[:, None] + np.arange(RUN_TOKENS)
    inside, ends = ends < len(offsets), ends % len(offsets)
    return np.asarray(inside & opens[:, None] & closes[ends] & (turns[ends] == turns[:, None]))


def _within_a_word(text: str, at: int) -> bool:
    """Also within "can't", "sign-up" and "3.5"."""
    around = f"  {text[max(0, at - 2) : at]}"[-2:] + f"{text[at : at + 2]}  "[:2]
    before, left, right, after = (character.isalnum() for character in around)
    joined = (around[1] in "'’-.,:/" and before and right) or (
        around[2] in "'’-.,:/" and left and after
    )
    return (left and right) or joined
