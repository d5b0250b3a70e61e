"""Trains the wording adapter on a CPU. Each epoch leaves an adapter that llama.cpp loads."""

import argparse
import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path

import gguf
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.engines import Model
from models.language.adapter import ADAPTER
from models.language.chat import Chat
from training.wording.examples import lessons
from training.wording.network import RANK, SCALE, Network, Places, Reading

RATE, WARM_UP = 4e-4, 12
WORKERS, SCENES_EACH = 2, 2
HELD_OUT = 24
Tokens = list[tuple[list[int], list[int]]]  # a lesson's prompts, each with its reply


def tokenised(model: Path, data: Path) -> list[Tokens]:
    chat = Chat(Model(model.stem, model))
    ending = chat.tokens("<|im_end|>", special=True)
    return [
        [(chat.prompt_tokens(prompt), chat.tokens(line) + ending) for prompt, line in lesson]
        for lesson in lessons(data)
    ]


def shared_start(rows: list[list[int]]) -> list[int]:
    columns = zip(*rows, strict=False)
    return [column[0] for column in takewhile(lambda tokens: len(set(tokens)) == 1, columns)]


def read(network: Network, opening: int, folder: Path, lesson: Tokens) -> Path:
    """Reading is most of the work, so it is kept on disk, at about 25 MB a scene."""
    path = folder / hashlib.sha256(repr(lesson).encode()).hexdigest()[:16]
    if not path.exists():
        scene = shared_start([prompt[:-1] for prompt, _ in lesson])
        rows = [(scene[at], at, 0, -1) for at in range(opening, len(scene))]
        for branch, (prompt, reply) in enumerate(lesson, 1):
            whole = prompt + reply
            rows += [
                (whole[at], at, branch, whole[at + 1] if at >= len(prompt) - 1 else -1)
                for at in range(len(scene), len(whole) - 1)
            ]
        tokens, positions, branches, targets = torch.tensor(rows).T
        unfinished = path.with_suffix(".part")
        torch.save(network.read(tokens, Places(positions, branches), targets), unfinished)
        unfinished.rename(path)
    return path


def loss_of(network: Network, paths: list[Path]) -> tuple[Tensor, int]:
    readings: list[Reading] = [torch.load(p, weights_only=False, mmap=True) for p in paths]
    targets = torch.cat([reading.targets for reading in readings])
    return cross_entropy(network(readings), targets, reduction="sum"), len(targets)


def train(network: Network, scenes: list[Path], epochs: int, target: Path) -> None:
    weights = [part for adapter in network.adapters.values() for part in adapter]
    held, scenes = scenes[:HELD_OUT], scenes[HELD_OUT:]
    steps = len(scenes) // (WORKERS * SCENES_EACH)
    optimiser = torch.optim.AdamW(weights, RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / (epochs * steps))
    )

    def gradients(paths: list[Path]) -> tuple[Tensor, ...]:
        return torch.autograd.grad(loss_of(network, paths)[0], weights)

    def report(when: str) -> None:
        losses = (loss_of(network, held[at : at + 4]) for at in range(0, HELD_OUT, 4))
        total, count = torch.tensor([(loss.item(), count) for loss, count in losses]).sum(0)
        mean = total / count
        print(f"{when}: loss {mean:.3f} a token on the scenes held out", flush=True)

    report("Untrained")
    with ThreadPoolExecutor(WORKERS) as pool:
        for epoch in range(1, epochs + 1):
            random.Random(epoch).shuffle(scenes)
            shares = [scenes[at : at + SCENES_EACH] for at in range(0, len(scenes), SCENES_EACH)]
            for step in range(steps):
                found = pool.map(gradients, shares[step * WORKERS :][:WORKERS])
                for weight, *parts in zip(weights, *found, strict=True):
                    weight.grad = sum(parts)
                torch.nn.utils.clip_grad_norm_(weights, 1)
                optimiser.step()
                schedule.step()
            report(f"Epoch {epoch}")
            export(network, target)


def export(network: Network, target: Path) -> None:
    with closing(gguf.GGUFWriter(target, "llama")) as writer:
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, SCALE * RANK)
        for name, (down, up) in network.adapters.items():
            writer.add_tensor(f"{name}.weight.lora_a", down.detach().half().numpy())
            writer.add_tensor(f"{name}.weight.lora_b", up.detach().half().numpy())
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds ami/train, icsi/train and zoom/train")
    parser.add_argument("model", type=Path, help="SmolLM2-1.7B-Instruct as GGUF")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--work", type=Path, default=Path("training/work/readings"))
    parser.add_argument("--target", type=Path, default=ADAPTER)
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    found = tokenised(given.model, given.data)
    random.Random(0).shuffle(found)
    network = Network(given.model)
    opening = shared_start([lesson[0][0] for lesson in found])
    network.open_with(torch.tensor(opening))
    given.work.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(WORKERS) as pool:
        scenes = list(pool.map(partial(read, network, len(opening), given.work), found))
    train(network, scenes, given.epochs, given.target)


if __name__ == "__main__":
    main()
