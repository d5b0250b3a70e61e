import datetime as dt
import subprocess
import sys

import pytest
from msgspec.structs import replace

from core.corrections import edits
from core.corrections.desk import Desk
from core.corrections.load import load_meeting
from core.errors import InputError, UsageError
from core.findings import Sentence
from core.transcript import NameSuggestion, Notice
from tests.support.cli import minutebook
from tests.support.corrections import everything_sent, heard, item
from tests.support.meetings import LINES, cite, sample_meeting, write_packet

ONE_OF_EACH = (
    edits.RenameSpeaker("Sam Okafor", "Samuel Okafor"),
    edits.SetSpeaker(("seg-010",), "Priya Nair"),
    edits.EditLine("seg-002", "The tests are green, so we decided to launch on March 19."),
    edits.Replace("zephyr", "Atlas"),
    edits.AcceptItem("act-003"),
    edits.RejectItem("que-001"),
    edits.RewordItem("act-001", "Draft the notes"),
    edits.AssignItem("act-002", "Lee"),
    edits.SetDue("act-003", "2026-04-01"),
    edits.TickItem("act-001"),
    edits.AddItem("decision", ("seg-006", "seg-007"), "One designer only"),
    edits.RenameTopic("top-001", "Go-live"),
    edits.RenameMeeting("Atlas launch"),
    edits.SetDate(dt.date(2026, 3, 9)),
    edits.TakeOffRecord(("seg-005", "seg-010")),
    edits.PutBackOnRecord(("seg-010",)),
)


@pytest.fixture
def desk(tmp_path):
    return Desk(write_packet(tmp_path, heard(sample_meeting())))


def test_every_edit_is_kept_and_can_be_undone_and_redone_after_a_restart(desk):
    states = [desk.meeting, *map(desk.apply, ONE_OF_EACH)]
    assert load_meeting(desk.folder) == states[-1]
    published = desk.publish()
    assert (published.review.issues, published.warnings) == ((), ())
    for edit, before, after in reversed(list(zip(ONE_OF_EACH, states, states[1:], strict=False))):
        restarted = Desk(desk.folder)
        assert before != after and restarted.undo_label == edit.label
        assert restarted.undo() == before
    assert desk.undo() == desk.folder.original() and desk.undo_label is None
    assert [Desk(desk.folder).redo() for _ in ONE_OF_EACH] == states[1:]


def test_a_new_edit_ends_redo_and_an_idle_one_leaves_no_step(desk):
    desk.apply(edits.RenameMeeting("One"))
    desk.undo()
    desk.apply(edits.Replace("never said", "x"))
    assert (desk.undo_label, desk.redo_label) == (None, "Rename meeting")
    desk.apply(edits.TickItem("act-001"))
    assert desk.redo_label is None


@pytest.mark.parametrize(
    "edit",
    [
        edits.RenameSpeaker("Nobody", "Ann"),
        edits.RenameSpeaker("Dana Ruiz", " "),
        edits.EditLine("seg-001", ""),
        edits.EditLine("seg-099", "Hi"),
        edits.Replace("", "x"),
        edits.TakeOffRecord(()),
        edits.AcceptItem("act-099"),
    ],
)
def test_a_senseless_edit_is_refused_and_changes_nothing(desk, edit):
    with pytest.raises(UsageError):
        desk.apply(edit)
    assert desk.meeting == load_meeting(desk.folder) == desk.folder.original()


def test_quotes_words_and_items_follow_an_edited_line(desk):
    text = "Well, the tests are green, so we decided not to launch on March 19."
    meeting = desk.apply(edits.EditLine("seg-002", text))
    decision, line = item(meeting, "dec-001"), meeting.transcript.segments[1]
    assert decision.citation.quote == "we decided not to launch on March 19."
    assert decision.text == "Launch on March 19"
    assert meeting.findings.topics[0].summary.text == "The team will launch on March 19."
    assert "".join(word.text for word in line.words).strip() == text
    assert line.words[-1].end_ms == desk.folder.original().transcript.segments[1].words[-1].end_ms
    assert (desk.original_text("seg-002"), desk.original_text("seg-001")) == (LINES[1][1], None)


def test_a_due_date_follows_its_line_and_the_meetings_date(desk):
    meeting = desk.apply(edits.EditLine("seg-004", "I'll write the release notes by Thursday."))
    assert meeting.due_on(item(meeting, "act-001")) == dt.date(2026, 3, 5)
    meeting = desk.apply(edits.SetDate(dt.date(2026, 3, 9)))
    assert meeting.due_on(item(meeting, "act-001")) == dt.date(2026, 3, 12)
    meeting = desk.apply(edits.EditLine("seg-004", "I'll write the release notes."))
    assert item(meeting, "act-001").due is None


def test_a_promise_goes_with_its_line_to_another_speaker(desk):
    meeting = desk.apply(edits.SetSpeaker(("seg-004", "seg-008"), "Lee"))
    assert [item(meeting, name).person for name in ("act-001", "act-002")] == ["Lee", "Sam Okafor"]


def test_the_summary_follows_the_items_and_topics(desk):
    def summary_after(edit):
        return " ".join(sentence.text for sentence in desk.apply(edit).findings.summary)

    assert "finance (Lee, tomorrow)" in summary_after(edits.AssignItem("act-002", "Lee"))
    assert "finance" not in summary_after(edits.RejectItem("act-002"))
    assert [rejected.id for rejected in desk.rejected] == ["act-002"]
    assert "finance" in summary_after(edits.AcceptItem("act-002"))
    assert "Go-live" in summary_after(edits.RenameTopic("top-001", "Go-live"))


@pytest.mark.parametrize(
    ("edit", "gone"),
    [
        (edits.Replace("zephyr", r"\1 [x]"), "zephyr"),
        (edits.Replace("Sam", "P01", whole_words=True), "sam "),
        (edits.Replace("release notes", ""), "release notes"),
        (edits.RenameSpeaker("Sam Okafor", "Dana Ruiz"), "okafor"),
        (edits.EditLine("seg-005", "The staging server is still blocked."), "firewall"),
        (edits.TakeOffRecord(("seg-005",)), "firewall"),
        (edits.TakeOffRecord(("seg-006",)), "zephyr"),
        (edits.TakeOffRecord(("seg-002",)), "march 9"),
        (edits.TakeOffRecord(tuple(f"seg-{n:03d}" for n in range(1, 11))), "dana"),
    ],
)
def test_what_was_taken_out_is_in_no_file_that_is_sent(desk, edit, gone):
    assert gone in everything_sent(desk)
    desk.apply(edit)
    assert gone not in everything_sent(desk)
    desk.undo()
    assert gone in everything_sent(desk)


def test_context_that_is_off_the_record_leaves_but_its_item_stays(tmp_path):
    meeting = sample_meeting()
    action = replace(item(meeting, "act-002"), context=(cite(6), cite(7)))
    findings = replace(meeting.findings, items=(action,))
    desk = Desk(write_packet(tmp_path, replace(meeting, findings=findings)))
    assert "**context:** “moving on to the budget" in everything_sent(desk)
    (action,) = desk.apply(edits.TakeOffRecord(("seg-006",))).findings.items
    assert action.context == (cite(7),)
    assert "zephyr" not in everything_sent(desk)
    (action,) = desk.apply(edits.RewordItem(action.id, "Send the designer's costs")).findings.items
    assert not action.context


def test_text_that_borrowed_from_a_line_off_the_record_leaves_too(tmp_path):
    meeting = sample_meeting()
    borrowed = replace(
        item(meeting, "act-002"),
        text="Send the Zephyr cost sheet",
        rationale="Zephyr needs it",
        attributes={"project": "Zephyr", "to": "finance"},
    )
    sentence = Sentence("Zephyr came up.", (cite(10),))
    findings = replace(meeting.findings, items=(borrowed,), summary=(sentence,))
    transcript = replace(
        meeting.transcript,
        notices=(Notice("loop", "'Zephyr' repeats.", start_ms=52_000), Notice("x", "'Zephyr'?")),
        name_suggestions=(NameSuggestion("Sam Okafor", "Zephyr", "seg-006"),),
    )
    desk = Desk(write_packet(tmp_path, replace(meeting, findings=findings, transcript=transcript)))
    (action,) = desk.apply(edits.TakeOffRecord(("seg-006",))).findings.items
    assert "zephyr" not in everything_sent(desk)
    assert (action.text, action.person) == (LINES[7][1], "Sam Okafor")
    assert action.attributes == {"to": "finance"}
    assert desk.off_record == {"seg-006"} and len(desk.lines) == 10


def test_damaged_corrections_stop_a_publish_that_would_leak(desk):
    desk.apply(edits.TakeOffRecord(("seg-005",)))
    desk.publish()
    (desk.folder.state / "corrections.json").write_text("{", encoding="utf-8")
    with pytest.raises(InputError, match="off the record"):
        desk.publish()
    assert "firewall" not in (desk.folder.path / "02-transcript.md").read_text(encoding="utf-8")


def test_two_processes_lose_none_of_each_others_edits(desk):
    script = (
        "import sys, pathlib; from core.corrections.desk import Desk, PacketFolder\n"
        "from core.corrections.edits import AddItem\n"
        "desk = Desk(PacketFolder(pathlib.Path(sys.argv[1])))\n"
        "for n in range(10): desk.apply(AddItem('decision', ('seg-001',), f'{sys.argv[2]}{n}'))\n"
        "desk.publish()"
    )
    command = [sys.executable, "-c", script, str(desk.folder.path)]
    others = [subprocess.Popen([*command, name]) for name in "ab"]
    assert [other.wait() for other in others] == [0, 0]
    assert len(desk.apply(edits.TickItem("act-001")).items("decision")) == 21


def test_the_command_renames_merges_and_names_the_choices(desk):
    def rename(old, new):
        ran = minutebook("rename-speaker", desk.folder.path, old, new, "--json")
        return ran.code, ran.envelope

    code, reply = rename("Dana Ruis", "Dee")
    assert code == 2 and "Dana Ruiz" in reply["error"]["message"]
    code, reply = rename("Dana Ruiz", "Sam Okafor")
    assert (code, reply["data"]["merged"]) == (0, True)
    assert "Dana" not in (desk.folder.path / "03-speakers.md").read_text(encoding="utf-8")
    assert desk.refresh() and desk.undo_label == "Rename speaker"
