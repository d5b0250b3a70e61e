"""Whisper's known faults: loops, words over silence, and speech that it passes over."""

import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from core.speech.phrases import plain_words, text_of
from core.transcript import Notice, Word, clock
from models.speech.sound import FRAME_MS, Sound

CLEAR_SPEECH = 0.5
LOOP_REPEATS, LOOP_WORDS, LONGEST_LOOP = 3, 10, 30
FASTEST_WORD_MS = 90  # nobody keeps up a faster pace for a sentence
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
    confidence = fmean(word.probability for word in sentence)
    crammed = _clear_ms(_under(sentence, sound)) < FASTEST_WORD_MS * len(sentence)
    said = " ".join(plain_words(text_of(sentence)))
    if _STOCK.search(said) or f" {said} " in f" {' '.join(plain_words(prompt or ''))} ":
        return crammed or confidence < 0.3
    return confidence < (0.6 if is_faint(sentence, sound) else 0.4 if crammed else 0)


def is_faint(sentence: Sequence[Word], sound: Sound) -> bool:
    under = _under(sentence, sound)
    return 2 * _clear_ms(under) <= len(under) * FRAME_MS


def missed_speech(words: Sequence[Word], sound: Sound, least_ms: int) -> list[Sound]:
    """Stretches between words that hold clear speech."""
    ends = [sound.start_ms, *(word.end_ms for word in words)]
    starts = [*(word.start_ms for word in words), sound.end_ms]
    gaps = map(sound.between, ends, starts)
    return [gap for gap in gaps if _clear_ms(gap) >= least_ms]


def _under(sentence: Sequence[Word], sound: Sound) -> Sound:
    return sound.between(sentence[0].start_ms - FRAME_MS, sentence[-1].end_ms + FRAME_MS)


def _clear_ms(sound: Sound) -> int:
    return int(np.count_nonzero(sound.speech >= CLEAR_SPEECH)) * FRAME_MS
