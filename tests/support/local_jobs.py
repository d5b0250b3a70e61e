"""Every kind of local job. tests/offline runs this file with the network trapped."""

import logging
import re
from pathlib import Path

import pytest
from PIL import Image

from app.wiring import engines
from core.exports.formats import FORMATS
from tests.support.assistant import connected
from tests.support.cli import EXAMPLES, minutebook
from tests.support.videos import slide, write_video
from tests.support.window import User

PAGE = f"<html><body><article><p>{'The budget is agreed. ' * 20}</p></article></body></html>"
SAID = re.compile("budget|offline maps|morning|Okafor", re.IGNORECASE)  # in the sources


def succeed(*arguments):
    ran = minutebook(*arguments)
    assert ran.code == 0, (arguments, ran.err, ran.out)
    assert not SAID.search(ran.err), (arguments, ran.err)
    return ran


def commands():
    transcript, recording = EXAMPLES / "launch-meeting.vtt", EXAMPLES / "stand-up.ogg"
    Path("short.txt").write_text("Ana: I will send the budget by Friday.\nBo: Thanks.\n", "utf-8")
    Path("page.html").write_text(PAGE, "utf-8")
    Image.new("RGB", (64, 64)).save("still.png")
    write_video(Path("talk.mp4"), 4, lambda _: slide("Budget", "Agreed"))
    succeed("parse", transcript, "--output-dir", "parsed")
    packet = succeed("process", transcript, "--profile", "speed", "--json").packet
    succeed("process", recording, "--model-asr", "tiny", "--end", 5)
    succeed("process", "short.txt", "--model-extractor", "SmolLM2-135M-Instruct")
    succeed("rename-speaker", packet, "Tom Okafor", "Thomas Okafor")
    succeed("mindmap", packet)
    succeed("review", packet)
    succeed("recipe", packet, "follow-up-email")
    succeed("summary", packet, "--notes", "short.txt")
    for name, kind in FORMATS.items():
        succeed("export", packet, "--to", name, "--output", f"sent{kind.suffix}")
    succeed("add", packet)
    succeed("search", "launch")
    succeed("ask", "When is the launch?")
    succeed("read", "page.html", "--workdir", "page")
    succeed("read", "still.png", "--workdir", "still")
    succeed("read", "talk.mp4", "--workdir", "talk", "--tier", "visual")
    succeed("log", "summary", EXAMPLES / "coding-session.jsonl")
    succeed("models", "list")
    minutebook("doctor")


def assistant():
    with connected("--model-asr", "tiny", "--allow", Path.cwd(), "--allow", EXAMPLES) as call:
        assert call("meeting_list")["meetings"]
        assert call("meeting_process", file=Path("short.txt").absolute())
        job = call("audio_start", file=EXAMPLES / "stand-up.ogg", start=0, end=4)["id"]
        call("transcript_start", id=job, language="en")
        assert call.whole_track(job)["segments"]


def window(qtbot):
    user = User(qtbot, engines())
    user.start()
    user.drop(EXAMPLES / "launch-meeting.vtt")
    user.confirm()
    user.finish_jobs()
    assert user.window.is_on_meeting
    user.quit()


@pytest.mark.no_qt_log
def test_every_job(installed_models, home, qtbot, tmp_path, monkeypatch, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    monkeypatch.chdir(tmp_path)
    window(qtbot)
    commands()
    assistant()
    assert not SAID.findall(caplog.text + capfd.readouterr().err)  # the engines' output too
    made = [*home.iterdir(), *home.glob("library/*"), Path("transcript-output")]
    shared = [path for path in made if path.is_dir() and path.stat().st_mode & 0o077]
    assert shared == [home / "models"]  # which the fixture made
