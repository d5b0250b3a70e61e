"""Full and read-only disks, and damaged files."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import EXAMPLES, minutebook
from tests.support.meetings import write_packet

PROCESS = ("process", EXAMPLES / "launch-meeting.vtt", "--profile", "speed", "--output-dir")
PROGRAM = Path(sys.executable).with_name("minutebook")
linux = pytest.mark.skipif(sys.platform != "linux", reason="its permissions and file names")


def as_a_user(*arguments):
    """Root, too, then obeys permissions."""
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    return subprocess.run([*drop, PROGRAM, *arguments], capture_output=True, encoding="utf-8")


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
    for room in itertools.count(step=7):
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


def test_a_correction_whose_pages_cannot_be_written_says_how_to_go_on(tmp_path, monkeypatch):
    packet, really_replace = write_packet(tmp_path).path, Path.replace

    def replace(path, target):
        if target.suffix == ".md":
            raise OSError(errno.ENOSPC, "")
        return really_replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        ran = minutebook("rename-speaker", packet, "Dana Ruiz", "Ada Quill")
    assert ran.code == 6 and "is full" in ran.err and "minutebook resume" in ran.err
    assert minutebook("resume", packet).code == 0
    assert "Ada Quill" in (packet / "03-speakers.md").read_text("utf-8")


@linux
def test_a_read_only_packet_is_sent_and_not_corrected(tmp_path):
    packet = write_packet(tmp_path).path
    subprocess.run(["chmod", "-R", "a-w", packet], check=True)
    assert as_a_user("export", packet, "--output", tmp_path / "sent.md").returncode == 0
    ran = as_a_user("rename-speaker", packet, "Dana Ruiz", "Ada Quill")
    assert ran.returncode == 3 and f"Cannot write to {packet}" in ran.stderr


@linux
def test_a_closed_folder_is_passed_over_or_named(tmp_path, monkeypatch):
    drive, locks = tmp_path / "drive", tmp_path / "cache" / "Minutebook" / "locks"
    packet = write_packet(drive / "lost+found").path
    (drive / "talk.txt").write_text("Ana: Hello.\nBo: Hi.\n", "utf-8")
    packet.parent.chmod(0)
    assert as_a_user("process", drive, "--output-dir", tmp_path / "out").returncode == 0
    ran = as_a_user("search", "launch", "--meeting", packet)
    assert ran.returncode == 3 and "Permission denied" in ran.stderr
    packet.parent.chmod(0o700)
    locks.mkdir(0o500, parents=True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert f"Cannot write to {locks}" in as_a_user("review", packet).stderr


@linux
def test_a_name_in_an_old_encoding_is_refused_with_the_cure(tmp_path):
    source = tmp_path / os.fsdecode(b"caf\xe9.txt")
    source.write_text("Ana: Hello.\nBo: Hi.\n", "utf-8")
    ran = minutebook("process", source, "--output-dir", tmp_path / "out", "--json")
    assert ran.code == 3 and "Rename" in ran.envelope["error"]["message"]


@linux
def test_nothing_is_open_to_others_even_in_a_folder_that_is(home):
    (home / "library").mkdir(0o755, parents=True)
    assert minutebook(*PROCESS, home / "library").code == 0
    assert minutebook("collections", "create", "Acme").code == 0
    assert minutebook("search", "launch").code == 0
    made = {*home.iterdir(), *home.glob("library/*")} - {home / "library"}
    assert len(made) > 3 and not [path for path in made if path.stat().st_mode & 0o077]


def test_a_bug_is_reported_without_the_meetings_words(tmp_path, monkeypatch):
    packet = write_packet(tmp_path).path
    monkeypatch.setattr("core.packet.publish.render_pages", lambda meeting, _: {}[str(meeting)])
    ran = minutebook("resume", packet)
    assert ran.code == 1 and "KeyError in test_disks.py" in ran.err and "Zephyr" not in ran.err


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
