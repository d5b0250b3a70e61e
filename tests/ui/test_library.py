import datetime as dt
import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from app.examples import EXAMPLE_TRANSCRIPT
from core.corrections.load import load_meeting
from core.settings import load_settings
from tests.support.meetings import meeting_of, write_packet
from tests.support.shelves import stock
from tests.support.window import rows_of, sections_of

KILN = [("Ida", "The kiln is booked until June."), ("Omar", "Then the launch of the mugs waits.")]


@pytest.fixture
def library(user, home):
    pottery = meeting_of(KILN, packet_id="pottery", title="Pottery", date=dt.date(2026, 4, 1))
    packets = write_packet(home / "library"), write_packet(home / "library", pottery)
    user.restart()
    return packets


def search(user, words):
    user.keys("Ctrl+K")
    user.type(words)
    return user.window.browser.search_page.list


def test_the_sidebar_lists_meetings_by_date_and_follows_a_rename(user, library):
    meetings = user.window.sidebar.meetings
    assert sections_of(meetings) == {"April 2026": ["Pottery"], "March 2026": ["Launch planning"]}
    user.keys("Ctrl+L", "Down", "Return")
    user.type("Mugs", user.page.title)
    user.keys("Return")
    assert sections_of(meetings)["April 2026"] == ["Mugs"]


def test_a_search_hit_opens_its_line(user, library):
    hits = search(user, "launch")
    assert [row.text[m.start : m.end] for row in rows_of(hits) for m in row.marks] == ["launch"] * 3
    user.click_row(hits, "Then the launch")
    assert (user.page.title.text(), user.page.side.lines.current_key) == ("Pottery", "seg-002")
    assert search(user, "zebra").empty.title.text() == "Nobody said that"


def test_a_collection_scopes_the_list_search_vocabulary_and_new_meetings(user, library):
    user.press_button("New collection")
    user.type("Acme")
    user.keys("Tab")
    user.type("Fernway")
    user.confirm()
    assert user.window.sidebar.meetings.count == 0
    user.drop(EXAMPLE_TRANSCRIPT)
    assert user.dialog().form.vocabulary.text() == "Fernway"
    user.confirm()
    user.finish_jobs()
    assert [row.key.collection for row in rows_of(user.window.sidebar.meetings)] == ["Acme"]
    assert {row.key.meeting.title for row in rows_of(search(user, "launch"))} == {"Launch meeting"}


def test_a_meeting_is_moved_into_a_new_collection(user, library):
    meetings = user.window.sidebar.meetings
    user.click_row(meetings, "Pottery")
    user.right_click(meetings)
    user.choose(None, "New collection")
    user.type("Studio")
    user.confirm()
    assert [row.key.collection for row in rows_of(meetings)] == ["Studio", None]


def test_a_question_shows_passages_or_says_that_nothing_was_found(user, library):
    user.press_button("Ask a question")
    answers = user.window.browser.ask_page.list
    user.type("Until when is the kiln booked?")
    user.keys("Return")
    assert rows_of(answers)[0].text == KILN[0][1]
    user.type("Who feeds the zebra?")
    user.keys("Return")
    assert (answers.count, answers.empty.title.text()) == (0, "Nothing was found about that.")


def test_an_open_action_is_ticked_off_from_the_list_of_all(user, library):
    user.keys("Ctrl+T")
    actions = user.window.browser.actions_page.list
    assert list(sections_of(actions)) == ["Priya Nair", "Sam Okafor"]
    user.click_row(actions, "Write the release", symbol=True)
    assert list(sections_of(actions)) == ["Sam Okafor"]
    assert load_meeting(library[0]).findings.items[0].done
    user.press_button("Undo")
    assert actions.count == 2
    user.keys("Home", "D", "D")
    assert actions.count == 0
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert actions.count == 2
    user.click_row(actions, "Write the release")
    user.keys("D", "Ctrl+Z")
    assert not load_meeting(library[0]).findings.items[0].done


def test_a_double_click_ticks_off_one_action(user, library):
    user.keys("Ctrl+T")
    actions = user.window.browser.actions_page.list
    box = actions.viewport().mapTo(user.window, actions.row_rect(0).topLeft() + QPoint(20, 16))
    QTest.mouseDClick(user.window.windowHandle(), Qt.LeftButton, pos=box)
    user.settle()
    assert list(sections_of(actions)) == ["Sam Okafor"]


def test_one_persons_actions_are_copied_and_lead_to_their_items(user, library):
    user.keys("Ctrl+T")
    page = user.window.browser.actions_page
    QTest.keyClicks(page.owner, "Sam")
    QTest.keyClick(page.order, Qt.Key_Down)
    user.press_button("Copy the list")
    assert QGuiApplication.clipboard().text().partition("## ")[2].splitlines() == [
        "Overdue",
        "",
        "- Send the cost sheet to finance  ",
        "  **Owner:** Sam Okafor · **Due:** Tuesday 3 March 2026 · **From:** Launch planning",
    ]
    user.click_row(page.list, "Send the cost")
    assert user.page.tab.list.current_key.id == "act-002"
    assert user.page.side.lines.current_key == "seg-008"


def test_search_is_entered_and_left_by_keys(user, library):
    search(user, "kiln")
    user.keys("Down", "Return")
    assert user.page.title.text() == "Pottery"
    search(user, "launch")
    user.keys("Esc")
    assert user.window.is_on_meeting and user.window.sidebar.search.text() == ""


def test_the_open_meeting_joins_a_collection_from_the_menu(user, library):
    user.window.listing.change(lambda library: library.collections.create("Studio"))
    user.click_row(user.window.sidebar.meetings, "Pottery")
    (moves,) = user.window.menuBar().actions()[2].menu().findChildren(QMenu)
    moves.aboutToShow.emit()
    next(move for move in moves.actions() if move.text() == "Studio").trigger()
    user.settle()
    assert [entry.collection for entry in user.window.listing.entries] == ["Studio", None]


def test_deleting_asks_first_and_leaves_nothing_to_find(user, library, tmp_path, monkeypatch):
    monkeypatch.setattr("send2trash.send2trash", lambda path: shutil.move(path, tmp_path / "bin"))
    user.click_row(user.window.sidebar.meetings, "Pottery")
    user.keys("Ctrl+L", "Del")
    assert library[1].is_whole
    user.confirm()
    assert (tmp_path / "bin" / "00-index.md").is_file() and not library[1].path.exists()
    assert not user.window.is_on_meeting
    assert search(user, "kiln").count == 0


def test_a_packet_from_elsewhere_opens_in_place_and_can_be_copied_in(user, tmp_path):
    user.open(write_packet(tmp_path / "elsewhere"))
    assert user.window.sidebar.meetings.count == 0
    user.press_button("Add a copy")
    assert user.window.sidebar.meetings.current_key.packet == user.window.meeting.path


def test_a_damaged_packet_says_what_is_wrong(user, library):
    (library[1].state / "findings.json").write_text("{", encoding="utf-8")
    user.click_row(user.window.sidebar.meetings, "Pottery")
    assert "findings.json is damaged" in user.toast


def test_settings_are_saved_and_start_the_next_run(user, tmp_path):
    user.keys("Ctrl+,")
    dialog = user.dialog()
    QTest.keyClick(dialog.profile, Qt.Key_Down)
    dialog.domain.setCurrentText("Meeting")
    user.type("Fernway", dialog.vocabulary)
    dialog.tabs.setCurrentIndex(1)
    user.type(str(tmp_path / "minutes"), dialog.library)
    user.confirm()
    assert (load_settings().profile, load_settings().vocabulary) == ("speed", "Fernway")
    user.drop(EXAMPLE_TRANSCRIPT)
    user.confirm()
    user.finish_jobs()
    assert user.window.meeting.path.parent == tmp_path / "minutes"
    assert user.meeting.record.domain == "meeting"


def test_models_are_removed_and_a_download_shows_its_terms_first(user, home):
    stock(home / "models", "base")
    user.keys("Ctrl+,")
    dialog = user.dialog()
    dialog.tabs.setCurrentWidget(dialog.models)
    user.click_row(dialog.models.list, "base")
    user.click(dialog.models.remove)
    user.confirm()
    assert not (home / "models" / "base").exists()
    user.click(dialog.models.get)
    assert user.dialog().windowTitle() == "Download Whisper base?"
