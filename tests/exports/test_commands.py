import json
import os
import subprocess
import sys

import pytest

from app.main import run
from tests.support.meetings import LINES, write_packet


@pytest.fixture
def answer(capsys):
    def answer(*arguments):
        with pytest.raises(SystemExit) as ended:
            run([*map(str, arguments), "--json"])
        return ended.value.code, json.loads(capsys.readouterr().out)

    return answer


def test_a_pdf_needs_no_display(tmp_path):
    folder, target = write_packet(tmp_path), tmp_path / "minutes.pdf"
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in unset}
    program = [sys.executable, "-c", "from app.main import main; main()"]
    command = [*program, "export", folder.path, "--output", target]
    done = subprocess.run(command, env=bare, capture_output=True, check=True)
    assert target.read_bytes().startswith(b"%PDF") and not done.stderr


def test_export_names_the_file_or_says_what_is_wrong(tmp_path, answer, monkeypatch):
    folder = write_packet(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert answer("export", folder.path, "--to", "csv")[0] == 0
    assert (tmp_path / "2026-03-02 Launch planning actions.csv").is_file()
    assert answer("export", folder.path, "--output", "x.odd")[0] == 2
    assert answer("export", tmp_path, "--to", "csv")[0] == 3
    assert answer("recipe", folder.path, "risk-audit", "--output", "x.csv")[0] == 2
    assert answer("recipe", folder.path, "risk-audit", "--output", "x.docx")[0] == 0
    assert answer("summary", folder.path, "--notes", "missing.txt")[0] == 3


def test_notes_given_to_process_stay_with_the_packet_and_off_its_pages(tmp_path, answer):
    source, notes = tmp_path / "call.txt", tmp_path / "notes.txt"
    source.write_text("".join(f"{who}: {text}\n" for who, text in LINES), encoding="utf-8")
    notes.write_text("- firewall ticket\r\n- gloomy café\r\n", encoding="utf-16")
    command = ("process", source, "--profile", "speed", "--output-dir", tmp_path / "out")
    (result,) = answer(*command, "--notes", notes)[1]["data"]["results"]
    assert "### firewall ticket" in result["summary"]

    answer(*command)
    notes.write_text("- firewall ticket\nsecond designer", encoding="utf-8")
    summary = answer("summary", result["packet"], "--notes", notes)[1]["data"]["markdown"]
    assert summary.count("### ") == 2 and "- gloomy café" in summary
    assert not [p for p in (tmp_path / "out").rglob("*.md") if "gloomy" in p.read_text("utf-8")]
