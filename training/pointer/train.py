"""Fine-tunes the pointer, and leaves a checkpoint that `training.export` can ship."""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as yes_or_no
from torch.nn.functional import cross_entropy

from training.pointer.examples import Example, examples
from training.pointer.network import Network
from training.train import padded, plain_tokenizer, rate_groups

WORKERS, EACH = 2, 6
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


def steps_of(found: list[Example], rng: random.Random) -> list[list[list[Example]]]:
    """Views of about one length go together, so that little is padding and no worker waits."""
    drawn = (example for example in found if not example.is_plain or rng.random() < PLAIN_SHARE)
    ordered = sorted(drawn, key=lambda example: len(example.encoded.tokens) + rng.uniform(0, 20))
    size = WORKERS * EACH
    groups = [ordered[at : at + size] for at in range(0, len(ordered) - size + 1, size)]
    rng.shuffle(groups)
    return [[group[worker::WORKERS] for worker in range(WORKERS)] for group in groups]


def train(network: Network, steps: list[list[list[Example]]], checkpoint: Path) -> None:
    rates = rate_groups(network, HEAD_RATE, ENCODER_RATE, 0.92)
    optimizer = torch.optim.AdamW(rates, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    weights = [weight for group in optimizer.param_groups for weight in group["params"]]
    losses: list[Tensor] = []

    def gradients(batch: list[Example]) -> tuple[Tensor, ...]:
        torch.set_flush_denormal(True)
        each = losses_of(network, batch) / EACH
        losses.append(each.detach())
        return torch.autograd.grad(each.sum(), weights)

    with ThreadPoolExecutor(WORKERS) as pool:
        for number, step in enumerate(steps, 1):
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(
                    number / 30, 1, (1.01 - number / len(steps)) / 0.7
                )
            for weight, first, *more in zip(weights, *pool.map(gradients, step), strict=True):
                weight.grad = sum(more, first)
            torch.nn.utils.clip_grad_norm_(weights, 5.0)
            optimizer.step()
            if number % 50 == 0 or number == len(steps):
                print(f"{number}/{len(steps)}: {torch.stack(losses).mean(0)}", flush=True)
                losses.clear()
                torch.save(network.state_dict(), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ami/, icsi/ and zoom/")
    parser.add_argument("--checkpoint", type=Path, default=Path("training/work/pointer.pt"))
    parser.add_argument("--start-from", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--epochs", type=int, default=2)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng, network = random.Random(0), Network().train()
    if args.start_from:
        network.load_state_dict(torch.load(args.start_from))
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    found = list(examples(args.data, plain_tokenizer()))
    steps = [step for _ in range(args.epochs) for step in steps_of(found, rng)]
    train(network, steps, args.checkpoint)


if __name__ == "__main__":
    main()
