"""Sound in frames of 32 ms that remember where they came from, so that pauses can be cut out."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from core.media.audio import PER_MS, Samples

FRAME = 512
FRAME_MS = FRAME // PER_MS
VOICED = 0.2  # the chance of speech from which a frame counts as speech
LEVEL, MAX_LIFT = 0.05, 8
REACH = 7  # frames on each side that set a frame's loudness


@dataclass(frozen=True)
class Sound:
    frames: Samples  # a row for each frame
    speech: Samples  # the chance that each frame is speech
    starts_ms: NDArray[np.int64]

    @staticmethod
    def empty() -> "Sound":
        return Sound(np.zeros((0, FRAME), np.float32), np.zeros(0, np.float32), np.zeros(0, int))

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> "Sound":
        return Sound(self.frames[which], self.speech[which], self.starts_ms[which])

    def __add__(self, other: "Sound") -> "Sound":
        return Sound(
            np.concatenate([self.frames, other.frames]),
            np.concatenate([self.speech, other.speech]),
            np.concatenate([self.starts_ms, other.starts_ms]),
        )

    @property
    def samples(self) -> Samples:
        return self.frames.reshape(-1)

    @property
    def voiced(self) -> NDArray[np.bool_]:
        return self.speech >= VOICED

    @property
    def start_ms(self) -> int:
        return int(self.starts_ms[0])

    @property
    def end_ms(self) -> int:
        return int(self.starts_ms[-1]) + FRAME_MS

    def levelled(self) -> Samples:
        """Every voice at one loudness. Whisper passes over the quieter of two as background."""
        peaks = _around(self.frames.std(axis=1)).max(axis=1)
        envelope = _around(peaks).mean(axis=1)
        gains = LEVEL / np.maximum(envelope, envelope.max() / MAX_LIFT + 1e-6)
        places = np.arange(self.frames.size) / FRAME - 0.5
        return np.asarray(self.samples * np.interp(places, np.arange(len(self)), gains), np.float32)

    def index(self, ms: int) -> int:
        """Of the first frame that starts at `ms` or later."""
        return int(np.searchsorted(self.starts_ms, ms))

    def between(self, start_ms: int, end_ms: int) -> "Sound":
        return self[self.index(start_ms) : self.index(end_ms)]

    def best_cut(self, first: int, last: int, lateness: float = 0.0) -> int:
        """The frame in that range least likely to be in a word. `lateness` favours the end."""
        part = self[first:last]
        loudness = np.sqrt(np.square(part.frames).mean(axis=1))
        busy = np.pad(part.speech + loudness / (loudness.max() + 1e-9), 3, mode="edge")
        cost = np.convolve(busy, np.array([1, 2, 3, 4, 3, 2, 1]) / 16, "valid")
        # Where a pause was cut out, the longer it was the better.
        cut_out_ms = np.diff(part.starts_ms, prepend=part.start_ms - FRAME_MS) - FRAME_MS
        cost -= np.minimum(cut_out_ms, 2000) / 4000
        return first + int(np.argmin(cost - np.linspace(0, lateness, len(cost))))


def _around(values: Samples) -> Samples:
    return sliding_window_view(np.pad(values, REACH, mode="symmetric"), 2 * REACH + 1)
