import os
import shutil
import subprocess
import sys

import pytest

from core.errors import DependencyError, InputError, OperationFailed, UsageError
from core.options import ModelOptions
from models.shelf import ModelShelf
from tests.support.shelves import stock

QWEN, SMOL = "Qwen3-4B-Instruct-2507", "SmolLM2-1.7B-Instruct"
UNNAMED, BALANCED = ModelOptions(), ModelOptions("balanced")


@pytest.fixture(autouse=True)
def llama_cpp(monkeypatch):
    def present(answer):
        monkeypatch.setattr("models.stock.planning.has_llama_cpp", lambda: answer)

    present(True)
    return present


def chosen(plan):
    return plan.profile, plan.speech and plan.speech.name, plan.extractor and plan.extractor.name


@pytest.mark.parametrize(
    ("installed", "speech", "expected"),
    [
        ([], False, ("speed", None, None)),
        (["small"], False, ("speed", None, None)),
        ([f"{SMOL}.gguf"], False, ("balanced", None, SMOL)),
        ([f"{SMOL}.gguf", f"{QWEN}.gguf"], False, ("balanced", None, QWEN)),
        (["SmolLM2-135M-Instruct.gguf"], False, ("speed", None, None)),
        (["mine.gguf"], False, ("balanced", None, "mine")),
        (["tiny"], True, ("speed", "tiny", None)),
        (["tiny", "base"], True, ("speed", "base", None)),
        (["base", "small"], True, ("economy", "small", None)),
        (["large-v3-turbo", "small", f"{SMOL}.gguf"], True, ("balanced", "small", SMOL)),
    ],
)
def test_no_profile_means_the_best_that_is_installed(shelf, installed, speech, expected):
    stock(shelf.folder, *installed)
    plan = shelf.plan(UNNAMED, speech=speech)
    assert chosen(plan) == expected
    assert not plan.downloads
    assert (plan.profile != "balanced") == ("get --profile balanced" in " ".join(plan.remarks))


def test_a_recording_with_no_whisper_plans_a_download(shelf, memory):
    plan = shelf.plan(UNNAMED, speech=True)
    first_choices = [each.name for each in plan.downloads if not each.instead_of]
    assert first_choices == ["Whisper small", "CAM++ speaker model"]
    memory.available = 700_000_000
    assert shelf.plan(UNNAMED, speech=True).speech.name == "base"
    assert not shelf.folder.exists()


def test_a_named_profile_never_falls_back(shelf):
    stock(shelf.folder, "base", "mine.gguf", "campplus.onnx")
    plan = shelf.plan(BALANCED, speech=True)
    assert chosen(plan) == ("balanced", "small", QWEN)
    assert [(each.name, each.instead_of) for each in plan.downloads[2:]] == [
        ("Qwen3 4B", None),
        ("SmolLM2 1.7B", "Qwen3 4B"),
        ("SmolLM2 1.7B's checkpoint", "SmolLM2 1.7B"),
        ("Flan-T5 writer", None),
    ]


@pytest.mark.parametrize("free", [2_500_000_000, 16_000_000_000])
def test_a_later_candidate_or_a_missing_speaker_model_asks_for_no_download(shelf, memory, free):
    memory.available = free
    stock(shelf.folder, "small", f"{SMOL}.gguf")
    plan = shelf.plan(BALANCED, speech=True)
    assert (plan.downloads, plan.speakers, plan.extractor.name) == ((), None, SMOL)
    assert "no speaker labels" in plan.remarks[0]


def test_memory_picks_the_candidate_and_says_so(shelf, memory):
    stock(shelf.folder, f"{QWEN}.gguf", f"{SMOL}.gguf")
    memory.available = 2_500_000_000
    plan = shelf.plan(BALANCED, speech=False)
    assert plan.extractor.name == SMOL
    assert "Qwen3 4B needs about 3.6 GB of memory and 2.5 GB is free" in plan.remarks[0]
    memory.available = 1_000_000_000
    assert shelf.plan(UNNAMED, speech=False).profile == "speed"
    with pytest.raises(OperationFailed, match="Close other programs"):
        shelf.plan(BALANCED, speech=False)


def test_without_llama_cpp(shelf, llama_cpp):
    stock(shelf.folder, "small", f"{SMOL}.gguf")
    llama_cpp(False)
    plan = shelf.plan(UNNAMED, speech=True)
    assert chosen(plan) == ("economy", "small", None)
    assert "llama.cpp" in plan.remarks[0]
    with pytest.raises(DependencyError, match="compiler"):
        shelf.plan(BALANCED, speech=True)


def test_names_and_paths_override_the_profile(shelf, tmp_path):
    stock(shelf.folder, "tiny")
    stock(tmp_path, "other.gguf")
    options = ModelOptions("quality", "Whisper-Tiny", str(tmp_path / "other.gguf"))
    plan = shelf.plan(options, speech=True)
    assert chosen(plan) == ("quality", "tiny", "other")
    assert (plan.extractor.path, plan.downloads) == (tmp_path / "other.gguf", ())
    with pytest.raises(UsageError, match="Did you mean small"):
        shelf.plan(ModelOptions(asr="smal"), speech=True)
    with pytest.raises(UsageError, match="no language model called tiny"):
        shelf.plan(ModelOptions(extractor="tiny"), speech=False)
    with pytest.raises(InputError, match="not a GGUF file"):
        shelf.plan(ModelOptions(extractor=str(tmp_path / "gone.gguf")), speech=False)


def change_a_byte(file):
    file.write_bytes(b"W" + file.read_bytes()[1:])
    os.utime(file, (1, 1))


@pytest.mark.parametrize(
    ("file", "harm"),
    [
        ("small/model.bin", lambda file: file.write_bytes(b"wei")),
        ("small/model.bin", change_a_byte),
        ("small/tokenizer.json", lambda file: file.unlink()),
        ("small/minutebook-receipt.json", lambda file: file.write_bytes(b"{")),
        (f"{SMOL}.gguf", change_a_byte),
    ],
)
def test_a_damaged_model_is_named_with_the_cure(shelf, file, harm):
    stock(shelf.folder, "small", f"{SMOL}.gguf")
    harm(shelf.folder / file)
    name = file.split("/")[0].removesuffix(".gguf")
    with pytest.raises(DependencyError, match=f"is damaged.*models get {name}"):
        shelf.plan(UNNAMED, speech=True)
    assert [entry.name for entry in shelf.entries() if entry.state == "damaged"] == [name]
    assert shelf.offer([name])


def test_the_folder_can_be_copied_to_another_machine(shelf, host, tmp_path):
    stock(shelf.folder, "small", f"{SMOL}.gguf", "campplus.onnx", "writer")
    copy = shutil.copytree(shelf.folder, tmp_path / "stick", copy_function=shutil.copyfile)
    shutil.rmtree(shelf.folder)
    plan = ModelShelf(copy, host).plan(BALANCED, speech=True)
    assert (plan.speech.path, plan.downloads, plan.remarks) == (copy / "small", (), ())


def test_planning_loads_no_engine_and_no_http_client(tmp_path):
    code = """if True:
        import sys, pathlib
        from core.options import ModelOptions
        from models.host import EngineHost
        from models.shelf import ModelShelf
        ModelShelf(pathlib.Path(sys.argv[1]), EngineHost()).plan(ModelOptions(), speech=True)
        heavy = {"numpy", "ctranslate2", "llama_cpp", "huggingface_hub", "httpx2"}
        sys.exit(str(heavy & set(sys.modules)) if heavy & set(sys.modules) else 0)
    """
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


def test_the_writer_comes_with_a_profiles_download_and_never_asks_for_its_own(shelf):
    def asked(options):
        return [each.name for each in shelf.plan(options, speech=False).downloads]

    assert "Flan-T5 writer" in asked(BALANCED)
    assert "Flan-T5 writer" not in asked(ModelOptions("balanced", extractor=SMOL))
    stock(shelf.folder, f"{SMOL}.gguf")
    plan = shelf.plan(BALANCED, speech=False)
    assert (plan.writer, plan.downloads) == (None, ())
    assert "models get writer" in plan.remarks[0]
    assert "Flan-T5 writer" in [each.name for each in shelf.offer(profile="balanced")]
    assert "Flan-T5 writer" not in [each.name for each in shelf.offer(profile="economy")]


def test_an_installed_writer_serves_only_beside_a_language_model(shelf):
    stock(shelf.folder, "writer", f"{SMOL}.gguf")
    assert shelf.plan(UNNAMED, speech=False).writer.path == shelf.folder / "writer"
    assert shelf.plan(ModelOptions("speed"), speech=False).writer is None
