"""Runs the shipped weights over overlapping windows, and averages what each says of a line."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from core.extraction.labels import Line, LineLabels
from models.labeller.runtime import Scores, best_run, chance, open_session, open_tokenizer
from models.labeller.windows import LINE_TOKENS, encoder_input, turn_markers, window_end
from models.speech.machine import usable_cores

BLOCK_LINES = 256  # labelled and sent on together, so that memory stays flat
CONTEXT_LINES = 8
NEGLIGIBLE = 0.01


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "labeller.onnx")
        self._tokenizer = open_tokenizer(folder)
        self._labels = self._session.get_modelmeta().custom_metadata_map["labels"].split()

    def label(self, lines: Sequence[Line]) -> Iterator[list[LineLabels]]:
        markers = turn_markers([line.speaker for line in lines])
        with ThreadPoolExecutor(usable_cores()) as pool:
            for start in range(0, len(lines), BLOCK_LINES):
                first, end = max(0, start - CONTEXT_LINES), start + BLOCK_LINES + CONTEXT_LINES
                block = self._block(lines[first:end], markers[first:end], pool)
                yield block[start - first :][:BLOCK_LINES]

    def _block(
        self, lines: Sequence[Line], markers: list[int], pool: ThreadPoolExecutor
    ) -> list[LineLabels]:
        encoded = [self._tokenizer.encode(line.text, add_special_tokens=False) for line in lines]
        tokens = [[m, *e.ids[:LINE_TOKENS]] for m, e in zip(markers, encoded, strict=True)]
        windows = list(_windows(tokens))
        logits = np.zeros((len(lines), len(self._labels)), np.float32)
        weights = np.zeros(len(lines), np.float32)
        marks: list[Scores] = [np.zeros((len(line) - 1, 3), np.float32) for line in tokens]
        results = pool.map(lambda window: self._run(tokens[window.start : window.stop]), windows)
        for window, (line_logits, word_logits) in zip(windows, results, strict=True):
            for row, index in enumerate(window):
                # A line in the middle of a window is judged with the most context.
                weight = min(row + 0.2, len(window) - row - 0.7, 3)
                logits[index] += weight * line_logits[row]
                marks[index] += weight * word_logits[row]
                weights[index] += weight
        return [
            LineLabels(
                {n: float(p) for n, p in zip(self._labels, scores, strict=True) if p > NEGLIGIBLE},
                *(best_run(column, e.offsets, line.text) for column in chance(words / weight).T),
            )
            for line, e, scores, words, weight in zip(
                lines, encoded, chance(logits / weights[:, None]), marks, weights, strict=True
            )
        ]

    def _run(self, lines: list[list[int]]) -> tuple[Scores, list[Scores]]:
        tokens, averaging, starts = encoder_input(lines)
        feed = {"tokens": tokens[None], "averaging": averaging[None], "starts": starts[None]}
        (labels,), (marks,) = self._session.run(None, feed)
        return labels, [marks[s + 1 : s + len(line)] for s, line in zip(starts, lines, strict=True)]


@cache
def shipped_encoder() -> Encoder:
    return Encoder(Path(__file__).parent)


def _windows(tokens: list[list[int]]) -> Iterator[range]:
    first = end = 0
    while end < len(tokens):
        end = window_end(tokens, first)
        yield range(first, end)
        first += max(1, (end - first) // 2)
