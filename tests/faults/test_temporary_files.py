"""What a killed command had begun goes at the next start, whatever that is asked to do."""

import os
import subprocess
import sys
import tempfile
import time

import pytest

from core.sources.pasted import remove_abandoned_pastes, save_pasted
from core.storage.temporary import temporary_folder
from tests.support.cli import minutebook
from tests.support.meetings import write_packet

TALK = "Ana: I will send the budget by Friday.\nBo: Thanks.\n"
# Ends without cleaning up, as a kill does, just before it would rename something into place.
DIES = """
import os, sys
from app.main import run

sys.addaudithook(lambda event, names: event == "os.rename" and "{at}" in names[1] and os._exit(9))
run(sys.argv[1:])
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    (tmp_path / "talk.txt").write_text(TALK, "utf-8")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


def litter(folder):
    return [path for path in folder.rglob(".*") if "cache" not in path.relative_to(folder).parts]


@pytest.mark.parametrize(
    ("command", "at"),
    [
        ("parse talk.txt", "index.json"),
        ("parse -", "transcript-pasted"),
        ("add transcript-launch", "library"),
        ("export transcript-launch --output sent.md", "sent.md"),
        ("export transcript-launch --to packet --output sent", "00-index.md"),
        ("export transcript-launch --to packet --output sent", "transcript-launch"),
    ],
)
def test_the_next_start_sweeps_up(command, at, tmp_path):
    write_packet(tmp_path)
    killed = [sys.executable, "-c", DIES.format(at=at), *command.split()]
    assert subprocess.run(killed, input=TALK.encode()).returncode == 9
    assert litter(tmp_path)
    assert minutebook("list").code == 0
    assert not litter(tmp_path) and not any((tmp_path / "tmp").iterdir())


def test_a_model_that_was_being_copied_in_goes_too(small_models, tmp_path):
    command = ["models", "add", small_models / "tiny", "--name", "mine"]
    assert subprocess.run([sys.executable, "-c", DIES.format(at="mine"), *command]).returncode == 9
    assert list(tmp_path.rglob("model.bin"))
    assert minutebook("list").code == 0
    assert not list(tmp_path.rglob("model.bin"))


def test_those_of_a_living_process_stay_and_are_private(tmp_path):
    with temporary_folder(tmp_path) as folder:
        assert minutebook("list").code == 0
        assert os.name != "posix" or folder.stat().st_mode & 0o777 == 0o700
    assert not litter(tmp_path)


def test_a_spreadsheet_needs_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert minutebook("export", write_packet(tmp_path).path, "--to", "xlsx").code == 0


def test_a_draft_waits_only_with_recent_finished_work(tmp_path):
    for name, days in {"recent": 1, "forgotten": 31, "barely-begun": None}.items():
        state = tmp_path / "out" / f".transcript-{name}.part" / "_state"
        state.mkdir(parents=True)
        if days:
            (state / "heard.json").touch()
            os.utime(state / "heard.json", (time.time() - days * 86_400,) * 2)
    assert minutebook("process", "talk.txt", "--output-dir", "out").code == 0
    assert [path.name for path in (tmp_path / "out").glob(".*")] == [".transcript-recent.part"]


def test_pasted_text_outlives_its_process_only_in_the_queue(tmp_path, monkeypatch):
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    with monkeypatch.context() as patch:
        patch.setattr(os, "getpid", lambda: ended.pid)
        queued, _ = (save_pasted(text, tmp_path / "pasted") for text in (b"one", b"two"))
    previewed = save_pasted(b"three", tmp_path / "pasted")
    remove_abandoned_pastes(tmp_path / "pasted", [str(queued)])
    assert set(tmp_path.glob("pasted/*/*")) == {queued, previewed}
