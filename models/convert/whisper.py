"""A Whisper checkpoint to a CTranslate2 folder with int8 weights, which faster-whisper loads."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from tokenizers import Tokenizer

from core.errors import reading
from models.convert.checkpoint import Checkpoint, opened_checkpoint

COPIED_FILES = ("tokenizer.json", "preprocessor_config.json")
SECONDS_PER_TIME_TOKEN = 0.02


def convert_whisper(source: Path, target: Path) -> Iterator[float]:
    target.mkdir()
    for name in COPIED_FILES:
        with reading(source / name):
            shutil.copyfile(source / name, target / name)
    with opened_checkpoint(source) as checkpoint:
        config = checkpoint.settings("config.json")
        spec = WhisperSpec(
            config["encoder_layers"],
            config["encoder_attention_heads"],
            config["decoder_layers"],
            config["decoder_attention_heads"],
        )
        layers = [
            (layer, f"model.{side}.layers.{index}")
            for side in ("encoder", "decoder")
            for index, layer in enumerate(getattr(spec, side).layer)
        ]
        for done, (layer, prefix) in enumerate(layers):
            yield done / (len(layers) + 1)
            _set_layer(layer, checkpoint, prefix)
        _set_ends(spec, checkpoint)
        _set_decoding(spec.config, checkpoint.settings("generation_config.json"))
        spec.register_vocabulary(_vocabulary(target / "tokenizer.json", config["vocab_size"]))
        spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    yield 1.0


def _set_ends(spec: Any, checkpoint: Checkpoint) -> None:
    for name in ("conv1", "conv2"):
        _set_linear(getattr(spec.encoder, name), checkpoint, f"model.encoder.{name}")
    for name in ("encoder", "decoder"):
        side = getattr(spec, name)
        positions = checkpoint.tensor(f"model.{name}.embed_positions.weight")
        side.position_encodings.encodings = positions
        _set_norm(side.layer_norm, checkpoint, f"model.{name}.layer_norm")
    embeddings = checkpoint.tensor("model.decoder.embed_tokens.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings


def _set_layer(layer: Any, checkpoint: Checkpoint, prefix: str) -> None:
    _set_attention(layer.self_attention, checkpoint, f"{prefix}.self_attn", ("qkv",))
    if hasattr(layer, "attention"):
        _set_attention(layer.attention, checkpoint, f"{prefix}.encoder_attn", ("q", "kv"))
    _set_linear(layer.ffn.linear_0, checkpoint, f"{prefix}.fc1")
    _set_linear(layer.ffn.linear_1, checkpoint, f"{prefix}.fc2")
    _set_norm(layer.ffn.layer_norm, checkpoint, f"{prefix}.final_layer_norm")


def _set_attention(spec: Any, checkpoint: Checkpoint, prefix: str, fused: tuple[str, ...]) -> None:
    for linear, letters in zip(spec.linear, (*fused, ("out",)), strict=True):
        _set_linear(linear, checkpoint, *(f"{prefix}.{letter}_proj" for letter in letters))
    _set_norm(spec.layer_norm, checkpoint, f"{prefix}_layer_norm")


def _set_linear(spec: Any, checkpoint: Checkpoint, *names: str) -> None:
    """Several names are stacked into one layer. Whisper's key projections have no bias."""
    weights = [checkpoint.tensor(f"{name}.weight") for name in names]
    biases = [
        np.zeros(len(weight), np.float32)
        if name.endswith("k_proj")
        else checkpoint.tensor(f"{name}.bias")
        for name, weight in zip(names, weights, strict=True)
    ]
    spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)


def _set_norm(spec: Any, checkpoint: Checkpoint, name: str) -> None:
    spec.gamma = checkpoint.tensor(f"{name}.weight")
    spec.beta = checkpoint.tensor(f"{name}.bias")


def _set_decoding(config: Any, generation: dict[str, Any]) -> None:
    config.suppress_ids = generation["suppress_tokens"]
    config.suppress_ids_begin = generation["begin_suppress_tokens"]
    config.alignment_heads = generation["alignment_heads"]
    config.lang_ids = sorted(generation.get("lang_to_id", {}).values())  # none if English-only


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    ids = Tokenizer.from_buffer(tokenizer.read_bytes()).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Some tokenizers leave out the time tokens, which end the vocabulary.
    times = [f"<|{step * SECONDS_PER_TIME_TOKEN:.2f}|>" for step in range(size - len(tokens))]
    return tokens + times
