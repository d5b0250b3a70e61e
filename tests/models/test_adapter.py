"""The wording adapter is for one model, and for wording alone."""

import gguf
import numpy as np
import pytest

from core.engines import Prompt
from core.errors import DependencyError
from models.language import adapter
from models.language.chat import Chat

QUESTION = Prompt("Answer briefly.", "What is the capital of France?", max_tokens=6)


@pytest.fixture
def small(shelf, installed_models):
    return shelf.plan(installed_models, speech=False).extractor


@pytest.fixture
def loud_adapter(tmp_path, monkeypatch):
    """One that fits the small model and garbles whatever it acts on."""
    path, random = tmp_path / "réglage.gguf", np.random.default_rng(0)
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_type("adapter")
    writer.add_string("adapter.type", "lora")
    for part, shape in (("a", (8, 576)), ("b", (576, 8))):
        name = f"blk.20.attn_output.weight.lora_{part}"
        writer.add_tensor(name, random.normal(0, 9, shape).astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    monkeypatch.setattr(adapter, "ADAPTER", path)
    monkeypatch.setattr(adapter, "TRAINED_FOR", {"llama.block_count": "30"})
    return path


def test_another_model_words_without_it(small):
    chat = Chat(small)
    wordings = chat.word(QUESTION)
    assert chat.reply(QUESTION) in [wording.text for wording in wordings]
    guesses = chat.word(Prompt("Invent a name.", "Any.", max_tokens=6))
    assert wordings[0].chance > 10 * guesses[0].chance
    assert not chat.word(Prompt("Invent a name.", "Any.", max_tokens=6, least_chance=0.9))
    assert len({guess.text for guess in guesses}) > 1


def test_a_reply_does_not_depend_on_what_was_read_before(small):
    chat, other = Chat(small), Prompt("Answer briefly.", "What is the capital of Italy?")
    first = chat.word(QUESTION)[0]
    assert "Rome" in chat.reply(other)
    again = chat.word(QUESTION)[0]
    assert (again.text, again.chance) == (first.text, pytest.approx(first.chance, rel=0.2))


def test_it_changes_the_wording_and_nothing_after_it(small, loud_adapter):
    chat = Chat(small)
    plain, worded = chat.reply(QUESTION), chat.word(QUESTION)[0].text
    assert worded != plain
    assert (chat.reply(QUESTION), chat.word(QUESTION)[0].text) == (plain, worded)


def test_a_damaged_one_is_named(small, loud_adapter):
    loud_adapter.write_bytes(b"GGUF")
    with pytest.raises(DependencyError, match="Install Minutebook again"):
        Chat(small).word(QUESTION)


def test_the_shipped_one_has_the_width_of_its_model():
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(adapter.ADAPTER).tensors}
    last = int(adapter.TRAINED_FOR["llama.block_count"]) - 1
    weights = tensors[f"blk.{last}.attn_q.weight.lora_b"].data
    assert len(weights) == int(adapter.TRAINED_FOR["llama.embedding_length"])
    assert weights.any()
