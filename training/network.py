"""DeBERTa, with one head that labels lines among their neighbours and one that marks words."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from models.labeller.windows import MARKS, NO_SPEAKER
from training.corpora import LABELS
from training.vocabulary import BASE, base_rows

WIDTH = 256
FROZEN = 3
REACH = 48  # tokens; further ones count as this far, which is faster and changes little


class Layer(nn.Module):
    """One of the base's layers, told of distances up to `REACH`."""

    def __init__(self, base: nn.Module) -> None:
        super().__init__()
        attention = base.attention.self
        self.heads = attention.num_attention_heads
        self.query, self.key = attention.query_proj, attention.key_proj
        self.value = attention.value_proj
        self.joined, self.widened, self.output = (
            base.attention.output,
            base.intermediate,
            base.output,
        )

    def forward(self, states: Tensor, places: Tensor, distances: Tensor, padding: Tensor) -> Tensor:
        scale = (3 * states.shape[-1] // self.heads) ** -0.5
        queries, keys = self._split(self.query(states) * scale), self._split(self.key(states))
        index = distances.expand(queries.shape[0], self.heads, -1, -1)
        to_places = queries @ self._split(self.key(places)).transpose(2, 3)
        from_places = self._split(self.query(places) * scale) @ keys.transpose(2, 3)
        scores = queries @ keys.transpose(2, 3)
        scores += to_places.gather(3, index)
        scores += from_places.gather(2, index)
        scores += padding
        heard = scores.softmax(-1) @ self._split(self.value(states))
        states = self.joined(heard.transpose(1, 2).flatten(2), states)
        return self.output(self.widened(states), states)

    def _split(self, rows: Tensor) -> Tensor:
        return rows.unflatten(-1, (self.heads, -1)).transpose(1, 2)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout inside the encoder costs a CPU a third of its time.
        base = AutoModel.from_pretrained(BASE, hidden_dropout_prob=0)
        words = base.embeddings.LayerNorm(base.embeddings.word_embeddings.weight[base_rows()])
        self.embeddings = nn.Embedding.from_pretrained(words.detach())
        places = base.encoder.get_rel_embedding().detach()
        middle = len(places) // 2
        self.register_buffer("places", places[None, middle - REACH : middle + REACH + 1].clone())
        layers = [Layer(layer) for layer in base.encoder.layer]
        self.lower = nn.ModuleList(layers[:FROZEN]).requires_grad_(False)
        self.layers = nn.ModuleList(layers[FROZEN:])
        size = base.config.hidden_size
        self.turns = nn.Embedding(NO_SPEAKER + 2, size)
        nn.init.normal_(self.turns.weight, std=0.3)
        self.turns.weight.data[NO_SPEAKER + 1] = 0
        self.line = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * size, WIDTH), nn.GELU())
        self.neighbours = nn.Sequential(
            nn.Dropout(0.1), nn.Conv1d(WIDTH, WIDTH, 5, padding=2), nn.GELU()
        )
        self.labels = nn.Linear(2 * WIDTH, len(LABELS))
        self.marks = nn.Linear(size, len(MARKS))
        nn.init.constant_(self.labels.bias, -3)
        nn.init.constant_(self.marks.bias, -2.5)

    def forward(self, tokens: Tensor, averaging: Tensor, starts: Tensor) -> tuple[Tensor, Tensor]:
        states = self._encoded(tokens)
        opening = states.gather(1, starts[..., None].expand(-1, -1, states.shape[-1]))
        lines = self.line(torch.cat([averaging @ states, opening], -1))
        lines = lines * averaging.sum(-1, keepdim=True)
        around = self.neighbours(lines.transpose(1, 2)).transpose(1, 2)
        return self.labels(torch.cat([lines, around], -1)), self.marks(states)

    def _encoded(self, tokens: Tensor) -> Tensor:
        order = torch.arange(tokens.shape[1])
        distances = (order[:, None] - order).clamp(-REACH, REACH) + REACH
        places = self.places[:, : distances.max() + 1]  # a constant would be exported unquantised
        padding = (tokens == 0)[:, None, None, :] * -1e4
        states = self.embeddings(tokens)
        for layer in self.lower:
            states = layer(states, places, distances, padding)
        states = states + self.turns(tokens.clamp(max=NO_SPEAKER + 1))
        for layer in self.layers:
            states = layer(states, places, distances, padding)
        return states
