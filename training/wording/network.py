"""A Llama from its GGUF file, with low-rank adapters that act on the reply's tokens alone.

The prompt is read by the plain model, so it is read once, without gradients, and kept.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import gguf
import torch
from torch import Tensor, nn
from torch.nn.functional import rms_norm, scaled_dot_product_attention, silu

from training.wording.frozen import Frozen

FIRST_ADAPTED = 8  # the layers below see each reply once, too
RANK, SCALE = 8, 2.0
ADAPTED = ("attn_q", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
Attend = Callable[[Tensor, Tensor], Tensor]


class Places(NamedTuple):
    """Where tokens stand. Branch 0 is the scene; each request about it has a branch of its own."""

    positions: Tensor
    branches: Tensor

    def where(self, chosen: Tensor) -> "Places":
        return Places(self.positions[chosen], self.branches[chosen])

    def see(self, others: "Places") -> Tensor:
        related = (others.branches == 0) | (others.branches == self.branches[:, None])
        return related & (others.positions <= self.positions[:, None])


class Reading(NamedTuple):
    """One scene with its requests, as far as the adapter cannot change it."""

    memory: Tensor  # keys and values of the prompts, for each adapted layer
    prompts: Places
    states: Tensor  # of the replies, on entering the first adapted layer
    replies: Places
    targets: Tensor


class Network(nn.Module):
    def __init__(self, model: Path) -> None:
        super().__init__()
        file = gguf.GGUFReader(model)
        self.shape = {k: f.contents() for k, f in file.fields.items() if k.startswith("llama.")}
        self._depth = self.shape["llama.block_count"]
        self._heads = self.shape["llama.attention.head_count"]
        size = self.shape["llama.rope.dimension_count"]
        self._turns = self.shape["llama.rope.freq_base"] ** (-torch.arange(0, size, 2) / size)
        self._norms: dict[str, Tensor] = {}
        self._layers: dict[str, Frozen] = {}
        self.adapters: dict[str, tuple[Tensor, Tensor]] = {}
        self._opening: list[Tensor] = []
        for tensor in file.tensors:
            weights = torch.tensor(gguf.dequantize(tensor.data, tensor.tensor_type))
            self._keep(tensor.name.removesuffix(".weight"), weights)

    def _keep(self, name: str, weights: Tensor) -> None:
        if weights.dim() == 1:
            self._norms[name] = weights
            return
        if name == "token_embd":
            self._embeddings = weights
        high = name == "token_embd" or int(name.split(".")[1]) >= FIRST_ADAPTED
        self._layers[name] = Frozen(weights, trains_through=high)
        if high and name.endswith(ADAPTED):
            outputs, inputs = weights.shape
            down, up = torch.randn(RANK, inputs) / inputs**0.5, torch.zeros(outputs, RANK)
            self.adapters[name] = (down.requires_grad_(), up.requires_grad_())

    @torch.no_grad()
    def open_with(self, tokens: Tensor) -> None:
        """Reads what every prompt starts with."""
        places = Places(torch.arange(len(tokens)), torch.zeros_like(tokens))
        states = self._embeddings[tokens]

        def attend(queries: Tensor, memory: Tensor) -> Tensor:
            self._opening.append(memory)
            return _attention(queries, memory, places.see(places))

        for layer in range(self._depth):
            states = self._block(layer, states, places.positions, attend)

    @torch.no_grad()
    def read(self, tokens: Tensor, places: Places, targets: Tensor) -> Reading:
        """`targets` has the next token for the replies' tokens, and -1 for the prompts'."""
        states, replying = self._embeddings[tokens], targets >= 0
        prompts, kept = places.where(~replying), []
        for layer in range(self._depth):
            if layer == FIRST_ADAPTED:
                replies, states = states[replying], states[~replying]
            here = prompts if layer >= FIRST_ADAPTED else places

            def attend(
                queries: Tensor, memory: Tensor, at: int = layer, p: Places = here
            ) -> Tensor:
                kept.append(memory.half())
                return self._attend(at, queries, [memory], p.see(p))

            states = self._block(layer, states, here.positions, attend)
        memory = torch.stack(kept[FIRST_ADAPTED:])
        return Reading(memory, prompts, replies, places.where(replying), targets[replying])

    def forward(self, readings: list[Reading]) -> Tensor:
        """The logits for every token of the replies."""
        states = torch.cat([reading.states for reading in readings])
        positions = torch.cat([reading.replies.positions for reading in readings])
        lengths = [len(reading.states) for reading in readings]
        masks = [
            torch.cat([r.replies.see(r.prompts), r.replies.see(r.replies)], 1) for r in readings
        ]
        for layer in range(FIRST_ADAPTED, self._depth):

            def attend(queries: Tensor, memory: Tensor, at: int = layer) -> Tensor:
                parts = zip(queries.split(lengths, 1), memory.split(lengths, 2), strict=True)
                return torch.cat(
                    [
                        self._attend(at, asking, [r.memory[at - FIRST_ADAPTED].float(), own], mask)
                        for (asking, own), r, mask in zip(parts, readings, masks, strict=True)
                    ],
                    1,
                )

            states = self._block(layer, states, positions, attend)
        return self._layers["token_embd"](self._norm("output_norm", states))

    def _attend(self, layer: int, queries: Tensor, memories: list[Tensor], mask: Tensor) -> Tensor:
        opening = self._opening[layer]
        seen = torch.cat([mask.new_ones(len(mask), opening.shape[2]), mask], 1)
        return _attention(queries, torch.cat([opening, *memories], 2), seen)

    def _block(self, layer: int, states: Tensor, positions: Tensor, attend: Attend) -> Tensor:
        def linear(name: str, rows: Tensor) -> Tensor:
            product = self._layers[f"blk.{layer}.{name}"](rows)
            if torch.is_grad_enabled() and (adapter := self.adapters.get(f"blk.{layer}.{name}")):
                return product + (SCALE * rows @ adapter[0].T) @ adapter[1].T
            return product

        rows = self._norm(f"blk.{layer}.attn_norm", states)
        queries, keys, values = (
            linear(f"attn_{part}", rows).view(len(rows), self._heads, -1).transpose(0, 1)
            for part in "qkv"
        )
        memory = torch.stack([self._placed(keys, positions), values])
        mixed = attend(self._placed(queries, positions), memory)
        states = states + linear("attn_output", mixed.transpose(0, 1).flatten(1))
        rows = self._norm(f"blk.{layer}.ffn_norm", states)
        return states + linear("ffn_down", silu(linear("ffn_gate", rows)) * linear("ffn_up", rows))

    def _norm(self, name: str, states: Tensor) -> Tensor:
        epsilon = self.shape["llama.attention.layer_norm_rms_epsilon"]
        return rms_norm(states, states.shape[-1:], self._norms[name], epsilon)

    def _placed(self, heads: Tensor, positions: Tensor) -> Tensor:
        """llama.cpp rotates neighbouring pairs."""
        pairs = torch.view_as_complex(heads.unflatten(-1, (-1, 2)).contiguous())
        return torch.view_as_real(pairs * torch.exp(1j * positions[:, None] * self._turns)).flatten(
            2
        )


def _attention(queries: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
    return scaled_dot_product_attention(queries[None], memory[:1], memory[1:], mask)[0]
