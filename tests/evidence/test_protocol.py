import json
import subprocess
import sys

from app import doctor
from core.settings import load_settings
from tests.support.cli import minutebook
from tests.support.shelves import stock


def test_raw_commands_print_bare_data_an_envelope_or_lines(video):
    bare = json.loads(minutebook("probe", video).out)
    compact = minutebook("probe", video, "--envelope", "--compact")
    assert compact.out.count("\n") == 1
    assert compact.envelope == {
        "ok": True,
        "data": bare,
        "error": None,
        "meta": {"command": "probe", "protocol_version": "1.0", "warnings": []},
    }
    assert "width: 160\n" in minutebook("probe", video, "--human").out
    assert minutebook("probe", video, "--human", "--envelope").code == 2


def test_estimate_and_run_are_preview_and_read(video, work):
    guided = minutebook("preview", video, "--json").envelope["data"]
    assert json.loads(minutebook("estimate", video).out) == guided
    ran = minutebook("run", video, "--tier", "audio", "--workdir", work)
    assert json.loads(ran.out) == json.loads((work / "manifest.json").read_text("utf-8"))


def test_an_error_has_its_four_fields():
    error = minutebook("probe", "nowhere.mp4", "--envelope").envelope["error"]
    assert "nowhere.mp4" in error.pop("message")
    assert error == {"code": "input_error", "retryable": False, "exit_code": 3}


def test_the_manifest_and_sources_describe_the_protocol():
    listed = json.loads(minutebook("manifest").out)
    assert set(listed["commands"]) == {"manifest", "probe", "estimate", "run"}
    assert "--workdir" in listed["commands"]["run"]["flags"]
    assert sorted(listed["exit_codes"]) == list("0123456")
    assert "[message N]" in minutebook("sources").out


def test_doctor_loads_no_engine_and_changes_nothing(home):
    code = (
        "import atexit, sys; from app.main import run;"
        "engines = {'ctranslate2', 'faster_whisper', 'llama_cpp', 'onnxruntime'};"
        "atexit.register(lambda: print(engines & set(sys.modules), file=sys.stderr));"
        "run(['doctor', '--json'])"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    report = json.loads(ran.stdout)["data"]
    assert (report["ready"], report["local_backend_available"]) == (True, False)
    assert "minutebook models get" in report["checks"][-1]["cure"]
    assert (ran.stderr, home.exists()) == ("set()\n", False)


def test_doctor_gives_the_cure_for_each_fault(home, monkeypatch):
    stock(home / "models", "small")
    (home / "models/small/model.bin").write_bytes(b"cut")
    (home / "settings.json").write_text("{", "utf-8")
    (home / "library").touch()
    monkeypatch.setitem(doctor.PACKAGES, "absent_package", "a test")
    ran = minutebook("doctor", "--json")
    cures = {check["name"]: check["cure"] for check in ran.envelope["data"]["checks"]}
    assert (ran.code, ran.envelope["data"]["ready"]) == (5, False)
    assert "bootstrap.py" in cures["absent_package"]
    assert "settings.json" in cures["settings"]
    assert "customize --library" in cures["library"]
    assert "models get small" in cures["models"]


def test_customize_saves_only_with_yes(home, tmp_path, bare_video):
    choices = ("--inbox", tmp_path / "in", "--whisper-model", "tiny", "--create-dirs")
    assert "Nothing was saved" in minutebook("customize", *choices).out
    assert not (home.exists() or (tmp_path / "in").exists())
    minutebook("customize", *choices, "--yes")
    assert (tmp_path / "in").is_dir() and load_settings().inbox_folder == tmp_path / "in"
    assert json.loads(minutebook("estimate", bare_video).out)["model_download"]["model"] == "tiny"
    minutebook("customize", "--whisper-model", "", "--yes")
    assert load_settings().whisper_model is None
    assert minutebook("customize", "--backend", "openai", "--yes").code == 3
    assert minutebook("customize", "--whisper-model", "huge", "--yes").code == 2
