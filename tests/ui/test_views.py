import shutil
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from app.examples import EXAMPLE_RECORDING
from core.findings import Citation, Item
from core.transcript import Notice
from tests.support.meetings import meeting_of, sample_meeting, write_packet
from tests.support.window import rows_of, sections_of
from ui.style import theme

MARKUP = '<b>bold</b> <img src="logo.png"> ![x](logo.png) [y](file:notes.txt) =SUM(A1) R&D'


def click_link(user, words):
    browser = user.page.tab.browser
    cursor = browser.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    browser.setTextCursor(cursor)
    QTest.mouseClick(browser.viewport(), Qt.LeftButton, pos=browser.cursorRect(cursor).center())
    user.settle()


def click_node(user, words, *, knob=False):
    view = user.page.tab.map
    shape = next(s for s in view.shapes.values() if words in s.placed.node.label)
    spot = shape.mapToScene(shape.knob.center()) if knob else shape.pos()
    view.centerOn(spot)
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=view.mapFromScene(spot))
    user.settle()


def test_packet_links_lead_to_pages_and_lines(user, packet):
    user.keys("Ctrl+2")
    click_link(user, "Decisions: what")
    assert user.page.tab.page == "05-decisions.md"
    assert not user.page.side.isVisible()
    click_link(user, "[00:10]")
    assert user.page.side.isVisible() and user.page.side.lines.current_key == "seg-002"
    user.press_button("Back")
    assert "Quick Stats" in user.page.tab.browser.toPlainText()


def test_a_long_page_arrives_whole(user, home):
    lines = [("Ana", f"This is line number {n} of a long talk.") for n in range(300)]
    user.open(write_packet(home / "library", meeting_of(lines)))
    user.keys("Ctrl+2")
    click_link(user, "Transcript: every")
    browser = user.page.tab.browser
    user.until(lambda: "Back to Index" in browser.toPlainText())
    said = [line.partition("Ana: ")[2] for line in browser.toPlainText().splitlines()]
    assert [text.strip("\u200b") for text in said if text] == [text for _, text in lines]


def test_spoken_markup_stays_text(user, home):
    item = Item("act-001", "action", MARKUP, 0.9, Citation("seg-001", MARKUP), person="<i>Al</i>")
    user.open(write_packet(home / "library", meeting_of([("<i>Al</i>", MARKUP)], [item])))
    user.click_row(user.page.tab.list, MARKUP)
    user.keys("E")
    labels = user.dialog().findChildren(QLabel)
    assert [each.textFormat() for each in labels if MARKUP in each.text()] == [Qt.PlainText]
    user.keys("Esc", "Ctrl+2")
    click_link(user, "Transcript: every")
    assert MARKUP in user.page.tab.browser.toPlainText()
    user.keys("Ctrl+4")
    tips = [shape.toolTip() for shape in user.page.tab.map.shapes.values()]
    assert any("&lt;img" in tip for tip in tips) and not any("<img" in tip for tip in tips)


def test_a_page_edited_by_hand_loads_nothing_and_leads_nowhere_outside(user, packet):
    (packet.path.parent / "other.md").write_text("Outside", encoding="utf-8")
    page = '<img src="a.png"> ![b](b.png)\n\n[upwards](../other.md)'
    (packet.path / "00-index.md").write_text(page, encoding="utf-8")
    user.keys("Ctrl+2")
    assert "<img" not in user.page.tab.browser.toHtml()
    click_link(user, "upwards")
    assert "leads out of the packet" in user.page.tab.browser.toPlainText()


def test_the_mindmap_folds_zooms_and_leads_to_lines(user, packet):
    user.keys("Ctrl+4")
    view = user.page.tab.map
    boxes = [shape.box.translated(shape.pos()) for shape in view.shapes.values()]
    assert not any(a.intersects(b) for n, a in enumerate(boxes) for b in boxes[:n])
    click_node(user, "Launch date", knob=True)
    assert len(view.shapes) == len(boxes) - 4
    click_node(user, "cost sheet")
    assert user.page.side.lines.current_key == "seg-008"
    zoom = view.transform().m11()
    user.keys("+", "Up", "Return")
    assert view.transform().m11() > zoom
    assert user.page.side.lines.current_key == "seg-007"


def test_quality_leads_to_each_finding(user, home):
    meeting = sample_meeting()
    notices = (Notice("doubt", "Hard to hear", start_ms=41_000),)
    meeting = replace(meeting, transcript=replace(meeting.transcript, notices=notices))
    packet = write_packet(home / "library", meeting)
    page = packet.path / "05-decisions.md"
    page.write_text(page.read_text("utf-8").replace("we decided", "we refused"), "utf-8")
    user.open(packet)
    user.click(user.page.verdict)
    report = user.page.tab.list
    assert "failed" in rows_of(report)[0].text
    assert sections_of(report)["Who spoke how much"] == ["Dana Ruiz", "Sam Okafor", "Priya Nair"]
    user.click_row(report, "Hard to hear")
    assert user.page.side.lines.current_key == "seg-005"
    user.click_row(report, "05-decisions.md:")
    assert "we refused" in user.page.tab.browser.toPlainText()


def test_a_click_plays_from_the_line_and_the_transcript_follows(user, home):
    pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError)
    user.open(write_packet(home / "library", sample_meeting(recording=str(EXAMPLE_RECORDING))))
    player = user.page.player
    user.click_row(user.page.tab.list, "The team will launch")
    user.until(lambda: player.timeline.value() > 10_000)
    assert user.page.side.lines.lit == 1
    user.keys("Space")
    assert not player.playback.is_playing
    user.keys("Alt+Right")
    assert user.page.side.lines.lit == 2


def test_all_else_works_without_qt_multimedia(user, home, monkeypatch):
    monkeypatch.delitem(sys.modules, "ui.meeting.playback", raising=False)
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    user.open(write_packet(home / "library", sample_meeting(recording=str(EXAMPLE_RECORDING))))
    user.click_row(user.page.tab.list, "Send the cost")
    assert "cannot be played" in user.toast
    assert user.page.side.lines.current_key == "seg-008"


def test_a_recording_that_has_moved_is_found_again(user, home, tmp_path):
    user.open(write_packet(home / "library", sample_meeting(recording=str(tmp_path / "was.ogg"))))
    moved = shutil.copy(EXAMPLE_RECORDING, tmp_path / "now.ogg")
    user.click(user.page.player.locate)
    user.pick(moved)
    assert user.window.meeting.sheet.recording == moved
    assert user.page.player.play.isVisible()


def test_the_timeline_finds_a_line_without_a_recording(user, packet):
    timeline = user.page.player.timeline
    QTest.mouseClick(timeline, Qt.LeftButton, pos=QPoint(round(timeline.width() * 0.55), 20))
    assert user.page.side.lines.lit == 5


def test_the_look_follows_the_system(user, packet, qapp):
    def brightness():
        return user.page.grab().toImage().pixelColor(4, 4).lightness()

    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    dark = brightness()
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert dark < 50 < 240 < brightness()
    assert theme.colours() is theme.LIGHT
