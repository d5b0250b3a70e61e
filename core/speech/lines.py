"""Words into lines: a sentence each, and never more than one speaker."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.speech.listener import Voiceprint
from core.speech.phrases import no_longer_than, phrases, text_of
from core.transcript import Segment, Word, numbered

PAUSE_MS = 2000
LONGEST_MS = 20_000  # Whisper sometimes gives no full stops


def cut_lines(
    words: Sequence[Word], voices: Sequence[int | None] | None = None, first_number: int = 1
) -> tuple[Segment, ...]:
    """`voices` has a speaker's number for each word."""
    lines = _lines(words, voices or [None] * len(words))
    return tuple(
        Segment(
            numbered("seg", number),
            text_of(line),
            line[0].start_ms,
            line[-1].end_ms,
            speaker=f"Speaker {voice}" if voice else None,
            detection="voice" if voice else None,
            words=tuple(line),
        )
        for number, (voice, line) in enumerate(lines, first_number)
    )


def voices_of(
    words: Sequence[Word], prints: Sequence[Voiceprint], people: Sequence[int]
) -> list[int | None]:
    """Each word goes to the nearest print, within its own sentence where that has one."""
    if not prints:
        return [None] * len(words)
    starts = [voiceprint.start_ms for voiceprint in prints]
    voices: list[int | None] = []
    for sentence in phrases(words, PAUSE_MS):
        for word in sentence:
            after = bisect_right(starts, word.start_ms)
            near = {max(0, after - 1), min(after, len(prints) - 1)}
            voices.append(people[min((_distance(word, sentence, prints[i]), i) for i in near)[1]])
    return voices


def _distance(word: Word, sentence: Sequence[Word], voiceprint: Voiceprint) -> tuple[bool, int]:
    apart = voiceprint.end_ms <= sentence[0].start_ms or voiceprint.start_ms >= sentence[-1].end_ms
    return apart, max(voiceprint.start_ms - word.end_ms, word.start_ms - voiceprint.end_ms)


def _lines(
    words: Sequence[Word], voices: Sequence[int | None]
) -> Iterator[tuple[int | None, Sequence[Word]]]:
    for voice, turn in groupby(zip(voices, words, strict=True), key=lambda pair: pair[0]):
        for sentence in phrases([word for _, word in turn], PAUSE_MS):
            for line in no_longer_than(sentence, LONGEST_MS):
                yield voice, line
