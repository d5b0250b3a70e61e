"""From Whisper's alignment of a packed window to words on the source's clock."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from core.speech.phrases import ends_sentence
from core.transcript import Word
from models.speech.sound import FRAME_MS, Sound
from models.speech.whisper import Timed

# The alignment stretches a word over a pause or over speech that Whisper skipped.
LONGEST_MS, MS_PER_BYTE = 500, 80
SKIPPED_MS = 800
SURPRISE = 0.6
STRAY_MS = 150
_WITHIN_A_WORD = re.compile(
    r"\.[a-zA-Z0-9]|[,:]\d"
)  # the tokenizer parts "p.m.", "3.5" and "1,000"


def place_words(timed: Sequence[Timed], sound: Sound) -> list[Word]:
    words: list[Word] = []
    for word in _with_punctuation(timed):
        first, last = word.start_ms // FRAME_MS, word.end_ms // FRAME_MS
        first = min(first, len(sound) - 1)
        longest = (LONGEST_MS + MS_PER_BYTE * len(word.text.encode())) // FRAME_MS
        span = sound[first : max(last, first + 1)]
        if not words or ends_sentence(words[-1].text):
            spoken = _spoken_part(span[-longest // 2 - 2 :])
        else:
            spoken = _spoken_part(span)[:longest]
        start_ms = max(spoken.start_ms, words[-1].end_ms if words else 0)
        end_ms = max(spoken.end_ms, start_ms)
        words.append(Word(word.text, start_ms, end_ms, round(word.probability, 3)))
    for after in range(1, len(words)):
        skipped = sound.between(words[after - 1].end_ms, words[after].start_ms)
        if len(skipped) * FRAME_MS >= SKIPPED_MS:
            _bring_forward(words, after)
    return words


def _bring_forward(words: list[Word], after: int) -> None:
    """Where Whisper leaps ahead, the first word is a surprise to it and is aligned too early."""
    strays = list(takewhile(lambda at: not ends_sentence(words[at].text), range(after)[:-4:-1]))
    leap = min(strays, key=lambda at: words[at].probability, default=None)
    if leap is not None and words[leap].probability < SURPRISE:
        for at in reversed(range(leap, after)):
            end_ms = words[at + 1].start_ms
            words[at] = Word(words[at].text, end_ms - STRAY_MS, end_ms, words[at].probability)


def _with_punctuation(timed: Sequence[Timed]) -> list[Timed]:
    """Marks join their word and give up their time, which is the pause."""
    words: list[Timed] = []
    opening = ""
    for part in timed:
        if words and not opening and _WITHIN_A_WORD.match(part.text):
            words[-1] = replace(words[-1], text=words[-1].text + part.text, end_ms=part.end_ms)
        elif any(character.isalnum() for character in part.text):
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
