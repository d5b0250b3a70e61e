"""Turns files into a sealed model that is ready to move in. This runs in the engine process."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from core.errors import InputError, reading, writing
from models.stock.catalogue import Kind
from models.stock.store import FOLDER_FILES, find_damage, ready_kind, seal

CHECKPOINT_KINDS: dict[str, Kind] = {"whisper": "speech", "llama": "language", "t5": "writer"}
SPEAKER_FEATURES = 80


def recognise(path: Path) -> Kind:
    with reading(path):
        path.stat()
        if kind := ready_kind(path) or _checkpoint_kind(path):
            return kind
    raise InputError(
        f"{path} is not a model that Minutebook can use. Give a faster-whisper folder, a GGUF "
        "file, the speaker model's ONNX file, or a Whisper, SmolLM2 or Flan-T5 large folder with "
        "safetensors."
    )


def prepare(kind: Kind, path: Path, draft: Path) -> Iterator[float]:
    """Converts a checkpoint. No hash vouches for any other file, so it is opened, then copied."""
    with writing(draft.parent):
        if ready_kind(path):
            _try_out(kind, path)
            yield 0.2
            _copy(path, draft)
        else:
            yield from _convert(kind, path, draft)
        seal(draft)


def seal_download(model: Path) -> Iterator[float]:
    seal(model)
    yield 1.0


def _checkpoint_kind(folder: Path) -> Kind | None:
    if not (folder.is_dir() and any(folder.glob("*.safetensors"))):
        return None
    try:
        return CHECKPOINT_KINDS.get(json.loads((folder / "config.json").read_bytes())["model_type"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def _convert(kind: Kind, checkpoint: Path, draft: Path) -> Iterator[float]:
    from models.convert.llama import convert_llama
    from models.convert.t5 import convert_t5
    from models.convert.whisper import convert_whisper

    if kind == "writer":
        return convert_t5(checkpoint, draft)
    return (convert_whisper if kind == "speech" else convert_llama)(checkpoint, draft)


def _copy(path: Path, draft: Path) -> None:
    if path.is_file():
        shutil.copyfile(path, draft)
        return
    draft.mkdir()
    for pattern in (*FOLDER_FILES, "preprocessor_config.json"):
        for file in path.glob(pattern):
            shutil.copyfile(file, draft / file.name)


def _try_out(kind: Kind, path: Path) -> None:
    trial = {"language": _gguf_fault, "speakers": _onnx_fault}.get(kind, _folder_fault)
    with reading(path):
        fault = find_damage(path) or trial(path)
    if fault:
        raise InputError(f"{path} cannot be used: {fault}. Get a whole copy of the right model.")


def _folder_fault(path: Path) -> str | None:
    import ctranslate2
    from tokenizers import Tokenizer

    writes = ready_kind(path) == "writer"
    engine = ctranslate2.Translator if writes else ctranslate2.models.Whisper
    try:
        engine(str(path), compute_type="int8")
        Tokenizer.from_buffer((path / "tokenizer.json").read_bytes())
    except (RuntimeError, ValueError, MemoryError):
        return f"it does not load as {'the writer' if writes else 'a Whisper model'}"
    return None


def _gguf_fault(path: Path) -> str | None:
    import gguf

    try:
        template = gguf.GGUFReader(path).get_field(gguf.Keys.Tokenizer.CHAT_TEMPLATE)
    except (ValueError, IndexError):
        return "it is cut short, or not a GGUF file"
    return None if template else "it has no chat template, so it is not an instruction-tuned model"


def _onnx_fault(path: Path) -> str | None:
    import onnxruntime
    from onnxruntime.capi import onnxruntime_pybind11_state as errors

    try:
        inputs = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"]).get_inputs()
    except (errors.InvalidProtobuf, errors.InvalidGraph, errors.InvalidArgument, errors.Fail):
        return "it is cut short, or not an ONNX file"
    is_speaker_model = [each.shape[2:] for each in inputs] == [[SPEAKER_FEATURES]]
    return None if is_speaker_model else "it is not a speaker model like CAM++"
