"""Labelling a sequence in which changes are rare (Viterbi)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def best_path(scores: NDArray[np.floating], change_costs: Sequence[float]) -> list[int]:
    """A column for each row of `scores`. A change after row n costs `change_costs[n]`."""
    best, sources = scores[0].astype(np.float64), []
    for row, cost in zip(scores[1:], change_costs, strict=True):
        changed = best.max() - cost
        sources.append(np.where(best >= changed, np.arange(len(best)), best.argmax()))
        best = np.maximum(best, changed) + row
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]
