"""MiniLM, with heads that score every run of words as an item's point, referent or heading."""

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from models.pointer.inputs import FEATURE_VALUES, FEATURES, RUN_TOKENS, RUNS, VERBS

BASE = "sentence-transformers/all-MiniLM-L12-v2"
LAYERS, FROZEN = 10, 2  # the last two layers serve the base's own task, and would pass 35 MB
WIDTH = 48
OWN = 2  # the feature that tells the item's lines


def plain_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(BASE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(
            BASE, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.embeddings = base.embeddings.requires_grad_(False)
        self.lower = base.encoder.layer[:FROZEN].requires_grad_(False)
        self.layers = base.encoder.layer[FROZEN:LAYERS]
        size = base.config.hidden_size
        # Added again before the heads, which need them at once.
        self.features = nn.Embedding(FEATURES * FEATURE_VALUES, 2 * size)
        nn.init.normal_(self.features.weight, std=0.03)
        self.mixed = nn.Sequential(nn.Dropout(0.1), nn.Linear(size, size), nn.GELU())
        self.edges = nn.Linear(size, len(RUNS) * 2 * (WIDTH + 1))
        self.lengths = nn.Parameter(-torch.arange(RUN_TOKENS).repeat(len(RUNS), 1, 1) / 4)
        self.lengths.data[0] /= 3
        self.words = nn.Linear(size, 2 + len(VERBS))
        self.words.bias.data[[0, 2]] = torch.tensor([-3.0, 5.0])

    def forward(self, tokens: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """Each run's logit, by start and length. Each token's: vague, needs a heading, verbs."""
        states = self.embeddings(input_ids=tokens, token_type_ids=1 - features[..., OWN])
        padding = (tokens == 0)[:, None, None, :] * -1e4
        for layer in self.lower:
            states = layer(states, padding)
        added = self.features(features + torch.arange(FEATURES) * FEATURE_VALUES).sum(2)
        early, late = added.chunk(2, -1)
        states = states + early
        for layer in self.layers:
            states = layer(states, padding)
        states = self.mixed(states + 3 * late)
        edges = self.edges(states).unflatten(-1, (2, len(RUNS), WIDTH + 1))
        starts, ends = edges.permute(2, 0, 3, 1, 4)
        pairs = starts[..., 1:] @ ends[..., 1:].transpose(2, 3) / WIDTH**0.5
        pairs = pairs + 3 * (starts[..., :1] + ends[..., None, :, 0])
        count = tokens.shape[1]
        last = (torch.arange(count)[:, None] + torch.arange(RUN_TOKENS)) % count
        runs = pairs.gather(3, last.expand(tokens.shape[0], len(RUNS), -1, -1))
        return runs + self.lengths, self.words(states)
