"""Whisper tiny and SmolLM2-135M as the product installed them, and models of the user's own."""

import shutil

import pytest

from app.examples import EXAMPLE_RECORDING
from core.control import Control
from core.errors import InputError, UsageError
from core.options import ModelOptions


def test_whisper_hears_the_example_with_word_times(shelf, installed_models):
    from faster_whisper import WhisperModel, decode_audio

    path = shelf.plan(installed_models, speech=True).speech.path
    opening = decode_audio(str(EXAMPLE_RECORDING))[: 16_000 * 5]
    model = WhisperModel(str(path), compute_type="int8", cpu_threads=1)
    segments, facts = model.transcribe(opening, beam_size=1, word_timestamps=True)
    starts = {word.word.strip(" ,.?").lower(): word.start for s in segments for word in s.words}
    assert facts.language == "en"
    assert starts["morning"] < 1.5 < starts["website"] < 5


def test_the_language_model_answers_through_its_own_template(shelf, installed_models):
    from llama_cpp import Llama

    path = shelf.plan(installed_models, speech=False).extractor.path
    model = Llama(str(path), verbose=False, n_threads=1, n_threads_batch=1)
    question = [{"role": "user", "content": "What is the capital of France?"}]
    (answer,) = model.create_chat_completion(question, max_tokens=24, temperature=0)["choices"]
    assert "<|im_start|>" in model.metadata["tokenizer.chat_template"]
    assert "Paris" in answer["message"]["content"]
    assert answer["finish_reason"] == "stop"


def test_add_copies_a_model_in_and_remove_leaves_the_original(shelf, small_models, tmp_path):
    original = shutil.copytree(small_models / "tiny", tmp_path / "faster-whisper-tiny")
    assert shelf.add(original, Control()).path == shelf.folder / "tiny"
    with pytest.raises(UsageError, match="already installed"):
        shelf.add(original, Control())
    shelf.add(original, Control(), "ours-v1.2")
    assert shelf.plan(ModelOptions(asr="ours-v1.2"), speech=True).speech.path.is_dir()
    for name in ("tiny", "ours-v1.2"):
        shelf.remove(name)
    assert {entry.state for entry in shelf.entries()} == {"absent"}
    assert (original / "model.bin").is_file()


def test_add_refuses_what_would_not_load(shelf, small_models, tmp_path):
    whisper = shutil.copytree(
        small_models / "tiny", tmp_path / "cut", ignore=shutil.ignore_patterns("minutebook*")
    )
    with (whisper / "model.bin").open("r+b") as file:
        file.truncate(1_000_000)
    with (small_models / "SmolLM2-135M-Instruct.gguf").open("rb") as file:
        (tmp_path / "cut.gguf").write_bytes(file.read(4000))
    (tmp_path / "page.onnx").write_bytes(b"<html>Sign in</html>")
    (tmp_path / "empty.gguf").touch()
    for name in ("cut", "cut.gguf", "page.onnx", "empty.gguf"):
        with pytest.raises(InputError, match="Get a whole copy"):
            shelf.add(tmp_path / name, Control())
    for path in (tmp_path / "gone.gguf", EXAMPLE_RECORDING, tmp_path):
        with pytest.raises(InputError):
            shelf.add(path, Control())
    with pytest.raises(UsageError, match="cannot name a model"):
        shelf.add(whisper, Control(), "../outside")
    assert {entry.state for entry in shelf.entries()} == {"absent"}
