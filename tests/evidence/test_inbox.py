import shutil
from unittest.mock import Mock

import pytest

from core import inbox as inbox_module
from core.errors import InputError
from core.inbox import Inbox
from core.sources.source import Source
from tests.support.cli import minutebook

NOTES = "Ana: Action: send the budget by Friday.\nBen: Decision: we ship on May 4.\n"


@pytest.fixture
def folder(home):
    (home / "inbox").mkdir(parents=True)
    return home / "inbox"


@pytest.fixture
def look_at(folder, monkeypatch):
    inbox = Inbox(folder, settle_seconds=10)

    def look(second):
        monkeypatch.setattr(inbox_module, "monotonic", lambda: second)
        return [arrival.source for arrival in inbox.look()]

    return look


def watch():
    results = minutebook("watch", "--once", "--settle", 0, "--json").envelope["data"]["results"]
    return [(result["source"].rpartition("inbox")[2][1:], result["ok"]) for result in results]


def test_a_file_waits_until_it_has_stopped_growing(folder, look_at):
    (folder / "a.txt").write_text("Ana: He", "utf-8")
    (folder / "b.txt.crdownload").write_text(NOTES, "utf-8")
    (folder / "empty.mp4").touch()
    assert look_at(0) == []
    (folder / "a.txt").write_text(NOTES, "utf-8")
    assert look_at(11) == look_at(20) == []
    assert look_at(21) == [Source(str(folder / "a.txt"))]
    assert look_at(60) == []


def test_a_recording_and_its_transcript_arrive_as_one(folder, look_at, video):
    captions = shutil.copy(video.with_suffix(".vtt"), folder / "talk.transcript.vtt")
    look_at(0)
    recording = shutil.copy(video, folder / "talk_1920x1080.mp4")
    assert look_at(5) == look_at(12) == []
    assert look_at(15) == [Source(str(recording), str(captions))]


def test_each_file_is_taken_once_across_restarts(folder, home):
    (folder / "a.txt").write_text(NOTES, "utf-8")
    (folder / "bad.vtt").write_text("WEBVTT\n", "utf-8")
    assert watch() == [("a.txt", True), ("bad.vtt", False)]
    assert len(list((home / "library").glob("transcript-a-*"))) == 1
    assert watch() == []
    (folder / "a.txt").rename(folder / "renamed.txt")
    (folder / "bad.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nMended.\n", "utf-8")
    assert watch() == [("bad.vtt", True)]


def test_a_recording_that_lacks_its_model_is_offered_again(folder, bare_video):
    shutil.copy(bare_video, folder)
    assert watch() == watch() == [("talk.mp4", False)]


def test_a_watch_outlasts_a_fault_and_ends_with_ctrl_c(folder, monkeypatch):
    faults = [InputError("The disk is away."), InputError("The disk is away."), KeyboardInterrupt]
    monkeypatch.setattr(Inbox, "look", Mock(side_effect=faults))
    monkeypatch.setattr("app.commands.batch.LOOK_SECONDS", 0)
    ran = minutebook("watch")
    assert (ran.code, ran.err.count("The disk is away.")) == (0, 1)
