"""Short exchanges with a GGUF model, through its own chat template. Nothing is left to chance."""

import re
from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

import llama_cpp
import numpy as np
from llama_cpp.llama_chat_format import CHATML_CHAT_TEMPLATE, Jinja2ChatFormatter

from core.engines import Model, Prompt, Wording
from core.errors import DependencyError
from models.language.adapter import Adapter, fits
from models.language.context import MOST_BRANCHES, Context, Logits
from models.speech.machine import usable_cores

CONTEXT_TOKENS = 1536
MOST_SMALL_WEIGHTS = 2_500_000_000
BEHIND_THE_LEAD, BEHIND_THE_BEST = 3.0, 0.7  # in log chances: a branch further back is given up
_SLOT = re.compile("\ue000(\\d+)\ue000")


class _Branch(NamedTuple):
    log_chance: float
    tokens: tuple[int, ...]
    parent: int


class Chat:
    def __init__(self, model: Model, context_tokens: int = CONTEXT_TOKENS) -> None:
        cores = usable_cores()
        try:
            self._llama = llama_cpp.Llama(
                str(model.path),
                n_ctx=1,  # its own context is not used
                n_threads=cores,
                n_threads_batch=cores,
                n_gpu_layers=-1,  # has no effect on a build or a machine without a GPU
                verbose=False,
            )
            self._context, self._room = Context(self._llama, context_tokens), context_tokens
        except ValueError as error:
            raise DependencyError(
                f"llama.cpp cannot load {model.name}: it is damaged, of an unknown kind or too "
                "large for the free memory. Remove it and get it again, or use --profile economy."
            ) from error
        self._vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        self._small = llama_cpp.llama_model_n_params(self._llama.model) < MOST_SMALL_WEIGHTS
        self._adapter: Adapter | None = None
        self._template = Jinja2ChatFormatter(
            self._llama.metadata.get("tokenizer.chat_template", CHATML_CHAT_TEMPLATE),
            eos_token=self._spelling(self._llama.token_eos()),
            bos_token=self._spelling(self._llama.token_bos()),
        )

    def reply(self, prompt: Prompt, *, one_line: bool = True) -> str:
        return self._search(self._start(prompt), prompt, 1, one_line=one_line)[0].text

    def word(self, prompt: Prompt) -> list[Wording]:
        logits = self._start(prompt, MOST_BRANCHES, adapted=fits(self._llama))
        return self._search(logits, prompt, MOST_BRANCHES, one_line=True)

    def choose(self, prompt: Prompt, choices: list[str]) -> list[float]:
        firsts = [self.tokens(choice)[0] for choice in choices]
        return [exp(each) for each in _log_chances(self._start(prompt)[:, firsts])[0]]

    def tokens(self, text: str, *, special: bool = False) -> list[int]:
        return list(self._llama.tokenize(text.encode(errors="replace"), False, special))

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._llama.detokenize(list(tokens)).decode(errors="ignore"))

    def prompt_tokens(self, prompt: Prompt, branches: int = 1) -> list[int]:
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
        excess = sum(map(len, pieces)) + branches * prompt.max_tokens - self._room
        pieces[-2] = pieces[-2][max(0, excess) :]  # the meeting's text loses its oldest words
        return [token for piece in pieces for token in piece]

    def _start(self, prompt: Prompt, branches: int = 1, *, adapted: bool = False) -> Logits:
        """As in its training, the adapter starts at the prompt's last token."""
        *read, last = self.prompt_tokens(prompt, branches)
        if self._adapter:
            self._adapter.switch(on=False)
        self._context.read(read)
        if adapted:
            self._adapter = self._adapter or Adapter(self._llama, self._context)
            self._adapter.switch(on=True)
        return self._context.branch([(0, last)])

    def _search(
        self, logits: Logits, prompt: Prompt, width: int, *, one_line: bool
    ) -> list[Wording]:
        """A beam search. The likeliest first word often leads to a line that says too much."""
        going, whole = [_Branch(0, (), 0)], list[Wording]()
        floor = log(prompt.least_chance) if prompt.least_chance and self._small else -np.inf
        for left in reversed(range(prompt.max_tokens)):
            longer = _likeliest(going, logits, width)
            going = []
            for branch in longer:
                text = self.text(branch.tokens).lstrip()
                ended = llama_cpp.llama_vocab_is_eog(self._vocabulary, branch.tokens[-1])
                if ended or (one_line and "\n" in text):
                    line = text.partition("\n")[0] if one_line else text
                    whole.append(Wording(line.strip(), exp(branch.log_chance), self._small))
                    floor = max(floor, branch.log_chance - BEHIND_THE_BEST)
                elif branch.log_chance > floor:
                    going.append(branch)
            if not (going and left):
                break
            logits = self._context.branch([(one.parent, one.tokens[-1]) for one in going])
        cut = (
            Wording(f"{self.text(one.tokens).strip()}…", exp(one.log_chance), self._small)
            for one in going
        )
        return sorted([*whole, *cut], key=lambda wording: -wording.chance)

    def _spelling(self, token: int) -> str:
        return str(self._llama.detokenize([token], special=True).decode()) if token >= 0 else ""


def _likeliest(branches: list[_Branch], logits: Logits, count: int) -> list[_Branch]:
    """The best ways to add one token, best first."""
    totals = _log_chances(logits) + np.array([[branch.log_chance] for branch in branches])
    parents, tokens = np.nonzero(totals > totals.max() - BEHIND_THE_LEAD)
    order = np.argsort(-totals[parents, tokens], kind="stable")[:count]
    return [
        _Branch(float(totals[parent, token]), (*branches[parent].tokens, token), parent)
        for parent, token in zip(parents[order].tolist(), tokens[order].tolist(), strict=True)
    ]


def _log_chances(logits: Logits) -> Logits:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
