import datetime as dt

from msgspec.structs import replace
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QCalendarWidget

from core.corrections import edits
from core.corrections.load import load_meeting
from core.transcript import NameSuggestion
from tests.support.meetings import meeting_of, sample_meeting, write_packet
from tests.support.window import rows_of, sections_of


def page_text(packet, name):
    return (packet.path / name).read_text(encoding="utf-8")


def test_the_minutes_show_every_kind_with_owner_date_and_quote(user, packet):
    minutes = user.page.tab.list
    assert list(sections_of(minutes)) == [
        "Summary", "Action items", "Decisions", "Open questions", "To review", "Blockers",
        "Answered questions", "Topics",
    ]  # fmt: skip
    row = next(row for row in rows_of(minutes) if row.text == "Write the release notes")
    assert [chip.text for chip in row.below][:2] == ["Priya Nair", "by Friday (Fri 6 Mar 2026)"]
    assert row.quote == "“I'll write the release notes by Friday.”"


def test_a_click_shows_the_line_beside_it(user, packet):
    for text, line in (("Send the cost", "seg-008"), ("The team will", "seg-002")):
        user.click_row(user.page.tab.list, text)
        assert user.page.side.lines.current_key == line


def test_an_item_leads_to_each_of_its_lines(user, packet):
    user.click_row(user.page.tab.list, "Send the cost")
    user.right_click(user.page.tab.list)
    user.choose(None, "01:20")
    assert user.page.side.lines.current_key == "seg-009"
    user.keys("Ctrl+3")
    assert user.page.tab.lines.current_key == "seg-009"


def test_space_presses_a_button_that_has_the_focus(user, packet):
    user.page.tab.review.setFocus()
    user.keys("Space")
    assert user.page.tab.list.current_key.id == "act-003"


def test_uncertain_items_are_reviewed_with_one_key_each(user, home):
    meeting = sample_meeting()
    options = replace(meeting.record.options, confidence_threshold=0.85)
    user.open(write_packet(home / "library", sample_meeting(options=options)))
    assert user.page.tab.review.text() == "3 to review"
    user.keys("R", "A", "X", "A")
    sections = sections_of(user.page.tab.list)
    assert "To review" not in sections
    assert sections["Rejected"] == ["Can we afford a second designer?"]
    assert "Look at the old invoices" in sections["Action items"]
    user.click_row(user.page.tab.list, "Can we afford")
    user.keys("A")
    assert "Rejected" not in sections_of(user.page.tab.list)


def test_an_item_is_reworded_reassigned_dated_and_ticked(user, packet):
    user.click_row(user.page.tab.list, "Write the release")
    user.keys("E")
    dialog = user.dialog()
    user.type("Draft the release notes")
    user.type("Dana Ruiz", dialog.person.lineEdit())
    user.type("2026-03-20", dialog.due)
    user.confirm()
    user.click_row(user.page.tab.list, "Draft the release", symbol=True)
    item = load_meeting(packet).findings.items[0]
    assert (item.text, item.person, item.due, item.done) == (
        "Draft the release notes", "Dana Ruiz", "2026-03-20", True,
    )  # fmt: skip
    assert "Friday 20 March 2026" in page_text(packet, "04-action-items.md")


def test_title_date_and_topic_are_changed_and_undone(user, packet):
    user.type("Go or no go", user.page.title)
    user.keys("Return")
    user.click(user.page.date)
    user.dialog().findChild(QCalendarWidget).setSelectedDate(QDate(2026, 3, 9))
    user.confirm()
    user.click_row(user.page.tab.list, "Zephyr budget")
    user.keys("F2")
    user.type("Money")
    user.keys("Return")
    assert user.window.windowTitle().startswith("Go or no go")
    assert user.meeting.due_on(user.meeting.findings.items[0]) == dt.date(2026, 3, 13)
    assert "## Money" in page_text(packet, "02-transcript.md")
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    assert (user.page.title.text(), user.meeting.record.date) == (
        "Go or no go",
        dt.date(2026, 3, 2),
    )
    assert "## Zephyr budget" in page_text(packet, "02-transcript.md")


def test_lines_are_edited_reassigned_and_made_into_an_item(user, packet):
    user.keys("Ctrl+3")
    lines = user.page.tab.lines
    user.click_row(lines, "Good morning")
    user.keys("E")
    user.type("Hello all.")
    user.keys("Return", "S")
    user.type("Lee")
    user.keys("Return")
    assert lines.row(0).spoken.endswith("Hello all.. Lee. Edited. 00:00")
    assert "Good morning" in lines.row(0).tooltip
    user.click_row(lines, "Moving on")
    user.click_row(lines, "Can we afford", Qt.ShiftModifier)
    user.keys("N")
    user.type("Price a second designer")
    user.confirm()
    item = next(i for i in user.meeting.findings.items if i.text == "Price a second designer")
    assert [citation.segment_id for citation in item.citations] == ["seg-006", "seg-007"]


def test_a_line_off_the_record_leaves_the_pages_and_can_come_back(user, packet):
    user.click_row(user.page.side.lines, "firewall")
    user.keys("O")
    assert "firewall" not in page_text(packet, "02-transcript.md")
    assert "Blockers" not in sections_of(user.page.tab.list)
    user.keys("O")
    assert "firewall" in page_text(packet, "02-transcript.md")


def test_find_steps_through_lines_and_replace_reaches_the_items(user, packet):
    user.keys("Ctrl+F")
    tab = user.page.tab
    user.type("release notes")
    assert (tab.found.text(), tab.lines.current_key) == ("1 of 2 lines", "seg-003")
    user.keys("Return")
    assert tab.lines.current_key == "seg-004"
    user.type("change log", tab.replacement)
    user.click(tab.replace)
    assert "Write the change log" in page_text(packet, "04-action-items.md")


def test_speakers_are_merged(user, packet):
    user.keys("Ctrl+3")
    user.click_row(user.page.side.speakers, "Sam Okafor")
    user.keys("F2")
    user.type("Dana Ruiz")
    assert user.dialog().confirm.text() == "Merge"
    user.confirm()
    assert [row.spoken for row in rows_of(user.page.side.speakers)] == [
        "Dana Ruiz. 80% · 1 min",
        "Priya Nair. 20% · 18 s",
    ]


def test_suggestions_wait_for_the_user(user, home):
    meeting = sample_meeting()
    suggested = (NameSuggestion("Sam Okafor", "Samuel", "seg-008"),)
    meeting = replace(
        meeting,
        transcript=replace(meeting.transcript, name_suggestions=suggested),
        findings=replace(meeting.findings, suggested_domain="software-engineering"),
    )
    user.open(write_packet(home / "library", meeting))
    assert user.page.offers.shown[0] == "Sam Okafor may be Samuel."
    assert "Samuel" not in user.meeting.transcript.speakers
    user.press_button("Rename")
    assert "Samuel" in user.meeting.transcript.speakers
    user.press_button("Try it…")
    user.confirm()
    user.finish_jobs()
    assert user.meeting.record.domain == "software-engineering"
    assert "Samuel" in user.meeting.transcript.speakers


def test_a_title_being_typed_when_the_window_closes_reaches_the_pages(user, packet):
    user.type("Last words", user.page.title)
    user.restart()
    assert "# Last words" in page_text(packet, "00-index.md")


def test_a_title_being_typed_stays_with_its_meeting_when_another_opens(user, packet, home):
    other = write_packet(home / "library", meeting_of([("Ida", "Hello.")], packet_id="other"))
    user.type("Last words", user.page.title)
    user.open(other)
    assert load_meeting(packet).record.title == "Last words"
    assert user.page.title.text() == load_meeting(other).record.title == "Launch planning"


def test_escape_keeps_the_title(user, packet):
    user.type("Oops", user.page.title)
    user.keys("Esc")
    assert user.page.title.text() == load_meeting(packet).record.title == "Launch planning"


def test_accepting_moves_on_to_the_next_item(user, packet):
    user.click_row(user.page.tab.list, "Write the release")
    user.keys("A", "A")
    assert [item.confirmed for item in user.meeting.findings.items[:2]] == [True, True]


def test_an_item_is_added_from_the_minutes_and_shown(user, packet):
    user.click_row(user.page.tab.list, "Write the release")
    user.keys("N")
    user.type("Proofread the notes")
    user.keys("Return")
    item = user.page.tab.list.current_key
    assert (item.text, item.citation.segment_id) == ("Proofread the notes", "seg-004")


def test_an_item_of_the_wrong_kind_is_made_another(user, packet):
    user.click_row(user.page.tab.list, "Write the release")
    user.keys("E")
    user.dialog().kind.setCurrentText("Decision")
    user.confirm()
    sections, item = sections_of(user.page.tab.list), user.page.tab.list.current_key
    assert item.text in sections["Decisions"] and item.text not in sections["Action items"]
    assert (item.kind, item.person, item.due) == ("decision", "Priya Nair", None)


def test_several_corrections_in_a_row_reach_the_pages_though_the_last_fails(user, packet):
    user.window.meeting.apply(edits.RenameMeeting("Go or no go"))
    user.window.meeting.apply(edits.RejectItem("act-999"))
    user.settle()
    assert "act-999" in user.toast and "# Go or no go" in page_text(packet, "00-index.md")


def test_lines_stamped_by_the_calendar_open_without_a_timeline(user, home):
    meeting, since_1970 = sample_meeting(), 1_772_000_000_000
    lines = tuple(
        replace(line, start_ms=line.start_ms + since_1970, end_ms=line.end_ms + since_1970)
        for line in meeting.transcript.segments
    )
    meeting = replace(meeting, transcript=replace(meeting.transcript, segments=lines))
    user.open(write_packet(home / "library", meeting))
    user.click_row(user.page.tab.list, "Send the cost")
    assert user.page.side.lines.current_key == "seg-008" and not user.page.player.isVisible()
