"""Full and read-only disks, and damaged files."""

import errno
import itertools
import shutil
from pathlib import Path

import pytest

from tests.support.cli import EXAMPLES, minutebook

PROCESS = ("process", EXAMPLES / "launch-meeting.vtt", "--profile", "speed", "--output-dir")


@pytest.fixture
def disk(monkeypatch):
    """Takes `disk.room` more files, then fails every write with `disk.fault`."""

    class Disk:
        room, fault = float("inf"), errno.ENOSPC

    really_open = Path.open

    def open_file(path, mode="r", *args, **kwargs):
        if "w" in mode:
            Disk.room -= 1
            if Disk.room < 0:
                really_open(path, mode).close()
                raise OSError(Disk.fault, "Read-only file system")
        return really_open(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", open_file)
    return Disk


def test_a_disk_that_fills_at_any_point_leaves_no_half_packet(disk, tmp_path):
    out = tmp_path / "out"
    for room in itertools.count(step=3):
        disk.room = room
        ran = minutebook(*PROCESS, out)
        if ran.code == 0:
            break
        assert ran.code == 6 and "is full. Free some space" in ran.err
        assert not list(out.glob("transcript-*"))
    (packet,) = out.iterdir()
    disk.room = float("inf")
    assert room and minutebook("review", packet).code == 0


@pytest.mark.parametrize(
    ("fault", "says"), [(errno.ENOSPC, "is full"), (errno.EROFS, "Read-only file system")]
)
def test_a_correction_that_cannot_be_saved_loses_no_earlier_one(disk, fault, says, tmp_path):
    packet = minutebook(*PROCESS, tmp_path / "out", "--json").packet
    assert minutebook("rename-speaker", packet, "Tom Okafor", "Ada Quill").code == 0
    disk.room, disk.fault = 0, fault
    ran = minutebook("rename-speaker", packet, "Ada Quill", "Bo Marsh")
    assert ran.code and says in ran.err
    disk.room = float("inf")
    assert minutebook("review", packet).code == 0
    assert minutebook("rename-speaker", packet, "Ada Quill", "Bo Marsh").code == 0


def test_what_was_heard_outlives_a_disk_that_fills_afterwards(
    installed_models, monkeypatch, tmp_path
):
    really_replace = Path.replace

    def replace(path, target):
        if target.name == "heard.json":
            raise OSError(errno.ENOSPC, "")
        return really_replace(path, target)

    command = ("process", EXAMPLES / "stand-up.ogg", "--end", 5, "--output-dir", tmp_path / "out")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        assert "is full" in minutebook(*command).err
    assert list((tmp_path / "out").glob(".*/_state/listening/*/*.json"))
    assert not (minutebook(*command, "--json").packet / "_state" / "listening").exists()


@pytest.mark.parametrize("damage", [b"", b"\x00\xff" * 9, b'{"format_version":1,"value":[]}'])
def test_damaged_settings_are_named_with_the_cure(damage, home, tmp_path):
    home.mkdir()
    (home / "settings.json").write_bytes(damage)
    ran = minutebook(*PROCESS, tmp_path / "out")
    assert ran.code == 3 and "settings.json is damaged" in ran.err and "delete it" in ran.err


def test_a_damaged_model_is_named_with_the_cure(small_models, home, tmp_path):
    weights = shutil.copytree(small_models / "tiny", home / "models" / "tiny") / "model.bin"
    with weights.open("r+b") as file:
        file.write(b"\0" * 64)
    recording = EXAMPLES / "stand-up.ogg"
    ran = minutebook("process", recording, "--model-asr", "tiny", "--output-dir", tmp_path / "out")
    assert ran.code == 5 and "damaged" in ran.err and "models get tiny" in ran.err
    assert not (tmp_path / "out").exists()
