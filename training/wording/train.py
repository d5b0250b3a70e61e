"""Trains the wording adapter on a CPU. Each epoch leaves an adapter that llama.cpp loads."""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from models.language.adapter import ADAPTER
from training.wording.examples import WRITTEN, Lesson, Request, lessons
from training.wording.reader import Reader

RATE, WARM_UP = 3e-4, 8
WORKERS, SCENES_EACH = 2, 2
# A faulty try must fall this far behind the good lines, in log chance.
MARGINS = {WRITTEN: 0.0, "good": 0.0, "unclear": 1.5, "unfaithful": 3.0}
SOFTNESS, RANKING = 2.0, 3.0


def log_chances(reader: Reader, batch: list[Lesson]) -> Iterator[tuple[Request, Tensor]]:
    """Of each line of each request."""
    scenes = [reader.read([request.prompt for request in lesson]) for lesson in batch]
    paths = [
        [
            replies.path(at, reader.said(line))
            for at, asked in enumerate(lesson)
            for line in asked.lines
        ]
        for replies, lesson in zip(scenes, batch, strict=True)
    ]
    for lesson, lines, answer in zip(batch, paths, reader.network(scenes), strict=True):
        # One look-up for the scene: the gradient of each is as large as the whole answer.
        steps = answer[tuple(torch.cat(lines).T)].split([len(line) for line in lines])
        sums = torch.stack([line.sum() for line in steps])
        yield from zip(lesson, sums.split([len(asked.lines) for asked in lesson]), strict=True)


def loss_of(request: Request, chances: Tensor) -> Tensor:
    """Learn the written line, and put the good lines ahead of the adapter's own faulty tries."""
    grades = list(request.lines.values())
    margins = torch.tensor([MARGINS[grade] for grade in grades])
    scores = (chances + margins) / SOFTNESS
    ranking = scores.logsumexp(0) - scores[margins == 0].logsumexp(0)
    return RANKING * ranking - chances[grades.index(WRITTEN)]


def train(reader: Reader, found: list[Lesson], epochs: int, target: Path) -> None:
    weights = [part for adapter in reader.network.adapters.values() for part in adapter]
    steps = len(found) // (WORKERS * SCENES_EACH)
    optimiser = torch.optim.AdamW(weights, RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / (epochs * steps))
    )
    losses: list[float] = []

    def gradients(batch: list[Lesson]) -> tuple[Tensor, ...]:
        each = torch.stack([loss_of(*scored) for scored in log_chances(reader, batch)])
        losses.extend(each.tolist())
        return torch.autograd.grad(each.sum(), weights)

    with ThreadPoolExecutor(WORKERS) as pool:
        for epoch in range(1, epochs + 1):
            random.Random(epoch).shuffle(found)
            shares = [found[at : at + SCENES_EACH] for at in range(0, len(found), SCENES_EACH)]
            for step in range(steps):
                parts = pool.map(gradients, shares[step * WORKERS :][:WORKERS])
                for weight, *each in zip(weights, *parts, strict=True):
                    weight.grad = sum(each)
                torch.nn.utils.clip_grad_norm_(weights, 1)
                optimiser.step()
                schedule.step()
            print(f"Epoch {epoch}: loss {sum(losses) / len(losses):.2f} a request", flush=True)
            losses.clear()
            reader.network.save(target)


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds ami/train, icsi/train and zoom/train")
    parser.add_argument("model", type=Path, help="SmolLM2-1.7B-Instruct as GGUF")
    parser.add_argument("lines", type=Path, help="a folder of lines")
    parser.add_argument("--start-from", type=Path, help="an adapter")
    parser.add_argument("--work", type=Path, default=Path("training/work/readings"))
    return parser


def start(given: argparse.Namespace) -> Reader:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    reader = Reader(given.model, given.work)
    if given.start_from:
        reader.network.load(given.start_from)
    return reader


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--target", type=Path, default=ADAPTER)
    given = parser.parse_args()
    train(start(given), list(lessons(given.lines, given.data)), given.epochs, given.target)


if __name__ == "__main__":
    main()
