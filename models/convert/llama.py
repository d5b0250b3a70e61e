"""A SmolLM2 checkpoint (the Llama architecture) to a GGUF file with Q4_0 weights.

Tensors are quantised and written one at a time, so there is no full-precision copy in memory or on
disk. Q4_0 is the format that llama.cpp repacks for the CPU, and so reads prompts fastest with.
"""

import math
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quantisation
from numpy.typing import NDArray

from core.errors import InputError
from models.convert.checkpoint import Checkpoint, opened_checkpoint

# GGUF names its rule for splitting text rather than storing it, so we can vouch only for this one.
SMOLLM_SPLITTERS = ["Digits", "ByteLevel"]
ROWS_AT_ONCE = 2048


def convert_llama(source: Path, target: Path) -> Iterator[float]:
    with (
        opened_checkpoint(source) as checkpoint,
        closing(gguf.GGUFWriter(target, "llama")) as writer,
    ):
        config = checkpoint.settings("config.json")
        _describe_tokenizer(writer, checkpoint, config)
        _describe_network(writer, config)
        kinds = _describe_tensors(writer, checkpoint, config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (name, kind) in enumerate(kinds.items(), 1):
            weights = _in_llama_order(name, checkpoint.tensor(name), config)
            parts = np.array_split(weights, math.ceil(len(weights) / ROWS_AT_ONCE))
            writer.write_tensor_data(np.concatenate([gguf.quantize(part, kind) for part in parts]))
            yield done / len(kinds)


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, checkpoint: Checkpoint, config: dict[str, Any]
) -> None:
    tokenizer = checkpoint.settings("tokenizer.json")
    splitters = (tokenizer["pre_tokenizer"] or {}).get("pretokenizers", [])
    if [splitter["type"] for splitter in splitters] != SMOLLM_SPLITTERS or config.get(
        "rope_scaling"
    ):
        raise InputError(
            f"{checkpoint.folder} is not of the SmolLM2 family, the only language models that "
            "Minutebook converts. Add a GGUF file of it instead."
        )
    added = {token["id"]: token for token in tokenizer["added_tokens"]}
    texts = {index: text for text, index in tokenizer["model"]["vocab"].items()}
    texts |= {index: token["content"] for index, token in added.items()}
    ids = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([texts[index] for index in ids])
    writer.add_token_types([_token_type(added.get(index)) for index in ids])
    writer.add_add_bos_token(False)
    # The merges, the special tokens' ids and the chat template.
    gguf.SpecialVocab(checkpoint.folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _token_type(added: dict[str, Any] | None) -> gguf.TokenType:
    if added is None:
        return gguf.TokenType.NORMAL
    return gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED


def _describe_tensors(
    writer: gguf.GGUFWriter, checkpoint: Checkpoint, config: dict[str, Any]
) -> dict[str, Quantisation]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    kinds = {}
    for name, shape in checkpoint.shapes.items():
        stem, _, role = name.rpartition(".")
        kind = kinds[name] = _quantisation(name, shape)
        packed = gguf.quant_shape_to_byte_shape(shape, kind)
        writer.add_tensor_info(
            f"{names[stem]}.{role}", packed, np.dtype(np.uint8), math.prod(packed), kind
        )
    return kinds


def _quantisation(name: str, shape: tuple[int, ...]) -> Quantisation:
    if len(shape) == 1:
        return Quantisation.F32
    # The embeddings also score the next token, where four bits would cost the most.
    return Quantisation.Q4_0 if ".layers." in name else Quantisation.Q8_0


def _in_llama_order(
    name: str, weights: NDArray[np.float32], config: dict[str, Any]
) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of a head; the checkpoint pairs the head's two halves."""
    heads_by_role = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}
    if not (heads := heads_by_role.get(name.split(".")[-2])):
        return weights
    halves = weights.reshape(config[heads], 2, -1, *weights.shape[1:])
    return halves.swapaxes(1, 2).reshape(weights.shape)
