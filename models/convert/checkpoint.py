"""A publisher's checkpoint: JSON files, and weights in one or more safetensors files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 - teaches NumPy bfloat16
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from core.errors import InputError, reading


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._shards: dict[str, Path] = {}
        self.shapes: dict[str, tuple[int, ...]] = {}
        for shard in sorted(folder.glob("*.safetensors")):
            with safe_open(shard, framework="np") as weights:
                for name in weights.keys():  # noqa: SIM118 - not a dict
                    self._shards[name] = shard
                    self.shapes[name] = tuple(weights.get_slice(name).get_shape())

    def settings(self, name: str) -> dict[str, Any]:
        with reading(self.folder / name):
            return dict(json.loads((self.folder / name).read_bytes()))

    def tensor(self, name: str) -> NDArray[np.float32]:
        # Opening the file for each tensor keeps the pages already read out of our memory.
        with safe_open(self._shards[name], framework="np") as weights:
            return np.asarray(weights.get_tensor(name), dtype=np.float32)


@contextmanager
def opened_checkpoint(folder: Path) -> Iterator[Checkpoint]:
    """Words what goes wrong with a checkpoint that is not whole."""
    try:
        yield Checkpoint(folder)
    except (SafetensorError, KeyError, ValueError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"The checkpoint in {folder} cannot be converted ({fault}). Get a whole copy of it."
        ) from error
