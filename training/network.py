"""MiniLM, with one head that labels lines among their neighbours and one that marks words."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from models.labeller.windows import END, MARKS, NO_SPEAKER
from training.corpora import LABELS

BASE = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 256


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout inside the encoder costs a CPU a third of its time.
        base = AutoModel.from_pretrained(
            BASE, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.requires_grad_(False)
        words = self.embeddings.word_embeddings.weight
        words[1 : NO_SPEAKER + 1] = words[END]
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
        states = self.embeddings(input_ids=tokens) + self.turns(tokens.clamp(max=NO_SPEAKER + 1))
        padding = (tokens == 0)[:, None, None, :] * -1e4
        for layer in self.layers:
            states = layer(states, padding)
        opening = states.gather(1, starts[..., None].expand(-1, -1, states.shape[-1]))
        lines = self.line(torch.cat([averaging @ states, opening], -1))
        lines = lines * averaging.sum(-1, keepdim=True)
        around = self.neighbours(lines.transpose(1, 2)).transpose(1, 2)
        return self.labels(torch.cat([lines, around], -1)), self.marks(states)
