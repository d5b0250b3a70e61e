"""Silero's voice detector, run over a stream."""

from collections.abc import Iterable, Iterator

import numpy as np
from faster_whisper.vad import get_vad_model
from numpy.lib.stride_tricks import sliding_window_view

from core.media.audio import RATE, Samples
from models.speech.sound import FRAME, FRAME_MS, Sound

CONTEXT = 64  # samples of the frame before, which the model wants in front of each
STEP = 32  # frames rated at once, and given one gain
LOUDNESS = 0.1  # the detector misses quiet speech, so it hears everything at about this level
MAX_GAIN = 30.0
FADE = 0.5  # what is left of a loud moment's hold on the gain, a step later
RUMBLE_HZ = 350  # below this, breath and knocks on the microphone drown a faint voice
TAPS = 81
_OFFSETS = np.arange(TAPS) - TAPS // 2
_RUMBLE = np.sinc(2 * RUMBLE_HZ / RATE * _OFFSETS) * np.hamming(TAPS)
_HIGH_PASS = ((_OFFSETS == 0) - _RUMBLE / _RUMBLE.sum()).astype(np.float32)


def rate_speech(blocks: Iterable[Samples], start_ms: int) -> Iterator[Sound]:
    """All of the sound, about a second at a time, with each frame's chance of being speech."""
    session = get_vad_model().session  # the model's own call forgets its state between blocks
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    level = 0.0
    recent = np.zeros(CONTEXT + TAPS - 1, np.float32)
    for frames in _steps(blocks):
        recent = np.concatenate([recent[-(CONTEXT + TAPS - 1) :], frames.reshape(-1)])
        rows = sliding_window_view(np.convolve(recent, _HIGH_PASS, "valid"), CONTEXT + FRAME)[
            ::FRAME
        ]
        level = max(float(rows.std(axis=1).max()), level * FADE, LOUDNESS / MAX_GAIN)
        heard = rows * np.float32(LOUDNESS / level)
        speech, hidden, cell = session.run(None, {"input": heard, "h": hidden, "c": cell})
        yield Sound(frames, speech.reshape(-1), start_ms + FRAME_MS * np.arange(len(frames)))
        start_ms += FRAME_MS * len(frames)


def _steps(blocks: Iterable[Samples]) -> Iterator[Samples]:
    held = np.zeros(0, np.float32)
    for block in blocks:
        held = np.concatenate([held, block], dtype=np.float32)
        whole = len(held) - len(held) % (STEP * FRAME)
        yield from held[:whole].reshape(-1, STEP, FRAME)
        held = held[whole:]
    if len(held):
        yield np.pad(held, (0, -len(held) % FRAME)).reshape(-1, FRAME)
