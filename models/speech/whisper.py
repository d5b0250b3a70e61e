"""Whisper's four steps, each called on its own so that a window is encoded only once."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import psutil
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from core.errors import DependencyError
from core.media.audio import RATE, Samples
from models.speech.machine import share_cores, usable_cores

WINDOW_SAMPLES = 30 * RATE
STATE_MS = 20
# Neighbouring states say nearly the same, so a first reading skips every other one: half the work
# for the same words. Averaging pairs instead loses the punctuation.
STRIDE = 2
BEAM = 3
MAX_PROMPT_TOKENS = 219
MAX_TOKENS = 224
log = logging.getLogger(__name__)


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
        self._suppressed = [-1, *get_suppressed_tokens(self._tokenizer("en"), [-1])]

    def knows(self, language: str) -> bool:
        if not self.multilingual:
            return language == "en"
        token = self._vocabulary.token_to_id(f"<|{language}|>")
        english = self._tokenizer("en")
        return token is not None and english.sot < token < english.translate

    def encode(self, samples: Samples) -> Samples:
        """A row for every STATE_MS of the window."""
        padded = np.pad(samples, (0, WINDOW_SAMPLES - len(samples)))
        encoded = self._model.encode(_view([self._features(padded, padding=0)]), to_cpu=True)
        states: Samples = np.array(encoded.to(ctranslate2.DataType.float32))[0]
        return states

    def languages(self, stretches: Sequence[Samples]) -> list[dict[str, float]]:
        """The chance of each language, for equally long runs of states."""
        found = self._model.detect_language(_view(stretches))
        return [{token[2:-2]: chance for token, chance in chances} for chances in found]

    def decode(
        self, states: Sequence[Samples], languages: Sequence[str], prompt: str | None
    ) -> list[Draft]:
        """A step costs nearly as much for one window as for eight, so pass many."""
        return self._generate([window[::STRIDE] for window in states], languages, prompt, 1)

    def decode_with_care(self, states: Samples, language: str, prompt: str | None) -> Draft:
        return self._generate([states], [language], prompt, BEAM)[0]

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

    def align(self, states: Samples, language: str, tokens: list[int], ms: int) -> list[Timed]:
        if not tokens:
            return []
        tokenizer = self._tokenizer(language)
        states, step_ms = states[::STRIDE], STATE_MS * STRIDE
        used = max(4, min(len(states), -(-ms // step_ms)))
        # It counts in mel frames, two to a state.
        (result,) = self._model.align(
            _view([states]), tokenizer.sot_sequence, [tokens], 2 * used, median_filter_width=3
        )
        path = np.array(result.alignments)
        onsets = path[np.searchsorted(path[:, 0], np.arange(len(tokens) + 1)), 1] * step_ms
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
        model.encode(_view([np.zeros((model.n_mels, 3000), np.float32)]))
    except (RuntimeError, ValueError) as error:
        log.info("The GPU does not work, so the CPU is used: %s", error)
        return None
    # One worker feeds the card; the others make spectrograms and voiceprints meanwhile.
    return model, max(2, share_cores(usable_cores(), psutil.virtual_memory().available)[0])
