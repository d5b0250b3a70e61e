"""What the labeller and the pointer share: how they are run."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.extraction.labels import Mark

MARKED = 0.3
Scores = NDArray[np.float32]


def open_session(weights: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # inputs are small: one a core beats sharing each
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def open_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # a spoken "[SEP]" is only text
    return tokenizer


def chance(logits: Scores) -> Scores:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def best_run(chances: Scores, offsets: list[tuple[int, int]], text: str) -> Mark | None:
    """The run of tokens with the most chance above `MARKED`, widened to whole words."""
    best, found, gain, first = 0.0, None, 0.0, 0
    for last, each in enumerate(chances.tolist()):
        if gain <= 0:
            gain, first = 0.0, last
        gain += each - MARKED
        if gain > best:
            best, found = gain, (first, last)
    if found is None:
        return None
    first, last = found
    start, end = offsets[first][0], offsets[last][1]
    while start and (text[start - 1].isalnum() or text[start - 1] in "'’-"):
        start -= 1
    while end < len(text) and (text[end].isalnum() or text[end] in "'’-"):
        end += 1
    return Mark((start, end), float(chances[first : last + 1].mean()))
