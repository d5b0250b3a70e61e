"""Short greedy exchanges with a GGUF model, through its own chat template."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import prod

import llama_cpp
import numpy as np
import psutil
from llama_cpp.llama_chat_format import CHATML_CHAT_TEMPLATE, Jinja2ChatFormatter
from numpy.typing import NDArray

from core.engines import Model, Prompt, Wording
from core.errors import DependencyError
from models.language.adapter import Adapter, fits

CONTEXT_TOKENS = 1536
_SLOT = re.compile("\ue000(\\d+)\ue000")


class Chat:
    def __init__(self, model: Model, context_tokens: int = CONTEXT_TOKENS) -> None:
        cores = psutil.cpu_count(logical=False) or 1
        try:
            self._llama = llama_cpp.Llama(
                str(model.path),
                n_ctx=context_tokens,
                n_threads=cores,
                n_threads_batch=cores,
                n_gpu_layers=-1,  # has no effect on a build or a machine without a GPU
                verbose=False,
            )
        except ValueError as error:
            raise DependencyError(
                f"llama.cpp cannot load {model.name}: it is damaged, of an unknown kind or too "
                "large for the free memory. Remove it and get it again, or use --profile economy."
            ) from error
        self._vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        self._adapter: Adapter | None = None
        self._template = Jinja2ChatFormatter(
            self._llama.metadata.get("tokenizer.chat_template", CHATML_CHAT_TEMPLATE),
            eos_token=self._spelling(self._llama.token_eos()),
            bos_token=self._spelling(self._llama.token_bos()),
        )

    def reply(self, prompt: Prompt, *, one_line: bool = True) -> str:
        tokens = self._generate(self.prompt_tokens(prompt))
        return self._text(islice(tokens, prompt.max_tokens), one_line=one_line)

    def word(self, prompt: Prompt) -> Wording:
        chances = []

        def weighed(token: int) -> int:
            chances.append(float(_softmax(self._logits())[token]))
            return token

        tokens = self._generate(self.prompt_tokens(prompt), adapted=fits(self._llama))
        text = self._text(map(weighed, islice(tokens, prompt.max_tokens)), one_line=True)
        return Wording(text, prod(chances))

    def choose(self, prompt: Prompt, choices: list[str]) -> list[float]:
        next(self._generate(self.prompt_tokens(prompt)))
        firsts = [self.tokens(choice)[0] for choice in choices]
        return [float(chance) for chance in _softmax(self._logits()[firsts])]

    def tokens(self, text: str, *, special: bool = False) -> list[int]:
        return list(self._llama.tokenize(text.encode(errors="replace"), False, special))

    def prompt_tokens(self, prompt: Prompt) -> list[int]:
        turns = [("system", prompt.instruction)]
        for text, reply in prompt.examples:
            turns += [("user", text), ("assistant", reply)]
        turns.append(("user", prompt.text))
        # The template gets placeholders, so that no spoken word can become a control token.
        messages = [
            {"role": role, "content": f"\ue000{i}\ue000"} for i, (role, _) in enumerate(turns)
        ]
        rendered = self._template(messages=messages, enable_thinking=False).prompt  # type: ignore[arg-type,unused-ignore]
        pieces = [
            self.tokens(turns[int(piece)][1]) if i % 2 else self.tokens(piece, special=True)
            for i, piece in enumerate(_SLOT.split(rendered))
        ]
        excess = sum(map(len, pieces)) + prompt.max_tokens - self._llama.n_ctx()
        pieces[-2] = pieces[-2][max(0, excess) :]  # the meeting's text loses its oldest words
        return [token for piece in pieces for token in piece]

    def _generate(self, tokens: list[int], *, adapted: bool = False) -> Iterator[int]:
        """llama.cpp keeps what a prompt shares with the last, so the fixed part is read once."""
        greedy = partial(self._llama.generate, temp=0, top_k=1)
        if self._adapter:
            self._adapter.switch(on=False)
        if not adapted:
            return greedy(tokens)
        # As in its training, the adapter starts at the prompt's last token.
        next(greedy(tokens[:-1]))
        self._adapter = self._adapter or Adapter(self._llama)
        self._adapter.switch(on=True)
        return greedy(tokens[-1:], reset=False)

    def _text(self, tokens: Iterator[int], *, one_line: bool) -> str:
        said, text = b"", ""
        for token in tokens:
            if llama_cpp.llama_vocab_is_eog(self._vocabulary, token):
                return text.strip()
            said += self._llama.detokenize([token])
            text = said.decode(errors="ignore")
            if one_line and "\n" in text.lstrip():
                return text.strip().splitlines()[0].strip()
        return f"{text.strip()}…"

    def _logits(self) -> NDArray[np.float32]:
        last = llama_cpp.llama_get_logits_ith(self._llama.ctx, -1)
        return np.ctypeslib.as_array(last, (self._llama.n_vocab(),))

    def _spelling(self, token: int) -> str:
        return str(self._llama.detokenize([token], special=True).decode()) if token >= 0 else ""


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())
