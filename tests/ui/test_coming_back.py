"""What the window remembers, and what it notices after the user has been away."""

import shutil

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication

from tests.support.meetings import write_packet


def come_back(user):
    QApplication.sendEvent(user.window, QEvent(QEvent.ActivationChange))
    user.settle()


def test_the_size_and_the_open_meeting_come_back(user, packet):
    user.window.resize(790, 610)
    left = user.window.size()
    user.restart()
    assert user.window.size() == left and left.height() == 610
    assert user.window.is_on_meeting and user.window.meeting.path == packet.path


def test_a_last_meeting_that_has_gone_is_passed_over_in_silence(user, packet):
    user.quit()
    shutil.rmtree(packet.path)
    user.start()
    assert user.window.welcome.isVisible() and user.toast == ""


def test_a_damaged_memory_is_a_first_start(user, home):
    first = user.window.size()
    user.window.resize(QSize(790, 610))
    user.quit()
    (home / "window.ini").write_bytes(b"geometry=zz,1\nmeeting=\x00\xff\n[")
    user.start()
    assert user.window.size() == first and user.window.welcome.isVisible()


def test_reopening_the_meeting_does_not_hide_a_fault_of_the_start(user, packet, home):
    (home / "settings.json").write_text("{", encoding="utf-8")
    user.restart()
    assert user.window.is_on_meeting and "settings.json is damaged" in user.toast


def test_minutes_are_saved_where_and_as_they_last_were(user, packet, tmp_path):
    (tmp_path / "sent").mkdir()
    user.keys("Ctrl+E")
    user.dialog().format.setCurrentText("Markdown")
    user.confirm()
    user.pick(tmp_path / "sent" / "first")
    user.keys("Ctrl+O")
    user.pick(packet.path / "00-index.md")
    user.restart()
    user.keys("Ctrl+E")
    user.confirm()
    offered = tmp_path / "sent" / "2026-03-02 Launch planning minutes.md"
    assert user.dialog().selectedFiles() == [offered.as_posix()]


def test_a_meeting_deleted_meanwhile_is_closed(user, packet):
    shutil.rmtree(packet.path)
    come_back(user)
    assert not user.window.is_on_meeting and "moved or deleted" in user.toast


def test_the_warning_of_a_stale_page_stays_until_the_page_is_moved_away(user, home):
    user.open(packet := write_packet(home / "library"))
    page = packet.path / "05-decisions.md"
    page.write_text("Mine.", encoding="utf-8")
    user.type("New name", user.page.title)
    user.keys("Return")
    come_back(user)
    assert page.read_text(encoding="utf-8") == "Mine."
    assert "05-decisions.md was changed outside" in user.page.offers.shown[0]
    page.unlink()
    come_back(user)
    assert user.page.offers.shown == [] and "Launch on March 9" in page.read_text(encoding="utf-8")
