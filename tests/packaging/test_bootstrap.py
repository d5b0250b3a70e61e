"""The set-up's decisions, with the programs that it would run written down instead."""

import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

REPOSITORY = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="follows the Linux set-up")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "packaging", tmp_path / "packaging")
    shutil.copy(REPOSITORY / "pyproject.toml", tmp_path)
    script = runpy.run_path(str(tmp_path / "packaging" / "bootstrap.py"))["main"].__globals__
    machine = SimpleNamespace(ran=[], programs={"g++", "apt-get"}, failing=set(), missing=[])

    def call(command, **_):
        line = " ".join(command).replace(f"{tmp_path}/", "").replace(".venv/bin/", "")
        machine.ran.append(line)
        if "-m venv" in line:
            (tmp_path / ".venv" / "bin").mkdir(parents=True)
            (tmp_path / ".venv" / "bin" / "python").touch()
            (tmp_path / ".venv" / "pyvenv.cfg").write_text(" ".join(command), encoding="utf-8")
        return int(any(word in line for word in machine.failing))

    def start(*arguments):
        machine.ran.clear()
        machine.status = script["main"](list(arguments))
        return "\n".join(machine.ran)

    script["subprocess"] = SimpleNamespace(call=call, DEVNULL=None)
    script["shutil"] = SimpleNamespace(which=lambda name: name in machine.programs)
    script["missing_libraries"] = lambda: machine.missing
    script["build_llama_cpp"] = lambda: not call(["build llama"])
    monkeypatch.setattr("os.execv", lambda *_: None)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "CXX"):
        monkeypatch.delenv(name, raising=False)
    machine.start, machine.script = start, script
    return machine


def test_a_second_start_skips_the_set_up_until_a_dependency_changes(machine, tmp_path, capsys):
    assert "build llama" in machine.start("--version")
    assert capsys.readouterr().out == ""
    assert machine.start("parse", "a.vtt") == "minutebook parse a.vtt"
    (tmp_path / "packaging" / "constraints.txt").write_text("idna==3", encoding="utf-8")
    again = machine.start("--version")
    assert "pip" in again and "-m venv" not in again


def test_with_no_display_it_does_the_example(machine, monkeypatch):
    assert machine.start().endswith("minutebook process examples/launch-meeting.vtt")
    monkeypatch.setenv("DISPLAY", ":0")
    assert machine.start() == "minutebook"


def test_with_no_compiler_it_goes_on_and_builds_once_there_is_one(machine, capsys):
    machine.programs.remove("g++")
    assert "build llama" not in machine.start("--version")
    assert machine.ran[-1] == "minutebook --version"
    assert "no C++ compiler" in capsys.readouterr().err
    machine.programs.add("g++")
    assert machine.start("--version") == "build llama\nminutebook --version"


def test_a_failed_build_is_not_repeated_at_every_start(machine, capsys):
    machine.failing = {"build llama"}
    machine.start("--version")
    assert machine.start("--version") == "minutebook --version"
    assert "To try again" in capsys.readouterr().err


def test_a_failed_install_stops_and_is_tried_again(machine):
    machine.failing = {"--editable"}
    with pytest.raises(machine.script["SetUpFailed"]):
        machine.start("--version")
    machine.failing = set()
    assert "--editable ." in machine.start("--version")


@pytest.mark.parametrize("has_sudo", [True, False])
def test_qt_libraries_are_named_and_installed_where_allowed(machine, capsys, has_sudo):
    machine.missing = ["libEGL.so.1"]
    machine.programs |= {"sudo"} if has_sudo else set()
    assert ("--no-install-recommends libegl1" in machine.start("--version")) == has_sudo
    assert "sudo apt-get install libegl1" in capsys.readouterr().err


def test_one_failed_check_fails_the_run_and_the_rest_still_run(machine):
    machine.failing = {"mypy"}
    assert machine.start("--test", "-q").endswith("mypy\nlint-imports\npytest -q")
    assert machine.status == 1


@pytest.mark.parametrize(
    ("line", "percent"), [(b"  [20/80] g++ -c", 25), (b"  [  7%] Building", 7), (b"-- Found", 0)]
)
def test_build_progress(machine, line, percent):
    assert machine.script["percent_built"](line) == percent
