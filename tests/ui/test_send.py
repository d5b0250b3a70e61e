import pytest
from PySide6.QtGui import QGuiApplication

from core.findings import Citation, Item
from core.notes.store import read_notes
from tests.support.meetings import meeting_of, write_packet


def test_minutes_are_previewed_without_uncertain_items_or_notes_unless_asked(
    user, packet, tmp_path
):
    user.keys("Ctrl+6")
    user.type("ask about the zebra")
    user.keys("Ctrl+E")
    preview = user.dialog()
    assert "Write the release notes" in preview.paper.toPlainText()
    for words, box in (("old invoices", preview.uncertain), ("zebra", preview.notes)):
        assert words not in preview.paper.toPlainText()
        user.click(box)
        assert words in preview.paper.toPlainText()
    user.click(preview.notes)
    preview.format.setCurrentText("Markdown")
    user.confirm()
    assert user.dialog().selectedFiles()[0].endswith("2026-03-02 Launch planning minutes.md")
    user.pick(tmp_path / "sent")
    sent = (tmp_path / "sent.md").read_text(encoding="utf-8")
    assert "old invoices" in sent and "zebra" not in sent
    assert user.toast == "Saved sent.md."


def test_long_minutes_are_previewed_whole_and_saved(user, home, tmp_path):
    lines = [("Ana", f"I will do task {n}.") for n in range(1, 61)]
    items = [
        Item(f"act-{n:03d}", "action", f"Task number {n}.", 0.9, Citation(f"seg-{n:03d}", "I will"))
        for n in range(1, 61)
    ]
    user.open(write_packet(home / "library", meeting_of(lines, items)))
    user.keys("Ctrl+E")
    paper = user.dialog().paper
    user.until(lambda: not paper.is_loading)
    assert all(item.text in paper.toPlainText() for item in items)
    user.click(user.dialog().transcript)
    user.confirm()
    user.pick(tmp_path / "long")  # any warning from Qt's layout fails the test
    assert (tmp_path / "long.pdf").read_bytes().startswith(b"%PDF")


def test_copying_gives_markdown_and_on_request_rich_text(user, packet):
    for command, is_rich in (("Copy as rich text", True), ("Copy as Markdown", False)):
        user.choose(user.page.send_menu, command)
        copied = QGuiApplication.clipboard().mimeData()
        assert copied.text().startswith("# Launch planning")
        assert ("Write the release notes" in copied.html()) == is_rich


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [("Excel", "a.xlsx", b"PK"), ("WebVTT", "a.vtt", b"WEBVTT"), ("PNG", "a.png", b"\x89PNG")],
)
def test_the_send_menu_saves_a_file(user, packet, tmp_path, command, name, start):
    user.choose(user.page.send_menu, command)
    user.pick(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_recipe_is_one_click(user, packet, tmp_path):
    user.choose(user.page.send_menu, "Follow-up email")
    assert "Send the cost sheet to finance" in user.dialog().paper.toPlainText()
    user.confirm()
    user.pick(tmp_path / "email")
    assert (tmp_path / "email.pdf").read_bytes().startswith(b"%PDF")


def test_notes_steer_the_summary_and_stay_with_their_own_meeting(user, packet, home):
    user.keys("Ctrl+6")
    user.type("firewall ticket")
    user.keys("Return")
    user.type_on("office party")
    summary = user.page.tab.summary
    user.until(lambda: "office party" in summary.toPlainText())
    discussed, _, left_open = summary.toPlainText().partition("Open Questions & Blockers")
    assert "firewall ticket" in discussed and "office party" in left_open
    other = write_packet(home / "library", meeting_of([("Ida", "Hello.")], packet_id="other"))
    user.open(other)
    assert user.page.tab.notes.toPlainText() == ""
    user.type("kiln")
    user.restart()
    assert (read_notes(packet), read_notes(other)) == ("firewall ticket\noffice party", "kiln")
