"""Packing speech into Whisper's windows, without its pauses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from models.speech.sound import FRAME_MS, Sound

WINDOW = 30_000 // FRAME_MS
CUT_SEARCH = 4_000 // FRAME_MS  # a window ends at the best pause this close to its limit
LATENESS = 0.3
MARGIN = 5  # frames kept on each side of speech; the rest of a pause is cut out
PATIENCE_MS = 120_000  # sparse speech waits no longer than this for its window to fill


@dataclass(frozen=True)
class Window:
    sound: Sound  # empty for a long stretch without speech
    until_ms: int  # no later window holds anything before this


def pack(stream: Iterable[Sound], patience_ms: int = PATIENCE_MS) -> Iterator[Window]:
    held, since_ms, until_ms = Sound.empty(), None, None
    for speech, until_ms in _without_pauses(stream):
        since_ms = until_ms if since_ms is None else since_ms
        held += speech
        while len(held) > WINDOW:
            cut = held.best_cut(WINDOW - CUT_SEARCH, WINDOW, LATENESS)
            full, held = held[:cut], held[cut:]
            since_ms = held.start_ms
            yield Window(full, since_ms)
        in_pause = not len(held) or held.end_ms < until_ms
        if in_pause and until_ms - since_ms > patience_ms:
            yield Window(held, until_ms)
            held, since_ms = Sound.empty(), until_ms
    if until_ms is not None:
        yield Window(held, until_ms)


def _without_pauses(stream: Iterable[Sound]) -> Iterator[tuple[Sound, int]]:
    """Speech with its margins, and how far the stream has been judged."""
    recent, judged = Sound.empty(), 0
    for sound in stream:
        recent += sound
        # The last frames wait, since speech may start just after them.
        ready = len(recent) - MARGIN
        if ready > judged:
            yield _near_speech(recent, judged, ready), int(recent.starts_ms[ready])
            judged = min(ready, MARGIN)
            recent = recent[ready - judged :]
    if len(recent):
        yield _near_speech(recent, judged, len(recent)), recent.end_ms


def _near_speech(sound: Sound, first: int, last: int) -> Sound:
    near = np.convolve(np.pad(sound.voiced, MARGIN), np.ones(2 * MARGIN + 1), "valid") > 0
    return sound[first:last][near[first:last]]
