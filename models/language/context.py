"""What a model has read: one prompt, and the replies that branch off it.

`Llama`'s own context holds a single sequence, so this one is made through llama.cpp's C interface.
"""

import weakref
from collections.abc import Sequence
from itertools import takewhile

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from core.errors import DependencyError

Logits = NDArray[np.float32]
BATCH = 512
MOST_BRANCHES = 4
PROMPT = 0  # the number of its sequence; branches take turns with two sets of numbers after it


class Context:
    def __init__(self, llama: llama_cpp.Llama, room: int) -> None:
        settings = type(llama.context_params).from_buffer_copy(llama.context_params)
        settings.n_ctx, settings.n_batch, settings.n_ubatch = room, BATCH, BATCH
        settings.n_seq_max, settings.kv_unified = 1 + 2 * MOST_BRANCHES, True
        if not (handle := llama_cpp.llama_init_from_model(llama.model, settings)):
            raise ValueError("no memory for the context")
        self.handle, self._words = handle, llama.n_vocab()
        self._memory = llama_cpp.llama_get_memory(handle)
        self._batch = llama_cpp.llama_batch_init(BATCH, 0, 1)
        self._prompt: list[int] = []
        self._branches, self._position = [PROMPT], 0
        weakref.finalize(self, _free, llama, handle, self._batch)

    def read(self, prompt: list[int]) -> None:
        """What it shares with the last prompt is not read again."""
        pairs = zip(prompt, self._prompt, strict=False)
        known = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        self._prompt = []  # until it is whole
        self._drop(range(1, 1 + 2 * MOST_BRANCHES))
        if not llama_cpp.llama_memory_seq_rm(self._memory, PROMPT, known, -1):
            self._drop([PROMPT])  # a recurrent model cannot go back
            known = 0
        rows = [(token, at, PROMPT) for at, token in enumerate(prompt)]
        for start in range(known, len(rows), BATCH):
            self._decode(rows[start : start + BATCH], answered=False)
        self._prompt, self._branches, self._position = prompt, [PROMPT], len(prompt)

    def branch(self, steps: Sequence[tuple[int, int]]) -> Logits:
        """Each step adds a token to one of the last call's branches, or at first to branch 0."""
        first = 1 + MOST_BRANCHES * (self._position % 2)
        numbers = list(range(first, first + len(steps)))
        rows = []
        for number, (parent, token) in zip(numbers, steps, strict=True):
            llama_cpp.llama_memory_seq_cp(self._memory, self._branches[parent], number, -1, -1)
            rows.append((token, self._position, number))
        self._drop([number for number in self._branches if number != PROMPT])
        self._branches, self._position = numbers, self._position + 1
        self._decode(rows, answered=True)
        logits = llama_cpp.llama_get_logits(self.handle)
        return np.ctypeslib.as_array(logits, (len(rows), self._words))

    def _drop(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            llama_cpp.llama_memory_seq_rm(self._memory, number, -1, -1)

    def _decode(self, rows: list[tuple[int, int, int]], *, answered: bool) -> None:
        batch = self._batch
        batch.n_tokens = len(rows)
        for at, row in enumerate(rows):
            batch.token[at], batch.pos[at], batch.seq_id[at][0] = row
            batch.n_seq_id[at], batch.logits[at] = 1, answered
        if code := llama_cpp.llama_decode(self.handle, batch):
            raise DependencyError(
                f"llama.cpp failed with code {code}. Free some memory, or use --profile economy."
            )


def _free(
    llama: llama_cpp.Llama, handle: llama_cpp.llama_context_p, batch: llama_cpp.llama_batch
) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(handle)
    llama.close()
