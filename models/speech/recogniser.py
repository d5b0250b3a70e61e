"""One window's way from sound to checked words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import fmean

from core.speech.phrases import phrases, plain_words
from core.transcript import Notice, Word
from models.speech.doubts import doubt, find_loop, is_faint, is_invented, missed_speech
from models.speech.languages import SURE, Chances, likeliest, survey
from models.speech.sound import FRAME_MS, Sound
from models.speech.timing import place_words
from models.speech.whisper import Draft, Encoding, Fit, Whisper

UNSURE = -0.7  # the mean log probability under which a beam has another try
CONVINCING = -0.5  # what Whisper passed over once is often not speech, so it must be this sure
GUESSING = -1.0
GUESS = 0.5  # in such a draft, a sentence less probable than this is left out
NO_SPEECH = 0.6
DISTINCT = 0.84  # the voice detector is this sure of near voices; others lose turns if hurried
LONGEST_SQUEEZED_MS, LONGEST_RETRIED_MS = 18_000, 10_000
MISSED_MS = 1000
SLIP_MS = 640  # squeezing makes Whisper skip short turns, so smaller gaps count
UNCLEAR_WORDS, UNCLEAR_PROBABILITY = 4, 0.4
SENTENCE_PAUSE_MS = 2000
MAX_DEPTH = 2  # of listening again to what listening again has missed
OVERLAP_WORDS = 6


@dataclass(frozen=True)
class Piece:
    """Encoded sound in one language."""

    sound: Sound
    encoding: Encoding
    chances: Chances

    @property
    def ms(self) -> int:
        return len(self.sound) * FRAME_MS


@dataclass
class Heard:
    words: list[Word] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


class Recogniser:
    def __init__(self, whisper: Whisper, language: str | None, prompt: str | None) -> None:
        self._whisper = whisper
        self._language = language if whisper.multilingual else "en"
        self._prompt = prompt
        self._spoken: frozenset[str] = frozenset()

    def encode(self, sound: Sound) -> list[Piece]:
        """Distinct speech goes in halves: short pieces cost less to encode and decode."""
        if not (self._whisper.hurried and _is_distinct(sound)):
            return self._pieces(sound, Fit.PADDED)
        halves = _halves(sound, LONGEST_SQUEEZED_MS)
        return [piece for half in halves for piece in self._pieces(half, Fit.SQUEEZED)]

    def draft(self, pieces: Sequence[Piece], languages: Sequence[str]) -> list[Draft]:
        self._spoken |= set(languages)
        return self._whisper.decode([piece.encoding for piece in pieces], languages, self._prompt)

    def check(self, piece: Piece, language: str, draft: Draft, depth: int = 0) -> Heard:
        """The draft's words with their times, after another try at whatever looks wrong."""
        squeezed = piece.encoding.fit is Fit.SQUEEZED
        if _loops(draft) or (draft.log_probability < UNSURE and not _is_noise(draft)):
            if squeezed:
                return self._as_spoken(piece, language)
            padded = self._refitted(piece, Fit.PADDED)
            again = self._whisper.decode_with_care(padded.encoding, language, self._prompt)
            if _merit(again) > _merit(draft):
                draft, piece = again, padded
        tokens = [] if _is_noise(draft) else draft.tokens
        timed = self._whisper.align(piece.encoding, language, tokens)
        guessing = draft.log_probability < GUESSING
        heard = self._believable(place_words(timed, piece.sound), piece.sound, guessing)
        for gap in missed_speech(heard.words, piece.sound, SLIP_MS if squeezed else MISSED_MS):
            if depth < MAX_DEPTH and (depth == 0 or heard.words):
                self._listen_again(gap, piece.encoding.fit, heard, depth + 1)
            else:
                heard.notices.append(doubt("transcription_gap", gap.start_ms, gap.end_ms))
            if squeezed and any(notice.code == "transcription_gap" for notice in heard.notices):
                return self._as_spoken(piece, language)
        return heard

    def _as_spoken(self, squeezed: Piece, language: str) -> Heard:
        piece = self._refitted(squeezed, Fit.TRIMMED)
        return self.check(piece, language, self.draft([piece], [language])[0])

    def _pieces(self, sound: Sound, fit: Fit) -> list[Piece]:
        """One piece, unless the language changes on the way."""
        whole, cuts = self._encode(sound, fit)
        if cuts:
            spans = pairwise([0, *cuts, len(sound)])
            parts = [self._encode(sound[first:last], fit)[0] for first, last in spans]
            if {likeliest(part.chances) for part in parts} != {likeliest(whole.chances)}:
                return parts
        return [whole]

    def _encode(self, sound: Sound, fit: Fit) -> tuple[Piece, list[int]]:
        encoding = self._whisper.encode(sound.levelled(), fit)
        if self._language:
            return Piece(sound, encoding, {self._language: 1.0}), []
        chances, cuts = survey(self._whisper, sound, encoding.evenly())
        return Piece(sound, encoding, chances), cuts

    def _refitted(self, piece: Piece, fit: Fit) -> Piece:
        if piece.encoding.fit is fit:
            return piece
        return replace(piece, encoding=self._whisper.encode(piece.sound.levelled(), fit))

    def _believable(self, words: list[Word], sound: Sound, guessing: bool) -> Heard:
        heard = Heard()
        while loop := find_loop([word.text for word in words]):
            heard.notices.append(
                doubt("speech_loop", words[loop[0]].start_ms, words[loop[-1]].end_ms)
            )
            words = words[: loop.start] + words[loop.stop :]
        for sentence in phrases(words, SENTENCE_PAUSE_MS):
            span = sentence[0].start_ms, sentence[-1].end_ms
            confidence = fmean(word.probability for word in sentence)
            if is_invented(sentence, sound, self._prompt) or (guessing and confidence < GUESS):
                heard.notices.append(doubt("invented_text", *span))
                continue
            heard.words += sentence
            unclear = confidence < UNCLEAR_PROBABILITY or is_faint(sentence, sound)
            if unclear and len(sentence) >= UNCLEAR_WORDS:
                heard.notices.append(doubt("unclear_speech", *span))
        return heard

    def _listen_again(self, gap: Sound, failed: Fit, heard: Heard, depth: int) -> None:
        """Alone in a window, a stretch cannot be skipped. A failed window is halved."""
        parts = [gap] if heard.words else _halves(gap, LONGEST_RETRIED_MS)
        distinct = failed is not Fit.PADDED or _is_distinct(gap)
        fit = Fit.TRIMMED if self._whisper.hurried and distinct else Fit.PADDED
        for piece in (piece for part in parts for piece in self._pieces(part, fit)):
            part = piece.sound
            # Speech is often skipped because it is in another language.
            likely = self._spoken | {code for code, p in piece.chances.items() if p > SURE}
            spoken = max(sorted(likely), key=lambda code: piece.chances.get(code, 0))
            (draft,) = self.draft([piece], [spoken])
            convincing = draft.log_probability > CONVINCING and draft.no_speech < NO_SPEECH
            if not convincing:
                heard.notices.append(doubt("transcription_gap", part.start_ms, part.end_ms))
                continue
            found = self.check(piece, spoken, draft, depth)
            before = [word for word in heard.words if word.start_ms < part.start_ms]
            after = heard.words[len(before) :]
            new = found.words[_shared(before, found.words) :]
            heard.words = before + new[: len(new) - _shared(new, after)] + after
            heard.notices += found.notices


def _halves(sound: Sound, longest_ms: int) -> list[Sound]:
    if len(sound) * FRAME_MS <= longest_ms:
        return [sound]
    middle = sound.best_cut(2 * len(sound) // 5, 3 * len(sound) // 5)
    return [sound[:middle], sound[middle:]]


def _is_distinct(sound: Sound) -> bool:
    voiced = sound.speech[sound.voiced]
    return bool(voiced.sum() >= DISTINCT * len(voiced))


def _loops(draft: Draft) -> bool:
    return find_loop(plain_words(draft.text)) is not None


def _merit(draft: Draft) -> tuple[bool, float]:
    return not _loops(draft), draft.log_probability


def _is_noise(draft: Draft) -> bool:
    return draft.no_speech > NO_SPEECH and draft.log_probability < GUESSING


def _shared(first: Sequence[Word], second: Sequence[Word]) -> int:
    """How many words end `first` and also start `second`: a gap's edges are heard twice."""
    tail = [plain_words(word.text) for word in first[-OVERLAP_WORDS:]]
    head = [plain_words(word.text) for word in second[:OVERLAP_WORDS]]
    return max(
        (n for n in range(1, min(len(tail), len(head)) + 1) if tail[-n:] == head[:n]), default=0
    )
