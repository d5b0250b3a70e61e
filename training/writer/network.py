"""A frozen T5 with low-rank adapters. Examples lie end to end, so nothing is padding."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import gelu, rms_norm, scaled_dot_product_attention
from transformers import T5Config
from transformers.models.t5.modeling_t5 import T5Attention

from training.frozen import Frozen

RANK, GAIN = 12, 16.0
ADAPTED_IN_ENCODER = 6  # its top layers; those below need no gradients
# Layers that share an input are stacked, as the converter stacks them.
SELF = ("SelfAttention", ("q k v", "o"))
CROSS = ("EncDecAttention", ("q", "k v", "o"))
FEED = ("DenseReluDense", ("wi_0 wi_1", "wo"))
PARTS = {"encoder": (SELF, FEED), "decoder": (SELF, CROSS, FEED)}
Split = tuple[Tensor, ...]  # one for each example


class Network:
    def __init__(self, folder: Path) -> None:
        self._config = T5Config.from_pretrained(folder)
        weights = load_file(folder / "model.safetensors")
        self._small = {name: w.clone() for name, w in weights.items() if w.numel() < 4096}
        self._embeddings = weights["shared.weight"]
        self._head = Frozen(weights["lm_head.weight"], trains_through=True)
        self._layers: dict[str, tuple[Frozen, Tensor]] = {}
        self.adapters: dict[str, tuple[Tensor, Tensor]] = {}
        for side, parts in PARTS.items():
            for layer in range(depth := self._config.num_layers):
                adapted = side == "decoder" or layer >= depth - ADAPTED_IN_ENCODER
                for at, (part, stacks) in enumerate(parts):
                    for stack in stacks:
                        names = [
                            f"{side}.block.{layer}.layer.{at}.{part}.{n}" for n in stack.split()
                        ]
                        self._keep(names[0], [weights[f"{n}.weight"] for n in names], adapted)

    def _keep(self, name: str, stack: list[Tensor], adapted: bool) -> None:
        """T5's layers differ tenfold in size, so each is brought to one, and one rate suits all."""
        sizes = torch.cat([one.std().expand(len(one)) for one in stack])
        weights = torch.cat(stack) / sizes[:, None]
        self._layers[name] = (Frozen(weights, trains_through=adapted), sizes)
        if adapted:
            outputs, inputs = weights.shape
            down, up = torch.randn(RANK, inputs) / inputs**0.5, torch.zeros(outputs, RANK)
            self.adapters[name] = (down.requires_grad_(), up.requires_grad_())

    def save(self, path: Path) -> None:
        tensors = {}
        for name, (down, up) in self.adapters.items():
            tensors[f"{name}.down"] = down.detach().half()
            tensors[f"{name}.up"] = (GAIN * self._layers[name][1][:, None] * up.detach()).half()
        save_file(tensors, path)

    def load(self, path: Path) -> None:
        tensors = load_file(path)
        for name, (down, up) in self.adapters.items():
            down.data.copy_(tensors[f"{name}.down"])
            up.data.copy_(tensors[f"{name}.up"] / (GAIN * self._layers[name][1][:, None]))

    def __call__(self, briefs: list[list[int]], lines: list[list[int]]) -> Tensor:
        """The logits of each token of each line."""
        read = self._stack("encoder", briefs, None), list(map(len, briefs))
        said = [[self._config.pad_token_id, *line[:-1]] for line in lines]
        return self._head(self._stack("decoder", said, read))

    def _stack(
        self, side: str, rows: list[list[int]], read: tuple[Tensor, list[int]] | None
    ) -> Tensor:
        lengths = list(map(len, rows))
        states = self._embeddings[torch.tensor([token for row in rows for token in row])]
        bias = self._bias(side, max(lengths))
        for layer in range(self._config.num_layers):
            for at, (part, _) in enumerate(PARTS[side]):
                place = f"{side}.block.{layer}.layer.{at}"
                name, normed = f"{place}.{part}", self._norm(f"{place}.layer_norm", states)
                if part == FEED[0]:
                    gate, up = self._linear(f"{name}.wi_0", normed).chunk(2, 1)
                    states = states + self._linear(f"{name}.wo", gelu(gate) * up)
                    continue
                asked = self._linear(f"{name}.q", normed)
                if read and part == CROSS[0]:
                    memory = self._linear(f"{name}.k", read[0]).chunk(2, 1)
                    mixed = self._attend(
                        None, asked.split(lengths), *(m.split(read[1]) for m in memory)
                    )
                else:
                    mixed = self._attend(bias, *(one.split(lengths) for one in asked.chunk(3, 1)))
                states = states + self._linear(f"{name}.o", mixed)
        return self._norm(f"{side}.final_layer_norm", states)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        frozen, sizes = self._layers[name]
        product = frozen(rows)
        if adapter := self.adapters.get(name):
            product = torch.addmm(product, rows @ adapter[0].T, adapter[1].T, alpha=GAIN)
        return product * sizes

    def _attend(self, bias: Tensor | None, *queries_keys_values: Split) -> Tensor:
        shape, mixed = (self._config.num_heads, -1), []
        for example in zip(*queries_keys_values, strict=True):
            heads = [part.unflatten(1, shape).transpose(0, 1)[None] for part in example]
            size = len(example[0])
            mask = None if bias is None else bias[None, :, :size, :size]
            (result,) = scaled_dot_product_attention(*heads, mask, scale=1.0)
            mixed.append(result.transpose(0, 1).flatten(1))
        return torch.cat(mixed)

    def _bias(self, side: str, length: int) -> Tensor:
        distances = torch.arange(length) - torch.arange(length)[:, None]
        buckets = T5Attention._relative_position_bucket(distances, side == "encoder")
        table = self._small[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        bias = table[buckets].permute(2, 0, 1).contiguous()
        return bias if side == "encoder" else bias.masked_fill(distances > 0, -torch.inf)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weights, epsilon = self._small[f"{name}.weight"], self._config.layer_norm_epsilon
        return rms_norm(states, states.shape[-1:], weights, epsilon)
