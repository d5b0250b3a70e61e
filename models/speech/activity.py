"""Silero's voice detector, run over a stream."""

from collections.abc import Iterable, Iterator

import numpy as np
from faster_whisper.vad import get_vad_model

from core.media.audio import Samples
from models.speech.sound import FRAME, FRAME_MS, Sound

CONTEXT = 64  # samples of the frame before, which the model wants in front of each
STEP = 32  # frames rated at once, and given one gain
LOUDNESS = 0.1  # the detector misses quiet speech, so it hears everything at about this level
MAX_GAIN = 30.0
FADE = 0.5  # what is left of a loud moment's hold on the gain, a step later


def rate_speech(blocks: Iterable[Samples], start_ms: int) -> Iterator[Sound]:
    """All of the sound, about a second at a time, with each frame's chance of being speech."""
    session = get_vad_model().session  # the model's own call forgets its state between blocks
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    context, level = np.zeros((1, CONTEXT), np.float32), 0.0
    for frames in _steps(blocks):
        level = max(float(frames.std(axis=1).max()), level * FADE, LOUDNESS / MAX_GAIN)
        before = np.concatenate([context, frames[:-1, -CONTEXT:]])
        heard = np.concatenate([before, frames], axis=1) * np.float32(LOUDNESS / level)
        speech, hidden, cell = session.run(None, {"input": heard, "h": hidden, "c": cell})
        yield Sound(frames, speech.reshape(-1), start_ms + FRAME_MS * np.arange(len(frames)))
        context = frames[-1:, -CONTEXT:]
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
