"""Draws one epoch's windows: all written talk, and the telling parts of the long meetings."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.extraction.labels import Line
from models.labeller.encoder import shipped_encoder
from models.labeller.windows import LINE_TOKENS, MARKS, encoder_input, turn_markers, window_end
from training.corpora import LABELS, Said, Talk
from training.vocabulary import UNKNOWN

ITEMS = ("action", "decision")
# The share kept of windows with an item, with an optional item or a topic start, and with neither.
# Last, how much is added where the shipped labeller wrongly hears an item: those teach the most.
KEEP = {
    "talk": (1, 1, 1, 0),
    "meetings": (0.6, 0.5, 0.4, 0),
    "zoom": (1, 0.35, 0.06, 0.8),
    "ami": (0.9, 0.3, 0.07, 0.8),
    "icsi": (0.05, 0.01, 0.001, 0),
}
JOINED_CHARACTERS, LEFT_SHORT = 900, 0.15
HIDDEN = 0.04  # of the tokens, so that no line can be learnt by heart
SECOND_VIEW = 0.35


@dataclass
class Example:
    tokens: NDArray[np.int64]
    averaging: NDArray[np.float32]
    starts: NDArray[np.int64]
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]
    marks: NDArray[np.float32]
    mark_weights: NDArray[np.float32]


def hear_again(corpora: dict[str, list[Talk]]) -> None:
    """Notes what the shipped labeller makes of each line of the real meetings."""
    for talk in (talk for name, talks in corpora.items() if KEEP[name][-1] for talk in talks):
        blocks = shipped_encoder().label([Line(said.speaker, said.text) for said in talk.lines])
        for said, labels in zip(talk.lines, chain.from_iterable(blocks), strict=True):
            said.heard = {kind: labels.scores.get(kind, 0) for kind in ITEMS}


def epoch(
    corpora: dict[str, list[Talk]], tokenizer: Tokenizer, rng: random.Random
) -> list[Example]:
    return [
        example
        for name, talks in corpora.items()
        for talk in (_joined(talks, rng) if name == "talk" else talks)
        for example in _windows(talk, KEEP[name], tokenizer, rng)
    ]


def _joined(stretches: list[Talk], rng: random.Random) -> Iterator[Talk]:
    """Else a label that only short stretches have, such as `drop`, is learnt from their length."""
    filling: dict[str, Talk] = {}
    for stretch in rng.sample(stretches, len(stretches)):
        so_far = filling.setdefault(stretch.domain, replace(stretch, lines=[]))
        size = sum(len(said.text) for said in so_far.lines + stretch.lines)
        if so_far.lines and (size > JOINED_CHARACTERS or rng.random() < LEFT_SHORT):
            yield replace(so_far)
            so_far.lines = []
        so_far.lines += stretch.lines
    yield from filling.values()


def _windows(
    talk: Talk, keep: tuple[float, ...], tokenizer: Tokenizer, rng: random.Random
) -> Iterator[Example]:
    unpunctuated, nameless = rng.random() < 0.05, rng.random() < 0.07
    texts = [re.sub(r"[.,?!…]", " ", s.text) if unpunctuated else s.text for s in talk.lines]
    encoded = tokenizer.encode_batch(texts, add_special_tokens=False)
    markers = turn_markers([None if nameless else line.speaker for line in talk.lines])
    lines = [
        [marker, *(UNKNOWN if rng.random() < HIDDEN else token for token in e.ids[:LINE_TOKENS])]
        for marker, e in zip(markers, encoded, strict=True)
    ]
    first = 0 if talk.has_marks else rng.randrange(8)
    while first < len(lines):
        end = window_end(lines, first, 300) if talk.has_marks else window_end(lines, first)
        said = talk.lines[first:end]
        if rng.random() < _chance(said, keep):
            offsets = [e.offsets[:LINE_TOKENS] for e in encoded[first:end]]
            yield _example(talk, said, lines[first:end], offsets)
        first = end


def _chance(said: list[Said], keep: tuple[float, ...]) -> float:
    with_item, with_less, with_neither, look_alike = keep
    item = max(line.targets.get(kind, 0) for line in said for kind in ITEMS)
    if item == 1:
        return with_item
    usual = with_less if item or any("topic" in line.targets for line in said) else with_neither
    heard = max(line.heard.get(kind, 0) for line in said for kind in ITEMS)
    return usual + look_alike * max(0, heard - item) ** 2


def _target(said: Said, label: str) -> float:
    """Real talk's labels are noisy, and a second view of them evens that out."""
    given = said.targets.get(label, 0)
    return given + SECOND_VIEW * (said.heard.get(label, given) - given)


def _example(
    talk: Talk, said: list[Said], lines: list[list[int]], offsets: list[list[tuple[int, int]]]
) -> Example:
    tokens, averaging, starts = encoder_input(lines)
    targets = np.array([[_target(s, label) for label in LABELS] for s in said], np.float32)
    weights = np.tile(
        np.array([label in talk.known for label in LABELS], np.float32), (len(said), 1)
    )
    openings = [0, *(row for row, line in enumerate(said) if line.opens)]
    weights[openings, LABELS.index("topic")] = 0  # what came before them cannot be seen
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
