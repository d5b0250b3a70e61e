"""A seeded few of the kills of benchmarks/kills.py, and the moments that chance would miss."""

import os
import random
import signal
import subprocess
import sys
import time
import uuid

import psutil
import pytest

from benchmarks.kills import PROGRAM, Trial, engine_of, survivors
from tests.support.cli import EXAMPLES, minutebook
from tests.support.meetings import sample_meeting, write_packet

PAUSES = """
from core.control import Control
from models.host import EngineHost
from tests.support.engine_work import count_for_ever

control = Control()
for _ in EngineHost().stream(control, count_for_ever):
    control.pause()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="signals")


def launch(*command):
    mark = uuid.uuid4().hex
    app = psutil.Popen(
        command,
        cwd=EXAMPLES.parent,
        env=os.environ | {"KILL_TRIAL": mark},
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    )
    return app, mark


def wait_for(app, condition):
    while not condition():
        assert app.poll() is None, app.stderr.read()
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("name", "victims"),
    [("transcript", ["app", "engine"]), ("run again", ["app"]), ("correction", ["app", "app"])],
)
def test_a_kill_loses_nothing_and_leaves_nothing(name, victims, tmp_path):
    trial, chance = Trial(name, tmp_path), random.Random(name)
    for victim in victims:
        assert any(trial.kill(victim, chance) for _ in range(10))


@posix
def test_a_paused_engine_does_not_outlive_the_app():
    app, mark = launch(sys.executable, "-c", PAUSES)
    wait_for(app, lambda: any(c.status() == psutil.STATUS_STOPPED for c in app.children()))
    app.kill()
    app.wait()
    assert not survivors(mark)


@posix
def test_ctrl_c_during_a_recording_says_how_to_go_on(installed_models, tmp_path):
    out = tmp_path / "out"
    app, mark = launch(PROGRAM, "process", EXAMPLES / "stand-up.ogg", "--output-dir", out)
    wait_for(app, lambda: (engine := engine_of(app)) and engine.num_threads() > 1)
    os.killpg(app.pid, signal.SIGINT)
    assert app.communicate()[1] == "Error: Cancelled. Run it again to go on from here.\n"
    assert not survivors(mark)
    assert not list(out.glob("transcript-*"))


def together(*commands):
    apps = [subprocess.Popen([PROGRAM, *command]) for command in commands]
    assert [app.wait() for app in apps] == [0] * len(apps)


def test_two_instances_share_one_library(tmp_path):
    one, other = (write_packet(tmp_path, sample_meeting(packet_id=name)).path for name in "ab")
    assert minutebook("collections", "create", "Acme").code == 0
    together(*(["add", *order, "--collection", "Acme"] for order in ((one, other), (other, one))))
    together(["search", "launch"], ["actions"], ["list"])
    assert minutebook("list").out.count("[Acme]") == len(minutebook("list").out.splitlines()) == 2
    assert len(minutebook("search", "firewall", "--json").envelope["data"]["hits"]) == 2


def test_two_instances_make_one_packet_and_both_corrections_hold(tmp_path):
    out = tmp_path / "out"
    process = ["process", EXAMPLES / "launch-meeting.vtt", "--output-dir", out]
    together(process, process)
    (packet,) = out.iterdir()
    speakers = minutebook("parse", *process[1:], "--json").envelope["data"]["results"][0][
        "speakers"
    ]
    together(
        ["rename-speaker", packet, speakers[0], "Ada Quill"],
        ["rename-speaker", packet, speakers[1], "Bo Marsh"],
        process,
    )
    report = (packet / "extraction-report.json").read_text("utf-8")
    assert "Ada Quill" in report and "Bo Marsh" in report
    assert minutebook("review", packet).code == 0
