"""Runs the shipped weights over overlapping windows, and averages what each says of a line."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import psutil
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.extraction.labels import Line, LineLabels, Mark
from models.labeller.windows import LINE_TOKENS, encoder_input, turn_markers, window_end

BLOCK_LINES = 256  # labelled and sent on together, so that memory stays flat
CONTEXT_LINES = 8
NEGLIGIBLE = 0.01
MARKED = 0.3
Scores = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # windows are small: one a core beats sharing each
        self._session = onnxruntime.InferenceSession(
            folder / "labeller.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._labels = self._session.get_modelmeta().custom_metadata_map["labels"].split()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # a spoken "[SEP]" is only text

    def label(self, lines: Sequence[Line]) -> Iterator[list[LineLabels]]:
        markers = turn_markers([line.speaker for line in lines])
        with ThreadPoolExecutor(psutil.cpu_count(logical=False) or 1) as pool:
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
                *(_best_run(column, e.offsets, line.text) for column in _chance(words / weight).T),
            )
            for line, e, scores, words, weight in zip(
                lines, encoded, _chance(logits / weights[:, None]), marks, weights, strict=True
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


def _chance(logits: Scores) -> Scores:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def _best_run(chances: Scores, offsets: list[tuple[int, int]], text: str) -> Mark | None:
    """The run of tokens with the most chance above `MARKED`, widened to whole words."""
    best, best_run, gain, first = 0.0, None, 0.0, 0
    for last, chance in enumerate(chances.tolist()):
        if gain <= 0:
            gain, first = 0.0, last
        gain += chance - MARKED
        if gain > best:
            best, best_run = gain, (first, last)
    if best_run is None:
        return None
    first, last = best_run
    start, end = offsets[first][0], offsets[last][1]
    while start and (text[start - 1].isalnum() or text[start - 1] in "'’-"):
        start -= 1
    while end < len(text) and (text[end].isalnum() or text[end] in "'’-"):
        end += 1
    return Mark((start, end), float(chances[first : last + 1].mean()))
