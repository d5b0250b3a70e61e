import hashlib
import random
import threading

import pytest

from core.control import Control
from core.errors import Cancelled, DependencyError, InputError, NetworkFault
from core.options import ModelOptions
from models.shelf import ModelShelf
from models.stock.catalogue import Candidates, Catalogue, Listing, Source
from tests.support.hub import Hub
from tests.support.shelves import WHISPER

WEIGHTS = random.Random(1).randbytes(3_000_000)
PINNED = {"best.gguf": hashlib.sha256(WEIGHTS).hexdigest()}
CHECKPOINT = {"model.safetensors": b"not tensors", "config.json": b'{"model_type": "llama"}'}


def listing(name, kind, *files, **pins):
    return Listing(name, name.title(), kind, "MIT", 100, (Source(f"o/{name}", 3, files, **pins),))


CANDIDATES = Candidates(("small",), ("best", "next"))
CATALOGUE = Catalogue(
    "voices",
    "writer",
    {"balanced": CANDIDATES},
    CANDIDATES,
    (
        listing("small", "speech", *WHISPER),
        listing("best", "language", "best.gguf", sha256=PINNED),
        listing("next", "language", "next.gguf"),
        listing("raw", "language", *CHECKPOINT),
        listing("voices", "speakers", "voices.onnx"),
        listing("writer", "writer", *CHECKPOINT),
    ),
)


@pytest.fixture
def hub(monkeypatch):
    with Hub() as hub:
        hub.files = {f"o/small/{name}": data for name, data in WHISPER.items()}
        hub.files |= {f"o/raw/{name}": data for name, data in CHECKPOINT.items()}
        hub.files |= {"o/best/best.gguf": WEIGHTS, "o/next/next.gguf": b"next"}
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.closing.set()
        hub.shutdown()


@pytest.fixture
def shelf(home, host, memory, hub, monkeypatch):
    monkeypatch.setattr("models.stock.planning.has_llama_cpp", lambda: True)
    return ModelShelf(home / "models", host, CATALOGUE)


def states(shelf):
    return {entry.name: entry.state for entry in shelf.entries() if entry.state != "absent"}


@pytest.mark.parametrize("status", [403, 404])
def test_a_refusal_moves_to_the_next_candidate_aloud(shelf, hub, status):
    hub.statuses["o/best"] = status
    steps = []
    plan = shelf.fetch(ModelOptions("balanced"), Control(steps.append), speech=True)
    assert (plan.extractor.path.read_bytes(), plan.speakers, plan.downloads) == (b"next", None, ())
    assert (plan.speech.path / "model.bin").read_bytes() == WHISPER["model.bin"]
    assert plan.remarks[0] == f"o/best was refused (HTTP {status}), so o/next is next."
    assert "no speaker labels" in plan.remarks[1]
    fractions = [step.fraction for step in steps]
    assert fractions == sorted(fractions) and fractions[-1] == pytest.approx(1)
    assert not any((shelf.folder / ".incoming").iterdir())


def test_a_network_fault_does_not(shelf, hub):
    hub.statuses["o/best"] = 503
    with pytest.raises(NetworkFault, match="HTTP 503"):
        shelf.fetch(ModelOptions("balanced"), Control(), speech=False)
    assert (states(shelf), hub.asked) == ({}, [])


def test_when_every_source_refuses(shelf, hub):
    hub.statuses["o/best"] = 403
    with pytest.raises(DependencyError, match="models add"):
        shelf.get(Control(), ["best"])


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_broken_download_goes_on_from_where_it_stopped(shelf, hub, honours_ranges):
    hub.cut_at = 1_000_000
    with pytest.raises(NetworkFault, match="goes on from where it stopped"):
        shelf.get(Control(), ["best"])
    assert states(shelf) == {"best": "partial"}
    assert shelf.plan(ModelOptions("balanced"), speech=False).downloads
    hub.cut_at, hub.asked, hub.honours_ranges = None, [], honours_ranges
    assert shelf.get(Control(), ["best"]).installed == ("best",)
    assert hub.asked == [("o/best", 1_000_000)]
    assert (shelf.folder / "best.gguf").read_bytes() == WEIGHTS


def test_cancel_stops_a_stalled_download_and_remove_clears_it(shelf, hub):
    hub.cut_at, hub.stalls = 2_500_000, True
    control = Control(lambda step: step.fraction > 0.5 and control.cancel())
    with pytest.raises(Cancelled):
        shelf.get(control, ["best"])
    assert states(shelf) == {"best": "partial"}
    shelf.remove("best")
    assert states(shelf) == {}


@pytest.mark.parametrize(
    ("name", "where", "key", "data"),
    [
        ("best", "files", "o/best/best.gguf", WEIGHTS[::-1]),  # the hub vouches for it; we do not
        ("small", "altered", "o/small/config.json", b"[]"),
    ],
    ids=["pinned", "stated"],
)
def test_a_wrong_hash_is_never_installed(shelf, hub, name, where, key, data):
    getattr(hub, where)[key] = data
    with pytest.raises(NetworkFault, match="hash check"):
        shelf.get(Control(), [name])
    assert not list(shelf.folder.glob(f"{name}*"))


def test_a_failed_conversion_is_never_installed(shelf):
    with pytest.raises(InputError, match="cannot be converted"):
        shelf.get(Control(), ["raw"])
    assert states(shelf) == {"raw": "partial"}


def test_get_mends_a_damaged_model_and_leaves_a_sound_one(shelf, hub):
    shelf.get(Control(), ["best", "next"])
    (shelf.folder / "best.gguf").write_bytes(b"short")
    assert shelf.get(Control(), ["best", "next"]).installed == ("best",)
    assert states(shelf) == {"best": "installed", "next": "installed"}


def test_offline_mode_is_obeyed(shelf, hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(DependencyError, match="HF_HUB_OFFLINE"):
        shelf.get(Control(), ["best"])
    assert hub.asked == []
