"""How the labeller and the pointer learn: each core takes a share of every step's examples."""

import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

T = TypeVar("T")
WORKERS, EACH = 2, 6
WARM_UP, REPORT_EVERY = 30, 50  # steps
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # three times as fast


def steps_of(examples: list[T], tokens: Callable[[T], int], rng: random.Random) -> list[list[T]]:
    """Examples of about one length go together, so that little is padding and no worker waits."""
    ordered = sorted(examples, key=lambda example: tokens(example) + rng.uniform(0, 20))
    size = WORKERS * EACH
    steps = [ordered[at : at + size] for at in range(0, len(ordered) - size + 1, size)]
    rng.shuffle(steps)
    return steps


def padded(arrays: list[np.ndarray]) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = [np.pad(a, [(0, n - m) for n, m in zip(shape, a.shape, strict=True)]) for a in arrays]
    return torch.from_numpy(np.stack(stacked))


def rate_groups(
    network: nn.Module, head_rate: float, encoder_rate: float, decay: float
) -> list[dict]:
    """The heads' weights and each trained layer's, with a peak rate that decays with depth."""
    encoder = ("embeddings", "lower", "layers")
    heads = [p for name, p in network.named_parameters() if not name.startswith(encoder)]
    groups = [{"params": heads, "peak": head_rate}]
    for depth, layer in enumerate(reversed(network.layers)):
        groups.append({"params": list(layer.parameters()), "peak": encoder_rate * decay**depth})
    return groups


def fit(
    network: nn.Module,
    rates: list[dict],
    losses_of: Callable[[list[T]], Tensor],
    steps: Iterable[tuple[float, list[T]]],
    checkpoint: Path,
) -> None:
    """Each step comes with the share of the run that it completes."""
    torch.set_num_threads(1)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    optimizer = torch.optim.AdamW(rates, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    weights = [weight for group in optimizer.param_groups for weight in group["params"]]
    losses: list[Tensor] = []
    started = time.monotonic()

    def gradients(batch: list[T]) -> tuple[Tensor, ...]:
        torch.set_flush_denormal(True)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            each = losses_of(batch) / EACH
        losses.append(each.detach())
        return torch.autograd.grad(each.sum(), weights)

    with ThreadPoolExecutor(WORKERS) as pool:
        for number, (done, step) in enumerate(steps, 1):
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(number / WARM_UP, 1, (1.01 - done) / 0.7)
            shares = pool.map(gradients, (step[worker::WORKERS] for worker in range(WORKERS)))
            for weight, first, *more in zip(weights, *shares, strict=True):
                weight.grad = sum(more, first)
            nn.utils.clip_grad_norm_(weights, 5.0)
            optimizer.step()
            if number % REPORT_EVERY == 0 or done == 1:
                took = time.monotonic() - started
                print(f"{done:.1%}, {took:.0f} s: {torch.stack(losses).mean(0)}", flush=True)
                losses.clear()
                torch.save(network.state_dict(), checkpoint)
