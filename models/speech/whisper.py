"""Whisper's four steps, each called on its own so that a window is encoded only once."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import psutil
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from numpy.typing import NDArray

from core.errors import DependencyError
from core.media.audio import PER_MS, Samples
from models.speech.machine import share_cores, usable_cores
from models.speech.squeeze import telling_frames

MEL_MS, STATE_MS = 10, 20
WINDOW_MELS = 30_000 // MEL_MS
SHORTEST_MELS = 8000 // MEL_MS
CLOSING_MELS = 500 // MEL_MS  # of silence: where it sees none, Whisper starts over
# Neighbouring states say nearly the same, so a first reading skips about every other one: half
# the work for the same words. Averaging pairs instead loses the punctuation.
STRIDE = 2
SKIM_SPOKEN, SKIM_SILENT = 280, 50  # for any squeezed piece, so that all can share a batch
HURRIED_WIDTH = 768  # of the states of whisper-small
BEAM = 3
MAX_PROMPT_TOKENS = 219
MAX_TOKENS = 224
log = logging.getLogger(__name__)


class Fit(Enum):
    """How sound is fitted to the encoder, from the quickest way to the one it was trained on."""

    SQUEEZED = auto()
    TRIMMED = auto()
    PADDED = auto()


@dataclass(frozen=True)
class Encoding:
    fit: Fit
    states: Samples
    starts_ms: NDArray[np.intp]  # on the window's clock, for the states that are not padding
    skim: NDArray[np.intp]  # the states that a first reading is shown

    def evenly(self) -> Samples:
        """A state for every STATE_MS of the sound."""
        clock = np.arange(0, self.starts_ms[-1] + 1, STATE_MS)
        return self.states[np.searchsorted(self.starts_ms, clock)]


@dataclass(frozen=True)
class Draft:
    tokens: list[int]
    text: str
    log_probability: float  # of the mean token
    no_speech: float


@dataclass(frozen=True)
class Timed:
    """A word, or a mark of punctuation, on its window's own clock."""

    text: str
    start_ms: int
    end_ms: int
    probability: float


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            self._model, self.workers = _load_on_gpu(folder) or _load_on_cpu(folder)
            vocabulary = (folder / "tokenizer.json").read_text(encoding="utf-8")
        except (RuntimeError, OSError) as error:
            raise DependencyError(
                f"The speech model in {folder} cannot be loaded ({error}). "
                "Remove it and get it again."
            ) from error
        self._vocabulary = tokenizers.Tokenizer.from_str(vocabulary)
        self.multilingual: bool = self._model.is_multilingual
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self.hurried = _bears_hurry(self._model)
        self._suppressed = [-1, *get_suppressed_tokens(self._tokenizer("en"), [-1])]

    def knows(self, language: str) -> bool:
        if not self.multilingual:
            return language == "en"
        token = self._vocabulary.token_to_id(f"<|{language}|>")
        english = self._tokenizer("en")
        return token is not None and english.sot < token < english.translate

    def encode(self, samples: Samples, fit: Fit) -> Encoding:
        kept = np.arange(len(samples) // (MEL_MS * PER_MS))
        mels = self._features(np.pad(samples, (0, CLOSING_MELS * MEL_MS * PER_MS)), padding=0)
        if fit is Fit.SQUEEZED and len(kept) > SHORTEST_MELS:
            kept = telling_frames(mels[:, : len(kept)])
        length = min(max(len(kept) + CLOSING_MELS, SHORTEST_MELS), WINDOW_MELS)
        shown = np.full(WINDOW_MELS if fit is Fit.PADDED else length, -1)  # the last is silent
        shown[: len(kept)] = kept
        encoded = self._model.encode(_view([mels[:, shown]]), to_cpu=True)
        states = np.array(encoded.to(ctranslate2.DataType.float32))[0]
        starts_ms = kept[:: STATE_MS // MEL_MS] * MEL_MS
        if fit is Fit.PADDED:
            return Encoding(fit, states, starts_ms, np.arange(0, len(states), STRIDE))
        rows = SKIM_SPOKEN if fit is Fit.SQUEEZED else max(SKIM_SPOKEN, len(starts_ms) // STRIDE)
        spoken = np.linspace(0, len(starts_ms) - 1, min(len(starts_ms), rows), dtype=int)
        silent = np.arange(min(len(starts_ms), len(states) - 1), len(states))
        skim = np.concatenate([spoken, np.resize(silent, rows + SKIM_SILENT - len(spoken))])
        return Encoding(fit, states, starts_ms, skim)

    def languages(self, stretches: Sequence[Samples]) -> list[dict[str, float]]:
        """The chance of each language, for equally long runs of states."""
        found = self._model.detect_language(_view(stretches))
        return [{token[2:-2]: chance for token, chance in chances} for chances in found]

    def decode(
        self, windows: Sequence[Encoding], languages: Sequence[str], prompt: str | None
    ) -> list[Draft]:
        """A step costs nearly as much for one window as for eight, so pass many."""
        drafts: dict[int, Draft] = {}
        for rows in {len(window.skim) for window in windows}:
            batch = [at for at, window in enumerate(windows) if len(window.skim) == rows]
            states = [windows[at].states[windows[at].skim] for at in batch]
            found = self._generate(states, [languages[at] for at in batch], prompt, 1)
            drafts.update(zip(batch, found, strict=True))
        return [drafts[at] for at in range(len(windows))]

    def decode_with_care(self, window: Encoding, language: str, prompt: str | None) -> Draft:
        return self._generate([window.states], [language], prompt, BEAM)[0]

    def _generate(
        self, states: Sequence[Samples], languages: Sequence[str], prompt: str | None, beam: int
    ) -> list[Draft]:
        plain = self._tokenizer("en")
        lead = [plain.sot_prev, *plain.encode(f" {prompt}")[:MAX_PROMPT_TOKENS]] if prompt else []
        results = self._model.generate(
            _view(states),
            [
                [*lead, *self._tokenizer(code).sot_sequence, plain.no_timestamps]
                for code in languages
            ],
            beam_size=beam,
            max_length=2 * MAX_TOKENS,
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        drafts = []
        for result in results:
            tokens = [token for token in result.sequences_ids[0] if token < plain.eot]
            drafts.append(
                Draft(tokens, plain.decode(tokens), result.scores[0], result.no_speech_prob)
            )
        return drafts

    def align(self, window: Encoding, language: str, tokens: list[int]) -> list[Timed]:
        if not tokens:
            return []
        tokenizer = self._tokenizer(language)
        used = max(4, int(np.count_nonzero(window.skim < len(window.starts_ms))))
        # It counts in mel frames, two to a state.
        (result,) = self._model.align(
            _view([window.states[window.skim]]),
            tokenizer.sot_sequence,
            [tokens],
            2 * used,
            median_filter_width=3,
        )
        path = np.array(result.alignments)
        rows = path[np.searchsorted(path[:, 0], np.arange(len(tokens) + 1)), 1]
        onsets = window.starts_ms.take(window.skim[rows], mode="clip")
        chances = result.text_token_probs
        timed, first = [], 0
        for text, group in zip(*tokenizer.split_to_word_tokens(tokens), strict=True):
            last = first + len(group)
            chance = float(np.mean(chances[first:last]))
            timed.append(Timed(text, int(onsets[first]), int(onsets[last]), chance))
            first = last
        return timed

    def _tokenizer(self, language: str) -> Tokenizer:
        return Tokenizer(self._vocabulary, self.multilingual, "transcribe", language)


def _view(arrays: Sequence[Samples]) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(arrays, np.float32))


def _bears_hurry(model: Any) -> bool:
    """A card has time to spare, narrow models lose words, and those of 128 bands are untried."""
    if model.device != "cpu" or model.n_mels != 80:
        return False
    return bool(model.encode(_view([np.zeros((80, 2), np.float32)])).shape[-1] >= HURRIED_WIDTH)


def _load_on_cpu(folder: Path) -> tuple[Any, int]:
    weights = (folder / "model.bin").stat().st_size
    workers, threads = share_cores(usable_cores(), psutil.virtual_memory().available - weights)
    model = ctranslate2.models.Whisper(
        str(folder), "cpu", compute_type="int8", inter_threads=workers, intra_threads=threads
    )
    return model, workers


def _load_on_gpu(folder: Path) -> tuple[Any, int] | None:
    """A card may be listed while its libraries are missing, which shows only once it is used."""
    if not ctranslate2.get_cuda_device_count():
        return None
    try:
        model = ctranslate2.models.Whisper(str(folder), "cuda", compute_type="auto")
        model.encode(_view([np.zeros((model.n_mels, WINDOW_MELS), np.float32)]))
    except (RuntimeError, ValueError) as error:
        log.info("The GPU does not work, so the CPU is used: %s", error)
        return None
    # One worker feeds the card; the others make spectrograms and voiceprints meanwhile.
    return model, max(2, share_cores(usable_cores(), psutil.virtual_memory().available)[0])
