import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from app.examples import EXAMPLE_RECORDING, EXAMPLE_TRANSCRIPT
from tests.support.shelves import stock
from tests.support.window import rows_of, sections_of

CHAT = "Ana: Shall we ship today?\nBen: Yes. I will tag the release by Friday.\nAna: Thanks.\n"


@pytest.fixture
def chats(tmp_path):
    (tmp_path / "chats").mkdir()
    paths = [tmp_path / "chats" / name for name in ("first.txt", "second.txt", "third.txt")]
    for path in paths:
        path.write_text(f"{CHAT}Ben: That was the {path.stem} one.\n", encoding="utf-8")
    return paths


def hold_jobs(user):
    gate = user.engines.labeller.gate
    gate.opened.clear()
    return gate


def packets(home):
    return sorted(path.name.split("-")[1] for path in (home / "library").glob("transcript-*"))


def test_the_first_start_offers_the_example(user):
    user.press_button("Try the example")
    assert "4 speakers" in user.dialog().cards[0].description.text()
    user.confirm()
    user.finish_jobs()
    assert user.window.is_on_meeting
    assert user.meeting.transcript.file_name == EXAMPLE_TRANSCRIPT.name


def test_a_drop_is_never_a_move(user, chats):
    assert user.drop(chats[0]).dropAction() == Qt.CopyAction


def test_a_drop_is_taken_over_every_tab(user, packet, chats):
    for number in range(1, user.page.tabs.count() + 1):
        user.keys(f"Ctrl+{number}")
        user.drop(chats[0])
        assert [card.source.path for card in user.dialog().cards] == [str(chats[0])]
        user.keys("Esc")


def test_dropped_text_is_read_as_a_transcript(user):
    user.drop(text=CHAT)
    assert "2 speakers" in user.dialog().cards[0].description.text()


def test_a_bad_file_says_why_and_the_rest_of_its_folder_runs(user, chats, home):
    chats[1].write_bytes(b"")
    user.drop(chats[0].parent)
    assert "empty" in user.dialog().cards[1].remark.text()
    user.confirm()
    user.finish_jobs()
    assert packets(home) == ["first", "third"]


def test_a_job_that_fails_waits_for_another_try_while_the_rest_go_on(user, chats, home):
    gate = hold_jobs(user)
    user.drop(*chats)
    user.confirm()
    chats[1].unlink()
    gate.opened.set()
    user.finish_jobs()
    queue = user.window.queue_page
    assert sections_of(queue.jobs)["Could not be done"] == ["second.txt"]
    assert packets(home) == ["first", "third"]
    chats[1].write_text(CHAT, encoding="utf-8")
    user.click_row(queue.jobs, "second.txt")
    user.press_button("Try again")
    user.confirm()
    user.finish_jobs()
    assert packets(home) == ["first", "second", "third"]
    assert user.window.runner.backlog.entries == ()


def test_cancel_stops_one_job_at_once_and_leaves_no_packet(user, chats, home):
    gate = hold_jobs(user)
    user.drop(*chats[:2])
    user.confirm()
    user.until(gate.reached.is_set)
    user.press_button("Cancel")
    gate.opened.set()
    user.finish_jobs()
    assert packets(home) == ["second"]


def test_the_queue_and_its_pause_survive_a_restart(user, chats, home):
    gate = hold_jobs(user)
    user.drop(*chats[:2])
    user.confirm()
    user.until(gate.reached.is_set)
    user.press_button("Pause")
    user.restart()
    gate.opened.set()
    assert user.window.sidebar.queue.text() == " Paused · 2"
    assert user.window.runner.worker is None
    user.keys("Ctrl+J")
    user.click(user.window.queue_page.pause)
    user.finish_jobs()
    assert packets(home) == ["first", "second"]


@pytest.mark.parametrize("verb", ["Start", "Cancel"])
def test_pasted_text_leaves_no_copy_behind(user, home, verb):
    QGuiApplication.clipboard().setText(CHAT)
    user.keys("Ctrl+V")
    assert "2 speakers" in user.dialog().cards[0].description.text()
    user.press_button(verb)
    user.finish_jobs()
    assert packets(home) == (["pasted"] if verb == "Start" else [])
    assert list((home / "pasted").iterdir()) == []


def test_pasted_text_outlives_a_new_try_that_is_called_off(user, home):
    (home / "library").write_text("in the way", encoding="utf-8")
    user.drop(text=CHAT)
    user.confirm()
    user.finish_jobs()
    (home / "library").unlink()
    user.click_row(user.window.queue_page.jobs, "Pasted text")
    for verb in ("Try again", "Cancel", "Try again"):
        user.press_button(verb)
    assert "2 speakers" in user.dialog().cards[0].description.text()


def test_the_selected_job_stays_selected_as_the_queue_moves(user, chats, home):
    gate = hold_jobs(user)
    (last := chats[0].with_name("zlast.txt")).write_text(CHAT, encoding="utf-8")
    user.drop(*chats, last)
    user.confirm()
    user.click_row(user.window.queue_page.jobs, "third.txt")
    for verb in ("Cancel", "Remove"):
        user.press_button(verb)
    gate.opened.set()
    user.finish_jobs()
    assert packets(home) == ["second", "zlast"]


def test_the_preview_stays_on_the_screen_with_everything_unfolded(user, chats):
    user.drop(*chats, EXAMPLE_RECORDING)
    dialog = user.dialog()
    dialog.form.profile.setCurrentIndex(dialog.form.profile.findData("balanced"))
    user.press_button("Recording options")
    user.until(dialog.confirm.isEnabled)
    user.settle()
    assert dialog.screen().availableGeometry().contains(dialog.frameGeometry())


def test_a_download_is_named_before_it_is_agreed_to(user):
    user.drop(EXAMPLE_RECORDING)
    dialog = user.dialog()
    assert dialog.confirm.text() == "Download and start"
    assert " MB, " in dialog.terms.text() and "licence" in dialog.terms.text()


def test_a_pairing_is_shown_checked_and_can_be_undone(user, tmp_path):
    shutil.copy(EXAMPLE_RECORDING, tmp_path / "call.ogg")
    shutil.copy(EXAMPLE_TRANSCRIPT, tmp_path / "call.vtt")
    for button, names in (
        ("Part them", ["call.ogg", "call.vtt"]),
        ("Transcribe afresh", ["call.ogg"]),
    ):
        user.drop(tmp_path / "call.ogg")
        dialog = user.dialog()
        assert "may not belong together" in dialog.cards[0].remark.text()
        user.press_button(button)
        assert [(c.source.path, c.source.transcript) for c in dialog.cards] == [
            (str(tmp_path / name), None) for name in names
        ]
        user.keys("Esc")


def test_a_time_that_cannot_be_read_holds_back_the_start(user, chats):
    user.drop(chats[0])
    dialog = user.dialog()
    user.press_button("Recording options")
    user.type("soon", dialog.form.start)
    user.until(dialog.fault.text)
    assert "MM:SS" in dialog.fault.text() and not dialog.confirm.isEnabled()


def test_lines_appear_as_they_are_heard_and_doubtful_words_are_marked(user, home):
    stock(home / "models", "base")
    user.drop(EXAMPLE_RECORDING)
    form = user.dialog().form
    user.press_button("Recording options")
    form.profile.setCurrentIndex(form.profile.findData("speed"))
    form.language.setCurrentText("English")
    user.type("0:02", form.start)
    user.type("Zorblat", form.vocabulary)
    user.click(form.word_times)
    user.confirm()
    live, listener = user.window.queue_page.lines, user.engines.listener
    user.until(lambda: live.count)
    assert [(row.gutter, row.text) for row in rows_of(live)] == [
        ("00:02", "Good morning to you all.")
    ]
    assert (listener.hearing.language, listener.hearing.prompt) == ("en", "Zorblat")
    listener.gate.opened.set()
    user.finish_jobs()
    row = rows_of(user.page.side.lines)[-1]
    assert [row.text[mark.start : mark.end] for mark in row.marks] == ["Zorblat"]
    assert (user.window.meeting.path / "words.json").is_file()
