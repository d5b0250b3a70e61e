"""Fine-tunes the pointer, and leaves a checkpoint that `training.export` can ship."""

import argparse
import random
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as yes_or_no
from torch.nn.functional import cross_entropy

from training.fitting import fit, padded, rate_groups, steps_of
from training.pointer.examples import Example, examples
from training.pointer.network import Network, plain_tokenizer

ENCODER_RATE, HEAD_RATE = 1.6e-4, 1.2e-3
PLAIN_SHARE = 0.6  # of the items that stand alone as they were said, which are soon learnt


def losses_of(network: Network, batch: list[Example]) -> Tensor:
    """Summed over the batch: one for each kind of run, then one for the rest."""
    inputs = [example.encoded for example in batch]
    runs, words = network(padded([e.tokens for e in inputs]), padded([e.features for e in inputs]))
    allowed, right = padded([e.allowed for e in inputs]), padded([e.runs for e in batch])
    runs = runs.masked_fill(~allowed[:, None], -1e4).flatten(2).log_softmax(2)
    missed = -runs.masked_fill(~right.flatten(2), -1e4).logsumexp(2) * right.flatten(2).any(2)
    rest = sum(_loss_of_words(each, example) for each, example in zip(words, batch, strict=True))
    return torch.cat([missed.sum(0), rest[None]])


def _loss_of_words(words: Tensor, example: Example) -> Tensor:
    """These are learnt within the right point, and so hold given that point."""
    inside = words[example.point.start : example.point.stop]
    vague = torch.tensor([float(at in example.vague) for at in example.point])
    return (
        yes_or_no(inside[:, 0], vague, reduction="sum")
        + yes_or_no(inside[:, 1].mean(), torch.tensor(float(example.needs_heading)))
        + cross_entropy(inside[:, 2:].mean(0), torch.tensor(example.verb))
    )


def steps(found: list[Example], epochs: int) -> list[tuple[float, list[Example]]]:
    rng, drawn = random.Random(0), []
    for _ in range(epochs):
        kept = [example for example in found if not example.is_plain or rng.random() < PLAIN_SHARE]
        drawn += steps_of(kept, lambda example: len(example.encoded.tokens), rng)
    return [(number / len(drawn), step) for number, step in enumerate(drawn, 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ami/, icsi/ and zoom/")
    parser.add_argument("--checkpoint", type=Path, default=Path("training/work/pointer.pt"))
    parser.add_argument("--start-from", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--epochs", type=int, default=2)
    args = parser.parse_args()
    torch.manual_seed(0)
    network = Network().train()
    if args.start_from:
        network.load_state_dict(torch.load(args.start_from))
    found = list(examples(args.data, plain_tokenizer()))
    rates = rate_groups(network, HEAD_RATE, ENCODER_RATE, 0.92)
    fit(network, rates, partial(losses_of, network), steps(found, args.epochs), args.checkpoint)


if __name__ == "__main__":
    main()
