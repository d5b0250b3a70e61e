"""Trains the writer's adapter on a CPU, in one pass over its lines."""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.extraction.briefs import brief
from models.stock.catalogue import load_catalogue
from models.writer.form import ADAPTER, ENDINGS, UNKNOWN, encoded, open_tokenizer
from training.sources import numbers, read_meeting, rows_in
from training.writer.network import Network

LINES = Path(__file__).parent / "lines"
DOWN_RATE, UP_RATE, WARM_UP, DECAY = 3e-4, 8e-4, 6, 0.6  # steps; a share of them
WORKERS, EACH = 2, 4
Example = tuple[list[int], list[int]]


def examples(data: Path, tokenizer: Tokenizer) -> Iterator[Example]:
    for name, rows in groupby(rows_in(LINES), lambda row: row[0]):
        talk, _ = read_meeting(name, data)
        for _, kind, own, shown, flag, line in rows:
            read = encoded(brief(kind, numbers(own), numbers(shown), talk), tokenizer)
            said = [*encoded(line, tokenizer).ids[:-1], tokenizer.token_to_id(ENDINGS[flag])]
            if tokenizer.token_to_id(UNKNOWN) not in said:
                yield read.ids, said


def train(network: Network, found: list[Example], target: Path) -> None:
    downs, ups = zip(*network.adapters.values(), strict=True)
    weights, steps = [*downs, *ups], len(found) // (WORKERS * EACH)
    groups = [{"params": downs, "lr": DOWN_RATE}, {"params": ups, "lr": UP_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1, (1 - step / steps) / DECAY)
    )
    losses: list[float] = []

    def gradients(batch: list[Example]) -> tuple[Tensor, ...]:
        briefs, lines = zip(*batch, strict=True)
        wanted = torch.tensor([token for line in lines for token in line])
        loss = cross_entropy(network(briefs, lines), wanted)
        losses.append(loss.item())
        return torch.autograd.grad(loss / WORKERS, weights)

    with ThreadPoolExecutor(WORKERS, initializer=torch.set_flush_denormal, initargs=[True]) as pool:
        for step in range(1, steps + 1):
            batch = [found.pop() for _ in range(WORKERS * EACH)]
            parts = pool.map(gradients, (batch[at::WORKERS] for at in range(WORKERS)))
            for weight, *each in zip(weights, *parts, strict=True):
                weight.grad = sum(each)
            torch.nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            schedule.step()
            if step % 10 == 0 or step == steps:
                print(f"{step}/{steps}: loss {sum(losses) / len(losses):.3f}", flush=True)
                losses.clear()
                network.save(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds ami/train, icsi/train and zoom/train")
    parser.add_argument("--lines", type=int, help="how many to learn from; by default all")
    parser.add_argument("--start-from", type=Path, help="an adapter")
    parser.add_argument("--target", type=Path, default=ADAPTER)
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    (listing,) = load_catalogue().listings([load_catalogue().writer])
    (source,) = listing.sources
    files = list(source.files)
    folder = Path(snapshot_download(source.repo, revision=source.revision, allow_patterns=files))
    found = list(examples(given.data, open_tokenizer(folder)))
    random.Random(0).shuffle(found)
    network = Network(folder)
    if given.start_from:
        network.load(given.start_from)
    train(network, found[: given.lines], given.target)


if __name__ == "__main__":
    main()
