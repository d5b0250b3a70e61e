"""Runs the writer. Each brief gets its few likeliest lines."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import exp
from pathlib import Path

import ctranslate2
import psutil

from core.engines import Wording
from core.errors import DependencyError
from models.speech.machine import share_cores, usable_cores
from models.writer.form import ENDINGS, encoded, open_tokenizer

BEAM, MOST_TOKENS = 3, 40
BATCH, BATCHES_EACH = 4, 2  # a block is sent on whole, so that a run can be stopped between them


class Writer:
    def __init__(self, folder: Path) -> None:
        self._workers, threads = share_cores(usable_cores(), psutil.virtual_memory().available)
        try:
            self._model = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=self._workers, intra_threads=threads
            )
            self._tokenizer = open_tokenizer(folder)
        except (RuntimeError, ValueError) as error:
            raise DependencyError(f"{folder} does not load. Remove it and get it again.") from error

    def write(self, briefs: Sequence[str]) -> Iterator[list[Wording]]:
        size = BATCH * BATCHES_EACH * self._workers
        for start in range(0, len(briefs), size):
            block = briefs[start : start + size]
            results = self._model.translate_batch(
                [encoded(brief, self._tokenizer).tokens for brief in block],
                max_batch_size=min(BATCH, -(-len(block) // self._workers)),
                beam_size=BEAM,
                num_hypotheses=BEAM,
                length_penalty=0,
                max_decoding_length=MOST_TOKENS,
                end_token=list(ENDINGS.values()),
                return_end_token=True,
                return_scores=True,
            )
            for result in results:
                yield list(map(self._wording, result.hypotheses, result.scores))

    def _wording(self, tokens: list[str], log_chance: float) -> Wording:
        said = list(takewhile(lambda token: token not in ENDINGS.values(), tokens))
        return Wording(
            self._tokenizer.decoder.decode(said) + "…" * (said == tokens), exp(log_chance)
        )
