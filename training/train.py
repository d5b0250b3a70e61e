"""Fine-tunes the line labeller. Each epoch leaves a checkpoint that `training.export` can ship."""

import argparse
import random
import time
from dataclasses import fields
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.corpora import LABELS, TALK_LABELS, corpora
from training.network import BASE, Network
from training.sampling import Example, epoch

BATCH = 8
ENCODER_RATE, HEAD_RATE = 1.2e-4, 8e-4
STRESS = {"action": 2.0, "decision": 2.5, "topic": 1.5, "drop": 1.5, "open": 1.5}
ENTITY_STRESS = 2.0
# A rare label would stay near its prior unless its few examples counted for more.
RARE = {"drop": 4.0, "hand": 4.0, "open": 3.0, "task": 2.0, "decision": 1.5, "topic": 1.5}
RARE_ENTITY = 2.5


def plain_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(BASE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Windows of about one length go together, so that little is padding."""
    ordered = sorted(examples, key=lambda example: len(example.tokens) + rng.uniform(0, 24))
    groups = [ordered[i : i + BATCH] for i in range(0, len(ordered), BATCH)]
    rng.shuffle(groups)
    return groups


def padded(arrays: list[np.ndarray]) -> torch.Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = [np.pad(a, [(0, n - m) for n, m in zip(shape, a.shape, strict=True)]) for a in arrays]
    return torch.from_numpy(np.stack(stacked))


def by_label(named: dict[str, float], entities: float) -> torch.Tensor:
    return torch.tensor([named.get(n, 1.0 if n in TALK_LABELS else entities) for n in LABELS])


def loss_of(network: Network, batch: list[Example]) -> torch.Tensor:
    tokens, averaging, starts, targets, weights, marks, mark_weights = (
        padded([getattr(example, field.name) for example in batch]) for field in fields(Example)
    )
    line_logits, mark_logits = network(tokens, averaging, starts)
    stress, rare = by_label(STRESS, ENTITY_STRESS), by_label(RARE, RARE_ENTITY)
    lines = cross_entropy(line_logits, targets, weights * stress, pos_weight=rare, reduction="sum")
    words = cross_entropy(mark_logits, marks, mark_weights, reduction="sum")
    return (lines + 0.4 * words) / (10 * BATCH)


def rate_groups(
    network: torch.nn.Module, head_rate: float, encoder_rate: float, decay: float
) -> list[dict]:
    """The heads' weights and each trained layer's, with a peak rate that decays with depth."""
    encoder = ("embeddings", "lower", "layers")
    heads = [p for name, p in network.named_parameters() if not name.startswith(encoder)]
    groups = [{"params": heads, "peak": head_rate}]
    for depth, layer in enumerate(reversed(network.layers)):
        groups.append({"params": list(layer.parameters()), "peak": encoder_rate * decay**depth})
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ami/, icsi/ and zoom/")
    parser.add_argument("--checkpoint", type=Path, default=Path("training/work/labeller.pt"))
    parser.add_argument("--start-from", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--without", nargs="*", default=[], help="corpora to leave out")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    rng, network, tokenizer = random.Random(args.seed), Network().train(), plain_tokenizer()
    if args.start_from:
        network.load_state_dict(torch.load(args.start_from))
    rates = rate_groups(network, HEAD_RATE, ENCODER_RATE, 0.88)
    optimizer = torch.optim.AdamW(rates, weight_decay=0.01, fused=True)
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    for number in range(args.epochs):
        chosen = {name: t for name, t in corpora(args.data).items() if name not in args.without}
        groups = batches(epoch(chosen, tokenizer, rng), rng)
        started, losses = time.monotonic(), []
        for step, batch in enumerate(groups, 1):
            done = (number + step / len(groups)) / args.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(done / 0.03, 1, (1.02 - done) / 0.6)
            loss = loss_of(network, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 4.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % 50 == 0 or step == len(groups):
                took, mean = time.monotonic() - started, np.mean(losses[-50:])
                print(
                    f"epoch {number + 1}, {step}/{len(groups)}: {mean:.3f}, {took:.0f} s",
                    flush=True,
                )
                torch.save(network.state_dict(), args.checkpoint)


if __name__ == "__main__":
    main()
