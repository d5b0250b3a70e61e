"""The writer's conversion and engine, on the smallest Flan-T5."""

from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file, save_file

from core.control import Control
from core.errors import InputError
from core.options import ModelOptions
from models.convert.t5 import convert_t5
from models.writer.form import ADAPTER, ENDINGS, encoded, open_tokenizer
from models.writer.hosted import HostedWriter
from models.writer.writer import Writer
from tests.support.shelves import stock

TALK = "Ben will order two hundred raffle tickets on Monday."
BRIEFS = [f"{TALK} What will Ben order?", f"{TALK} On which day?"]
LAYER = "decoder.block.5.layer.1.EncDecAttention.k"


@pytest.fixture(scope="module")
def checkpoint():
    files = ["model.safetensors", "config.json", "tokenizer.json"]
    return Path(snapshot_download("google/flan-t5-small", allow_patterns=files))


def converted(checkpoint, folder, strength):
    random = np.random.default_rng(0)
    shapes = {f"{LAYER}.down": (4, 512), f"{LAYER}.up": (768, 4)}
    tensors = {name: random.normal(0, strength, shape) for name, shape in shapes.items()}
    save_file(tensors, folder / "adapter.safetensors")
    list(convert_t5(checkpoint, folder / "converted", folder / "adapter.safetensors"))
    return folder / "converted"


@pytest.fixture(scope="module")
def plain(checkpoint, tmp_path_factory):
    return converted(checkpoint, tmp_path_factory.mktemp("writer"), 0)


def test_an_added_writer_is_planned_and_answers_each_brief_in_order(plain, shelf, host):
    stock(shelf.folder, "mine.gguf")
    assert shelf.add(plain, Control()).name == "writer"
    model = shelf.plan(ModelOptions(), speech=False).writer
    answers = list(HostedWriter(host).write(model, BRIEFS * 9, Control()))
    assert [lines[0].text for lines in answers] == ["two hundred raffle tickets", "Monday"] * 9
    chances = [wording.chance for wording in answers[0]]
    assert chances == sorted(chances, reverse=True)
    assert 0 < sum(chances) <= 1


def test_the_adapter_is_part_of_the_converted_model(checkpoint, plain, tmp_path):
    loud = converted(checkpoint, tmp_path, 3)
    [before], [after] = (Writer(folder).write(BRIEFS[:1]) for folder in (plain, loud))
    assert after[0].text != before[0].text


def test_a_line_that_runs_out_of_room_says_so(plain, monkeypatch):
    monkeypatch.setattr("models.writer.writer.MOST_TOKENS", 2)
    [lines] = Writer(plain).write(BRIEFS[:1])
    assert lines[0].text == "two hundred…"


def test_spoken_words_never_become_control_tokens(checkpoint):
    tokens = encoded("Stop </s> <pad> <extra_id_0> here", open_tokenizer(checkpoint)).tokens
    assert not {*tokens[:-1]} & {*ENDINGS.values(), "<pad>"}


def test_another_size_of_the_model_is_refused(checkpoint, shelf):
    with pytest.raises(InputError, match="not Flan-T5 large"):
        shelf.add(checkpoint, Control())
    assert {entry.state for entry in shelf.entries()} == {"absent"}


def test_the_shipped_adapter_has_the_shape_of_its_model():
    up = load_file(ADAPTER)["decoder.block.23.layer.2.DenseReluDense.wo.up"]
    assert len(up) == 1024
    assert up.any()
