"""Reading the prompts is most of the work, so each scene's is kept on disk, at about 50 MB."""

import hashlib
from itertools import takewhile
from pathlib import Path

import torch

from core.engines import Model, Prompt
from core.extraction.scenes import EXAMPLES, INSTRUCTION
from models.language.chat import Chat
from training.wording.network import Network
from training.wording.replies import Reading, Replies, Said


class Reader:
    def __init__(self, model: Path, folder: Path) -> None:
        self.chat, self.network = Chat(Model(model.stem, model)), Network(model)
        (self.ending,) = self.chat.tokens("<|im_end|>", special=True)
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        openings = [self.chat.prompt_tokens(Prompt(INSTRUCTION, text, EXAMPLES)) for text in "ab"]
        self._opening = _shared_start(openings)
        self.network.open_with(torch.tensor(openings[0][: self._opening]))

    def said(self, line: str) -> Said:
        return (*self.chat.tokens(line), self.ending)

    def read(self, prompts: list[Prompt]) -> Replies:
        """`prompts` are about one scene."""
        tokens = [self.chat.prompt_tokens(prompt) for prompt in prompts]
        path = self._folder / hashlib.sha256(repr(tokens).encode()).hexdigest()[:16]
        if not path.exists():
            unfinished = path.with_suffix(".part")
            torch.save(self._reading(tokens), unfinished)
            unfinished.rename(path)
        return Replies(torch.load(path, weights_only=False, mmap=True))

    def _reading(self, prompts: list[list[int]]) -> Reading:
        scene = _shared_start([prompt[:-1] for prompt in prompts])
        rows = [(prompts[0][at], at, 0) for at in range(self._opening, scene)]
        for branch, prompt in enumerate(prompts, 1):
            rows += [(prompt[at], at, branch) for at in range(scene, len(prompt) - 1)]
        tokens, positions, branches = torch.tensor(rows).T
        last_tokens = [(prompt[-1], len(prompt) - 1) for prompt in prompts]
        return Reading(self.network.read(tokens, positions, branches), branches, last_tokens)


def _shared_start(rows: list[list[int]]) -> int:
    columns = zip(*rows, strict=False)
    return len(list(takewhile(lambda tokens: len(set(tokens)) == 1, columns)))
