"""What every command does with arguments that it cannot take, and with a question left open."""

import io

import pytest

from core.settings import load_settings
from tests.support.cli import EXAMPLES, minutebook


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("process", "a.vtt", "--json", "--confidence-threshold", 5), "--confidence-threshold"),
        (("probe", "--envelope"), "Missing argument"),
        (("log", "summary", "a.jsonl", "--json", "--lastest"), "--latest"),
        (("inspect", "a.vtt", "https://example.org/b?sig=hunter2", "--json"), "example.org/b"),
        (("proces", "a.vtt", "--json"), "proces"),
    ],
)
def test_bad_arguments_get_an_envelope_too(arguments, cause):
    ran = minutebook(*arguments)
    error = ran.envelope["error"]
    assert (ran.code, ran.envelope["ok"], error["code"]) == (2, False, "usage_error")
    assert cause in error["message"]
    assert "hunter2" not in ran.out


def test_ctrl_c_at_the_question_of_consent_is_no_fault(monkeypatch, tmp_path):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def interrupt(*_):
        raise KeyboardInterrupt

    terminal = type("System", (), {"stdin": Terminal(), "stderr": Terminal()})
    monkeypatch.setattr("app.consent.sys", terminal)
    monkeypatch.setattr("typer._click.termui.visible_prompt_func", interrupt)
    ran = minutebook("process", EXAMPLES / "stand-up.ogg", "--output-dir", tmp_path)
    assert (ran.code, "Error: Cancelled" in ran.err) == (6, True)


def test_an_empty_folder_name_goes_back_to_the_default(home, tmp_path):
    minutebook("customize", "--library", tmp_path, "--inbox", tmp_path, "--yes")
    assert load_settings().library_folder == tmp_path
    minutebook("customize", "--library", "", "--inbox", "", "--yes")
    settings = load_settings()
    assert (settings.library_folder, settings.inbox_folder) == (home / "library", home / "inbox")
