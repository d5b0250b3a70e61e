"""Draws one epoch's windows: all written talk, and the telling parts of the long meetings."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from models.labeller.windows import LINE_TOKENS, MARKS, encoder_input, turn_markers, window_end
from training.corpora import LABELS, Said, Talk

# The share kept of windows with an item, with an optional item or a topic start, with a near miss,
# and with none of these.
KEEP = {
    "talk": (1, 1, 1, 1),
    "zoom": (0.85, 0.35, 0.24, 0.05),
    "ami": (0.7, 0.3, 0.1, 0.03),
    "icsi": (0.1, 0.02, 0.01, 0.002),
}
NEAR_MISS = re.compile(
    r"\b(i'll|i will|i can|we'll|we will|let's|should|gonna|can you|decid\w+|agree\w*)\b", re.I
)


@dataclass
class Example:
    tokens: NDArray[np.int64]
    averaging: NDArray[np.float32]
    starts: NDArray[np.int64]
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]
    marks: NDArray[np.float32]
    mark_weights: NDArray[np.float32]


def epoch(
    corpora: dict[str, list[Talk]], tokenizer: Tokenizer, rng: random.Random
) -> list[Example]:
    return [
        example
        for name, talks in corpora.items()
        for talk in talks
        for example in _windows(talk, KEEP[name], tokenizer, rng)
    ]


def _windows(
    talk: Talk, keep: tuple[float, ...], tokenizer: Tokenizer, rng: random.Random
) -> Iterator[Example]:
    unpunctuated, nameless = rng.random() < 0.05, rng.random() < 0.07
    texts = [re.sub(r"[.,?!…]", " ", s.text) if unpunctuated else s.text for s in talk.lines]
    encoded = tokenizer.encode_batch(texts, add_special_tokens=False)
    markers = turn_markers([None if nameless else line.speaker for line in talk.lines])
    lines = [[m, *e.ids[:LINE_TOKENS]] for m, e in zip(markers, encoded, strict=True)]
    first = 0 if talk.has_marks else rng.randrange(8)
    while first < len(lines):
        end = window_end(lines, first, 300) if talk.has_marks else window_end(lines, first)
        said = talk.lines[first:end]
        if rng.random() < keep[_interest(said)]:
            offsets = [e.offsets[:LINE_TOKENS] for e in encoded[first:end]]
            yield _example(talk, said, lines[first:end], offsets)
        first = end


def _interest(said: list[Said]) -> int:
    item = max(line.targets.get(kind, 0) for line in said for kind in ("action", "decision"))
    if item == 1:
        return 0
    if item or any("topic" in line.targets for line in said):
        return 1
    return 2 if sum(len(NEAR_MISS.findall(line.text)) for line in said) > 1 else 3


def _example(
    talk: Talk, said: list[Said], lines: list[list[int]], offsets: list[list[tuple[int, int]]]
) -> Example:
    tokens, averaging, starts = encoder_input(lines)
    targets = np.array([[s.targets.get(label, 0) for label in LABELS] for s in said], np.float32)
    weights = np.tile(
        np.array([label in talk.known for label in LABELS], np.float32), (len(said), 1)
    )
    weights[0, LABELS.index("topic")] = 0  # nothing before it can be seen
    if not talk.has_marks:
        weights[[0, -1]] *= 0.5  # cut off from their context
    marks = np.zeros((len(tokens), len(MARKS)), np.float32)
    mark_weights = np.zeros_like(marks)
    for line, start, spans in zip(said, starts, offsets, strict=True):
        # Marks are read only on lines with an item, so they are learnt mostly there.
        marked = line.targets.keys() & {"action", "decision", "topic"}
        mark_weights[start + 1 : start + 1 + len(spans)] = talk.has_marks * (1 if marked else 0.1)
        for name, begin, finish in line.marks:
            inside = [start + 1 + i for i, (a, b) in enumerate(spans) if a >= begin and b <= finish]
            marks[inside, MARKS.index(name)] = 1
    return Example(tokens, averaging, starts, targets, weights, marks, mark_weights)
