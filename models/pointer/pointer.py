"""Runs the pointer's shipped weights on one view at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from core.extraction.labels import Mark
from core.extraction.pointers import Point, Pointing, View
from models.labeller.runtime import Scores, best_run, chance, open_session, open_tokenizer
from models.pointer.inputs import RUN_TOKENS, VERBS, Encoded, encode
from models.speech.machine import usable_cores

BLOCK_VIEWS = 16  # sent on together, so that a run can be stopped between them
MOST_RUNS = 20
NEGLIGIBLE = 0.02


class Pointer:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "pointer.onnx")
        self._tokenizer = open_tokenizer(folder)

    def point(self, views: Sequence[View]) -> Iterator[list[Pointing]]:
        with ThreadPoolExecutor(usable_cores()) as pool:
            for start in range(0, len(views), BLOCK_VIEWS):
                yield list(pool.map(self._pointing, views[start : start + BLOCK_VIEWS]))

    def _pointing(self, view: View) -> Pointing:
        encoded = encode(view, self._tokenizer)
        feed = {"tokens": encoded.tokens[None], "features": encoded.features[None]}
        (runs,), (words,) = self._session.run(None, feed)
        points, referents, headings = (dict(_likeliest(logits, encoded)) for logits in runs)
        return Pointing(
            [_point(mark, words[run], encoded, run, view) for mark, run in points.items()],
            list(referents),
            list(headings),
        )


@cache
def shipped_pointer() -> Pointer:
    return Pointer(Path(__file__).parent)


def _likeliest(logits: Scores, encoded: Encoded) -> Iterator[tuple[Mark, slice]]:
    (places,) = np.nonzero(encoded.allowed.ravel())
    shares = _shares(logits.ravel()[places])
    for at in np.argsort(-shares, kind="stable")[:MOST_RUNS]:
        start, more = divmod(int(places[at]), RUN_TOKENS)
        yield Mark(encoded.span(start, more), float(shares[at])), slice(start, start + more + 1)


def _point(mark: Mark, words: Scores, encoded: Encoded, run: slice, view: View) -> Point:
    mean = words.mean(0)
    verbs = zip(VERBS, _shares(mean[2:]).tolist(), strict=True)
    return Point(
        mark,
        best_run(chance(words[:, 0]), encoded.offsets[run], view.text),
        {verb: share for verb, share in verbs if verb and share > NEGLIGIBLE},
        float(chance(mean[1])),
    )


def _shares(logits: Scores) -> Scores:
    raised = np.exp(logits - logits.max(initial=-np.inf))
    return np.asarray(raised / raised.sum())
