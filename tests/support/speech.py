"""Made-up words, voices and sound for the speech tests."""

import numpy as np

from core.speech.listener import Voiceprint
from core.transcript import Word
from models.speech.sound import FRAME, FRAME_MS, Sound

WORD_MS = 320


def said(text, start_ms=0, probability=0.9):
    return tuple(
        Word(f" {word}", start_ms + at * WORD_MS, start_ms + (at + 1) * WORD_MS, probability)
        for at, word in enumerate(text.split())
    )


def voiceprint(person, start_ms, end_ms):
    """As noisy as real ones: two of one person have a cosine near 0.6."""
    voice = np.random.default_rng(person).normal(size=192)
    vector = voice + 0.8 * np.random.default_rng([person, start_ms]).normal(size=192)
    return Voiceprint(start_ms, end_ms, (vector / np.linalg.norm(vector)).astype("<f2").tobytes())


def sound_of(*stretches):
    """Each stretch is its length in milliseconds and its chance of being speech."""
    speech = np.concatenate([np.full(ms // FRAME_MS, p, np.float32) for ms, p in stretches])
    noise = np.random.default_rng(0).normal(size=(len(speech), FRAME)).astype(np.float32)
    return Sound(noise * speech[:, None] / 10, speech, np.arange(len(speech)) * FRAME_MS)
