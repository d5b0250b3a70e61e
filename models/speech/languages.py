"""Which language is spoken where. Whisper translates whatever is not in the language it is told."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.media.audio import Samples
from core.speech.best_path import best_path
from models.speech.sound import FRAME_MS, Sound
from models.speech.whisper import STATE_MS, Whisper

Chances = dict[str, float]
PROBE = 4000 // STATE_MS  # a probe shows the decoder only these states, and only a sample of them
PROBE_STRIDE = 8
FINE_HOP = 1000 // STATE_MS
SWITCH_COST = 4.0  # in log chances, summed over overlapping probes
SEARCH = 3000 // FRAME_MS
SHORTEST = 1500 // FRAME_MS
SURE = 0.6
SURE_AFTER_MS = 2000
HABIT = 10  # how much an unsure stretch leans to the language heard most
EXPECTED_MS, HABIT_AFTER_MS = 6000, 20_000  # so it leans less while little has been heard


def survey(whisper: Whisper, sound: Sound, states: Samples) -> tuple[Chances, list[int]]:
    """The language of the whole, and the frames at which it seems to change."""
    if len(states) >= 2 * PROBE:
        _, coarse = _probe(whisper, states, PROBE)
        if len({likeliest(chances) for chances in coarse}) == 1:
            return max(coarse, key=lambda chances: max(chances.values())), []
    whole = whisper.languages([states[:: max(1, len(states) // PROBE)]])[0]
    if len(states) < PROBE + FINE_HOP:
        return whole, []
    middles, fine = _probe(whisper, states, FINE_HOP)
    cuts: list[int] = []
    for change in _changes(fine):
        near = int(middles[change - 1] + middles[change]) * STATE_MS // (2 * FRAME_MS)
        first = max(near - SEARCH, (cuts[-1] if cuts else 0) + SHORTEST)
        last = min(near + SEARCH, len(sound) - SHORTEST)
        if first < last:
            cuts.append(sound.best_cut(first, last))
    return whole, cuts


def likeliest(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


class Habit:
    """Settles stretches too short or unclear to tell, such as "Okay", by the rest."""

    def __init__(self, expected: str) -> None:
        self._heard_ms = Counter({expected: EXPECTED_MS})

    def settle(self, stretches: Sequence[tuple[Chances, int]]) -> list[str]:
        """A language for each pair of chances and length in milliseconds."""
        sure = [max(c.values()) >= SURE and ms >= SURE_AFTER_MS for c, ms in stretches]
        for (chances, ms), counts in zip(stretches, sure, strict=True):
            self._heard_ms[likeliest(chances)] += ms * counts
        return [
            likeliest(chances if counts else self._leaning(chances))
            for (chances, _), counts in zip(stretches, sure, strict=True)
        ]

    def _leaning(self, chances: Chances) -> Chances:
        total = max(self._heard_ms.total(), HABIT_AFTER_MS)
        return {code: p * (1 + HABIT * self._heard_ms[code] / total) for code, p in chances.items()}


def _probe(whisper: Whisper, states: Samples, hop: int) -> tuple[list[int], list[Chances]]:
    starts = np.linspace(0, len(states) - PROBE, round((len(states) - PROBE) / hop) + 1, dtype=int)
    found = whisper.languages([states[start : start + PROBE : PROBE_STRIDE] for start in starts])
    return [start + PROBE // 2 for start in starts], found


def _changes(probes: Sequence[Chances]) -> list[int]:
    """The probes at which the language has changed."""
    codes = sorted({likeliest(chances) for chances in probes})
    evidence = np.log([[chances[code] + 0.01 for code in codes] for chances in probes])
    path = best_path(evidence, [SWITCH_COST] * (len(probes) - 1))
    return [at for at, (one, other) in enumerate(pairwise(path), 1) if one != other]
