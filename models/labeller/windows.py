"""How lines become the encoder's input. Training and labelling share it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

WINDOW_TOKENS = 208
LINE_TOKENS = 72
MARKS = ("gist", "due", "owner")
# One of these tokens opens each line and shows whose turn it is.
SAME_SPEAKER, NEW_SPEAKER, SPEAKER_BEFORE, NO_SPEAKER = 1, 2, 3, 4
START, END = 5, 6


def turn_markers(speakers: Sequence[str | None]) -> list[int]:
    markers = []
    last = before = None
    for speaker in speakers:
        if speaker is None:
            markers.append(NO_SPEAKER)
        elif speaker == last:
            markers.append(SAME_SPEAKER)
        else:
            markers.append(SPEAKER_BEFORE if speaker == before else NEW_SPEAKER)
            last, before = speaker, last
    return markers


def window_end(lines: Sequence[Sequence[int]], first: int, tokens: int = WINDOW_TOKENS) -> int:
    """Where the longest window from `first` ends. Each line has its marker already."""
    end, room = first + 1, tokens - 2 - len(lines[first])
    while end < len(lines) and (room := room - len(lines[end])) >= 0:
        end += 1
    return end


def encoder_input(
    lines: Sequence[Sequence[int]],
) -> tuple[NDArray[np.int64], NDArray[np.float32], NDArray[np.int64]]:
    """The tokens, a matrix that averages each line's, and where each line starts."""
    tokens = np.array([START, *(token for line in lines for token in line), END], np.int64)
    starts = np.cumsum([1, *map(len, lines)], dtype=np.int64)[:-1]
    averaging = np.zeros((len(lines), len(tokens)), np.float32)
    for row, (start, line) in enumerate(zip(starts, lines, strict=True)):
        averaging[row, start : start + len(line)] = 1 / len(line)
    return tokens, averaging, starts
