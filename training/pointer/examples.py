"""Views with their marks. The marks' files hold no talk, only where in a meeting to find it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.extraction.pointers import TOPIC, View
from core.extraction.views import view_of
from models.pointer.inputs import RUNS, VERBS, Encoded, encode
from training.sources import numbers, read_meeting, rows_in

MARKS = Path(__file__).parent / "marks"


@dataclass
class Example:
    name: str
    view: View
    encoded: Encoded
    runs: NDArray[np.bool_]  # for each of RUNS, wherever its words are said; none if it has none
    point: range  # of tokens
    vague: range
    verb: int
    needs_heading: bool

    @property
    def is_plain(self) -> bool:
        return not (self.vague or self.verb or self.needs_heading or self.view.kind == TOPIC)


def examples(data: Path, tokenizer: Tokenizer) -> Iterator[Example]:
    for name, group in groupby(rows_in(MARKS), lambda row: row[0]):
        talk, _ = read_meeting(name, data)
        for _, kind, own, shown, verb, *spans, flags in group:
            view = view_of(kind, numbers(own), numbers(shown), talk)
            encoded = encode(view, tokenizer)
            *marked, vague = (_tokens(span, encoded) for span in spans)
            runs = np.stack([_wherever(run, encoded) for run in marked])
            if runs[RUNS.index("point")].any():
                marks = marked[0], vague, VERBS.index(verb), "!" in flags
                yield Example(name, view, encoded, runs, *marks)


def _tokens(span: str, encoded: Encoded) -> range:
    start, end = map(int, (span or "0-0").split("-"))
    inside = [at for at, (a, b) in enumerate(encoded.offsets) if start <= a < b <= end]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _wherever(run: range, encoded: Encoded) -> NDArray[np.bool_]:
    found = np.zeros_like(encoded.allowed)
    if 0 < len(run) <= found.shape[1]:
        windows = np.lib.stride_tricks.sliding_window_view(encoded.tokens, len(run))
        found[: len(windows), len(run) - 1] = (windows == windows[run.start]).all(1)
    return found & encoded.allowed
