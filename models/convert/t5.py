"""Flan-T5's checkpoint and the shipped adapter to one CTranslate2 folder with int8 weights."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

from core.errors import reading
from models.convert.checkpoint import Checkpoint, opened_checkpoint
from models.writer.form import ADAPTER, END, START, UNKNOWN, open_tokenizer


class Adapted:
    """The checkpoint's weights, with the adapter's added."""

    def __init__(self, checkpoint: Checkpoint, adapter: Path) -> None:
        self._checkpoint, self._adapter = checkpoint, load_file(adapter)

    def __call__(self, layer: str, *names: str) -> NDArray[np.float16]:
        """Several names are stacked, and share an adapter."""
        weights = np.concatenate([self._checkpoint.tensor(f"{layer}.{n}.weight") for n in names])
        if (down := self._adapter.get(f"{layer}.{names[0]}.down")) is not None:
            up = self._adapter[f"{layer}.{names[0]}.up"]
            if weights.shape != (len(up), down.shape[1]):
                raise ValueError("it is not Flan-T5 large")
            weights += up.astype(np.float32) @ down.astype(np.float32)
        return weights.astype(np.float16)  # all are held until they are quantised


def convert_t5(source: Path, target: Path, adapter: Path = ADAPTER) -> Iterator[float]:
    target.mkdir()
    with reading(source / "tokenizer.json"):
        shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    with opened_checkpoint(source) as checkpoint:
        config, weights = checkpoint.settings("config.json"), Adapted(checkpoint, adapter)
        spec = TransformerSpec.from_config(
            (config["num_layers"], config["num_decoder_layers"]),
            config["num_heads"],
            activation=Activation.GELUTanh,
            ffn_glu=True,
            relative_attention_bias=True,
            rms_norm=True,
        )
        layers = [
            (layer, side, number)
            for side in ("encoder", "decoder")
            for number, layer in enumerate(getattr(spec, side).layer)
        ]
        for done, (layer, side, number) in enumerate(layers):
            yield done / (len(layers) + 1)
            _set_layer(layer, weights, f"{side}.block.{number}.layer")
            first = f"{side}.block.0.layer.0.SelfAttention"
            layer.self_attention.relative_attention_bias = weights(first, "relative_attention_bias")
            distance = np.int32(config["relative_attention_max_distance"])
            layer.self_attention.relative_attention_max_distance = distance
        _set_ends(spec, checkpoint)
        _set_vocabulary(spec, target, config["vocab_size"])
        spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    yield 1.0


def _set_layer(layer: Any, weights: Adapted, prefix: str) -> None:
    attentions: list[tuple[Any, str, tuple[str, ...]]]
    attentions = [(layer.self_attention, "SelfAttention", ("qkv", "o"))]
    if hasattr(layer, "attention"):
        attentions.append((layer.attention, "EncDecAttention", ("q", "kv", "o")))
    for at, (attention, name, stacks) in enumerate(attentions):
        attention.queries_scale = 1.0
        attention.layer_norm.gamma = weights(f"{prefix}.{at}", "layer_norm")
        for linear, letters in zip(attention.linear, stacks, strict=True):
            linear.weight = weights(f"{prefix}.{at}.{name}", *letters)
    feed, last = layer.ffn, f"{prefix}.{len(attentions)}"
    feed.layer_norm.gamma = weights(last, "layer_norm")
    gated = np.split(weights(f"{last}.DenseReluDense", "wi_0", "wi_1"), 2)
    feed.linear_0.weight, feed.linear_0_noact.weight = gated
    feed.linear_1.weight = weights(f"{last}.DenseReluDense", "wo")


def _set_ends(spec: Any, checkpoint: Checkpoint) -> None:
    embeddings = checkpoint.tensor("shared.weight")
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = embeddings
    spec.decoder.projection.weight = checkpoint.tensor("lm_head.weight")
    for name in ("encoder", "decoder"):
        side = getattr(spec, name)
        side.scale_embeddings = False
        side.layer_norm.gamma = checkpoint.tensor(f"{name}.final_layer_norm.weight")


def _set_vocabulary(spec: Any, folder: Path, size: int) -> None:
    known = open_tokenizer(folder)
    tokens = [known.id_to_token(number) or f"<unused_{number}>" for number in range(size)]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = START
    spec.config.eos_token, spec.config.unk_token = END, UNKNOWN
