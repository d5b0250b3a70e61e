"""A Llama from its GGUF file, with low-rank adapters that act on the reply's tokens alone.

The prompt is read by the plain model, so it is read once, without gradients, and kept.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import gguf
import torch
from torch import Tensor, nn
from torch.nn.functional import rms_norm, silu

from training.frozen import Frozen
from training.wording.replies import Replies

FIRST_ADAPTED = 8  # the layers below need no gradients
RANK, SCALE = 8, 2.0
ADAPTED = ("attn_q", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
Attend = Callable[[int, Tensor, Tensor], Tensor]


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
        self._opening: list[list[Tensor]] = [[] for _ in range(self._depth)]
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

    def load(self, path: Path) -> None:
        for tensor in gguf.GGUFReader(path).tensors:
            name, _, part = tensor.name.partition(".weight.lora_")
            self.adapters[name]["ab".index(part)].data.copy_(torch.tensor(tensor.data))

    def save(self, path: Path) -> None:
        with closing(gguf.GGUFWriter(path, "llama")) as writer:
            writer.add_type(gguf.GGUFType.ADAPTER)
            writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
            writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, SCALE * RANK)
            for name, (down, up) in self.adapters.items():
                writer.add_tensor(f"{name}.weight.lora_a", down.detach().half().numpy())
                writer.add_tensor(f"{name}.weight.lora_b", up.detach().half().numpy())
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()

    def open_with(self, tokens: Tensor) -> None:
        """Reads what every prompt starts with."""
        memory = self.read(tokens, torch.arange(len(tokens)), torch.zeros_like(tokens))
        self._opening = [[layer] for layer in memory.float()]

    @torch.no_grad()
    def read(self, tokens: Tensor, positions: Tensor, branches: Tensor) -> Tensor:
        """Each layer's keys and values. Branch 0 is the scene; each request has its own."""
        states, kept = self._embeddings[tokens], []
        related = (branches == 0) | (branches == branches[:, None])
        mask = related & (positions <= positions[:, None])

        def attend(layer: int, queries: Tensor, memory: Tensor) -> Tensor:
            kept.append(memory.half())
            return self._attend(layer, queries, [memory], mask)

        for layer in range(self._depth):
            states = self._block(layer, states, positions, attend, adapted=False)
        return torch.stack(kept)

    def forward(self, scenes: list[Replies]) -> list[Tensor]:
        """For each scene, the log chances of what follows its replies' unread tokens."""
        tokens, positions, masks = zip(*(replies.unread() for replies in scenes), strict=True)
        lengths = [len(part) for part in tokens]
        states = self._embeddings[torch.cat(tokens)]

        def attend(layer: int, queries: Tensor, memory: Tensor) -> Tensor:
            parts = scenes, queries.split(lengths, 1), memory.split(lengths, 2), masks
            mixed = [
                self._attend(layer, asking, replies.remember(layer, own), mask)
                for replies, asking, own, mask in zip(*parts, strict=True)
            ]
            return torch.cat(mixed, 1)

        for layer in range(self._depth):
            states = self._block(layer, states, torch.cat(positions), attend, adapted=True)
        logits = self._layers["token_embd"](self._norm("output_norm", states))
        return list(logits.log_softmax(1).split(lengths))

    def _attend(self, layer: int, queries: Tensor, memories: list[Tensor], mask: Tensor) -> Tensor:
        """Part by part, since joining the memories would cost more than reading them."""
        memories = [*self._opening[layer], *memories]
        sizes = [memory.shape[2] for memory in memories]
        scaled = queries * queries.shape[2] ** -0.5
        scores = torch.cat([scaled @ keys.mT for keys, _ in memories], 2)
        hidden = torch.cat([mask.new_zeros(len(mask), sum(sizes) - mask.shape[1]), ~mask], 1)
        shares = scores.masked_fill_(hidden, -torch.inf).softmax(2).split(sizes, 2)
        return sum(share @ values for share, (_, values) in zip(shares, memories, strict=True))

    def _block(
        self, layer: int, states: Tensor, positions: Tensor, attend: Attend, *, adapted: bool
    ) -> Tensor:
        def linear(name: str, rows: Tensor) -> Tensor:
            product = self._layers[f"blk.{layer}.{name}"](rows)
            if adapted and (adapter := self.adapters.get(f"blk.{layer}.{name}")):
                return product + (SCALE * rows @ adapter[0].T) @ adapter[1].T
            return product

        rows = self._norm(f"blk.{layer}.attn_norm", states)
        queries, keys, values = (
            linear(f"attn_{part}", rows).view(len(rows), self._heads, -1).transpose(0, 1)
            for part in "qkv"
        )
        memory = torch.stack([self._placed(keys, positions), values])
        mixed = attend(layer, self._placed(queries, positions), memory)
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
