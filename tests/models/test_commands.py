import pytest

from tests.support.cli import minutebook
from tests.support.shelves import stock


@pytest.fixture(autouse=True)
def no_network(monkeypatch, memory):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def models(*arguments):
    ran = minutebook("models", *arguments, "--json")
    return ran.code, ran.envelope


def test_get_without_consent_names_size_and_licence(home):
    code, envelope = models("get", "--profile", "speed")
    assert (code, envelope["error"]["gate"]) == (4, {"type": "model_download"})
    assert "Whisper base (148 MB, MIT), or else" in envelope["error"]["message"]
    assert not home.exists()


def test_get_needs_no_consent_for_what_is_there(home):
    stock(home / "models", "base", "campplus.onnx")
    code, envelope = models("get", "--profile", "speed")
    assert (code, envelope["data"]) == (0, {"installed": []})


def test_list_and_remove(home):
    stock(home / "models", "base", "mine.gguf", "faster-whisper-base")
    assert [models("remove", name)[0] for name in ("mine", "faster-whisper-base")] == [0, 0]
    listed = models("list")[1]["data"]["models"]
    assert [each["name"] for each in listed if each["state"] != "absent"] == ["base"]
    assert sorted(path.name for path in (home / "models").glob("[!.]*")) == ["base"]
    assert [models("remove", name)[0] for name in ("mine", "small", "..")] == [2, 2, 2]
    table = minutebook("models", "list").out.splitlines()
    assert table[2].split()[:3] == ["base", "speech", "installed"]
