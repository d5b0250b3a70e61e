"""Fine-tunes the line labeller, and leaves a checkpoint that `training.export` can ship."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training import vocabulary
from training.corpora import LABELS, TALK_LABELS, Talk, corpora
from training.fitting import fit, padded, rate_groups, steps_of
from training.network import Network
from training.sampling import Example, epoch, hear_again

ENCODER_RATE, HEAD_RATE = 1.8e-4, 1e-3
STRESS = {"action": 2.0, "decision": 2.5, "topic": 1.5, "drop": 1.5, "open": 1.5}
ENTITY_STRESS = 2.0
# A rare label would stay near its prior unless its few examples counted for more.
RARE = {"drop": 4.0, "hand": 4.0, "open": 3.0, "task": 2.0, "decision": 1.5, "topic": 1.5}
RARE_ENTITY = 2.5


def by_label(named: dict[str, float], entities: float) -> torch.Tensor:
    return torch.tensor([named.get(n, 1.0 if n in TALK_LABELS else entities) for n in LABELS])


def losses_of(network: Network, batch: list[Example]) -> torch.Tensor:
    """Summed over the batch: that of the lines' labels, then that of the words' marks."""
    tokens, averaging, starts, targets, weights, marks, mark_weights = (
        padded([getattr(example, field.name) for example in batch]) for field in fields(Example)
    )
    line_logits, mark_logits = network(tokens, averaging, starts)
    stress, rare = by_label(STRESS, ENTITY_STRESS), by_label(RARE, RARE_ENTITY)
    lines = cross_entropy(line_logits, targets, weights * stress, pos_weight=rare, reduction="sum")
    words = cross_entropy(mark_logits, marks, mark_weights, reduction="sum")
    return torch.stack([lines, 0.4 * words]) / 10


def steps(chosen: dict[str, list[Talk]], epochs: int) -> Iterator[tuple[float, list[Example]]]:
    rng, tokenizer = random.Random(0), vocabulary.tokenizer()
    for number in range(epochs):
        drawn = steps_of(epoch(chosen, tokenizer, rng), lambda example: len(example.tokens), rng)
        for at, step in enumerate(drawn, 1):
            yield (number + at / len(drawn)) / epochs, step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ami/, icsi/ and zoom/")
    parser.add_argument("--checkpoint", type=Path, default=Path("training/work/labeller.pt"))
    parser.add_argument("--start-from", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--without", nargs="*", default=[], help="corpora to leave out")
    args = parser.parse_args()
    torch.manual_seed(0)
    network = Network().train()
    if args.start_from:
        network.load_state_dict(torch.load(args.start_from))
    chosen = {name: t for name, t in corpora(args.data).items() if name not in args.without}
    hear_again(chosen)
    rates = rate_groups(network, HEAD_RATE, ENCODER_RATE, 0.92)
    fit(network, rates, partial(losses_of, network), steps(chosen, args.epochs), args.checkpoint)


if __name__ == "__main__":
    main()
