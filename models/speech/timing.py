"""From Whisper's alignment of a packed window to words on the source's clock."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.speech.phrases import ends_sentence
from core.transcript import Word
from models.speech.sound import FRAME_MS, Sound
from models.speech.whisper import Timed

# The alignment stretches a word over a pause or over speech that Whisper skipped.
LONGEST_MS, MS_PER_BYTE = 500, 80
STRAY_MS = 1500


def place_words(timed: Sequence[Timed], sound: Sound) -> list[Word]:
    words: list[Word] = []
    for word in _with_punctuation(timed):
        first, last = word.start_ms // FRAME_MS, word.end_ms // FRAME_MS
        first = min(first, len(sound) - 1)
        longest = (LONGEST_MS + MS_PER_BYTE * len(word.text.encode())) // FRAME_MS
        spoken = _spoken_part(sound[first : max(last, first + 1)])
        opens = not words or ends_sentence(words[-1].text)
        spoken = spoken[-longest:] if opens else spoken[:longest]
        start_ms = max(spoken.start_ms, words[-1].end_ms if words else 0)
        end_ms = max(spoken.end_ms, start_ms)
        words.append(Word(word.text, start_ms, end_ms, round(word.probability, 3)))
    # The alignment must start at the window's start, and drags the first word there.
    if len(words) > 1 and not ends_sentence(words[0].text) and words[0].probability < 0.6:
        start_ms = words[1].start_ms
        if start_ms - words[0].end_ms > STRAY_MS:
            words[0] = Word(words[0].text, start_ms - 4 * FRAME_MS, start_ms, words[0].probability)
    return words


def _with_punctuation(timed: Sequence[Timed]) -> list[Timed]:
    """Marks join their word and give up their time, which is the pause."""
    words: list[Timed] = []
    opening = ""
    for part in timed:
        if any(character.isalnum() for character in part.text):
            words.append(replace(part, text=opening + part.text))
            opening = ""
        elif (
            opening or not words or part.text.startswith((' "', " '", " ¿", " ¡", " «", " “", " $"))
        ):
            opening += part.text
        else:
            words[-1] = replace(words[-1], text=words[-1].text + part.text)
    return words


def _spoken_part(sound: Sound) -> Sound:
    """A word lies on one side of a pause that was cut out, and starts and ends with speech."""
    stretch = np.cumsum(np.diff(sound.starts_ms, prepend=sound.start_ms) > FRAME_MS)
    sound = sound[stretch == np.bincount(stretch, sound.speech).argmax()]
    voiced = np.flatnonzero(sound.voiced)
    return sound[voiced[0] : voiced[-1] + 1] if len(voiced) else sound
