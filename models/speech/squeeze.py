"""Shortening speech where its sound stands still. Whisper's work grows with the frames it reads."""

import numpy as np
from numpy.typing import NDArray

from core.media.audio import Samples

BANDS = 16  # wide enough to hide the pitch
DEPTH = 1.25  # of Whisper's scale, on which 1 is 40 dB: anything fainter is a pause
STEP, SYLLABLE, PHRASE = 1, 10, 301  # in frames of 10 ms
BRISK = 0.43  # a step that changes this share of what a syllable does is kept whole
LEAST = 0.35  # of the stillest sound is kept, since pauses tell Whisper where sentences end


def telling_frames(spectrogram: Samples) -> NDArray[np.intp]:
    """The frames to keep, in order: about three in four, and more of fast or noisy speech."""
    bands = spectrogram.reshape(BANDS, -1, spectrogram.shape[1]).mean(axis=1)
    bands = np.maximum(bands, bands.max() - DEPTH)
    brisk = BRISK * _smoothed(_change(bands, SYLLABLE), PHRASE) + 1e-6
    shares = np.clip(_smoothed(_change(bands, STEP), 3) / brisk, LEAST, 1)
    ends = np.cumsum(shares, dtype=float)
    return np.searchsorted(ends, np.arange(0.5, ends[-1]))


def _change(bands: Samples, reach: int) -> Samples:
    padded = np.pad(bands, ((0, 0), (reach, reach)), mode="edge")
    return np.asarray(np.linalg.norm(padded[:, 2 * reach :] - padded[:, : -2 * reach], axis=0))


def _smoothed(values: Samples, width: int) -> Samples:
    padded = np.pad(values, width // 2, mode="symmetric")
    return np.convolve(padded, np.full(width, 1 / width, np.float32), "valid")
