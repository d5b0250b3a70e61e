"""The replies to one scene's requests, as a tree: those that start alike are read once."""

from typing import NamedTuple

import torch
from torch import Tensor

Said = tuple[int, ...]


class Reading(NamedTuple):
    """A scene and its requests, each but for its last token, where the adapter starts."""

    memory: Tensor
    branches: Tensor
    last_tokens: list[tuple[int, int]]  # of each request, with its position


class Replies:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._memories = [[layer] for layer in reading.memory.float()]
        self._nodes: dict[tuple[int, Said], int] = {}
        self._read = 0

    def row(self, request: int, said: Said) -> int:
        """Where the network's next answer will have what follows `said`. Parents come first."""
        return self._nodes.setdefault((request, said), len(self._nodes)) - self._read

    def path(self, request: int, said: Said) -> Tensor:
        """The row and the token of each step."""
        return torch.tensor([(self.row(request, said[:n]), token) for n, token in enumerate(said)])

    def unread(self) -> tuple[Tensor, Tensor, Tensor]:
        """The tokens added since the last call, their positions, and what each may see."""
        nodes, self._read = list(self._nodes)[self._read :], len(self._nodes)
        ancestors = torch.zeros(len(nodes), len(self._nodes), dtype=torch.bool)
        rows = []
        for row, (request, said) in enumerate(nodes):
            token, position = self._reading.last_tokens[request]
            rows.append((said[-1] if said else token, position + len(said), request + 1))
            ancestors[row, [self._nodes[request, said[:n]] for n in range(len(said) + 1)]] = True
        tokens, positions, branches = torch.tensor(rows).T
        prompts = (self._reading.branches == 0) | (self._reading.branches == branches[:, None])
        return tokens, positions, torch.cat([prompts, ancestors], 1)

    def remember(self, layer: int, memory: Tensor) -> list[Tensor]:
        prompts, *earlier = self._memories[layer]
        self._memories[layer] = [prompts, torch.cat([*earlier, memory], 2)]
        return self._memories[layer]
