"""Whisper's known faults: loops, words over silence, and speech that it passes over."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from core.speech.phrases import plain_words, text_of
from core.transcript import Notice, Word, clock
from models.speech.sound import FRAME_MS, Sound

CLEAR_SPEECH = 0.5
LOOP_REPEATS, LOOP_WORDS, LONGEST_LOOP = 3, 10, 30
FASTEST_WORD_MS = 90  # nobody keeps up a faster pace for a sentence
MISSED_MS = 1000
# What ends the videos that Whisper learned from, and so what it writes when it hears nothing.
_STOCK = re.compile(
    r"thanks? (you )?(so much |very much )?for (watching|listening)|subscribe|amara org"
    r"|(subtitl|caption|transcri|translat)\w+ (is |are )?(provided )?by"
    r"|see you (next time|in the next)|untertitel|sous titr|subt[ií]tulos|legendas? p|sottotitoli"
    r"|ondertitel|субтитр|продолжение следует|gracias por ver|merci d avoir regardé"
    r"|ご 視 聴|字 幕|订 阅|訂 閱|시청해|^(you|thank you|thanks|bye|music|the end)$"
)
_MESSAGES = {
    "speech_loop": "Whisper repeated itself at {span}; the repeats were removed.",
    "invented_text": "Words at {span} matched no speech and were left out.",
    "transcription_gap": "There seems to be speech at {span} that gave no text.",
    "unclear_speech": "The speech at {span} is unclear; its words may be wrong.",
}


def doubt(code: str, start_ms: int, end_ms: int) -> Notice:
    message = _MESSAGES[code].format(span=f"{clock(start_ms)}–{clock(end_ms + 999)}")
    return Notice(code, message, start_ms=start_ms, end_ms=end_ms)


def find_loop(texts: Sequence[str]) -> range | None:
    """The first run of repeats, without the phrase that it repeats."""
    keys = ["".join(plain_words(text)) for text in texts]
    for period in range(1, LONGEST_LOOP + 1):
        run = 0
        for at in range(period, len(keys) + 1):
            if at < len(keys) and keys[at] == keys[at - period]:
                run += 1
            elif run >= (LOOP_REPEATS - 1) * period and run + period >= LOOP_WORDS:
                return range(at - run, at)
            else:
                run = 0
    return None


def is_invented(sentence: Sequence[Word], sound: Sound, prompt: str | None) -> bool:
    """People do say "thank you" and the prompt's names, so the sound has the last word."""
    under = sound.between(sentence[0].start_ms - FRAME_MS, sentence[-1].end_ms + FRAME_MS)
    clear_ms = int((under.speech >= CLEAR_SPEECH).sum()) * FRAME_MS
    confidence = fmean(word.probability for word in sentence)
    crammed = clear_ms < FASTEST_WORD_MS * len(sentence)
    said = " ".join(plain_words(text_of(sentence)))
    if _STOCK.search(said) or f" {said} " in f" {' '.join(plain_words(prompt or ''))} ":
        return crammed or confidence < 0.3
    faint = 2 * clear_ms <= len(under) * FRAME_MS
    return confidence < (0.6 if faint else 0.4 if crammed else 0)


def missed_speech(words: Sequence[Word], sound: Sound) -> Iterator[Sound]:
    """Stretches between words that hold clear speech."""
    ends = [sound.start_ms, *(word.end_ms for word in words)]
    starts = [*(word.start_ms for word in words), sound.end_ms]
    for end_ms, start_ms in zip(ends, starts, strict=True):
        gap = sound.between(end_ms, start_ms)
        if np.count_nonzero(gap.speech >= CLEAR_SPEECH) * FRAME_MS >= MISSED_MS:
            yield gap
