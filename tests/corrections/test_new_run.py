"""Corrections outlive a run that finds other items, cuts other lines and hears other voices."""

import random

import pytest
from msgspec.structs import replace

from core.corrections import edits
from core.corrections.desk import Desk
from core.findings import Citation, Findings, Item, Topic
from core.transcript import Segment, numbered
from tests.support.corrections import everything_sent, heard, item
from tests.support.meetings import cite, sample_meeting, write_packet


@pytest.fixture
def desk(tmp_path):
    return Desk(write_packet(tmp_path, heard(sample_meeting())))


def run_again(desk, meeting):
    desk.folder.write_original(meeting)
    assert desk.refresh() and desk.meeting == Desk(desk.folder).meeting
    assert desk.publish().review.passed
    return desk.meeting


def with_items(*items):
    meeting = heard(sample_meeting())
    return replace(meeting, findings=replace(meeting.findings, items=items))


def recut(size, *, timed=True):
    """The same words, `size` to a line, with "release" misheard and no item found."""
    meeting = heard(sample_meeting())
    words = [
        (replace(word, text=word.text.replace("release", "realise")), line.speaker)
        for line in meeting.transcript.segments
        for word in line.words
    ]
    lines = []
    for start in range(0, len(words), size):
        said = tuple(word for word, _ in words[start : start + size])
        name, text = numbered("seg", len(lines) + 1), "".join(w.text for w in said).strip()
        line = Segment(name, text, said[0].start_ms, said[-1].end_ms, words[start][1], words=said)
        lines.append(line if timed else Segment(name, text, speaker=line.speaker))
    findings = Findings((), (Topic("top-001", "Talk", tuple(line.id for line in lines)),), ())
    transcript = replace(meeting.transcript, segments=tuple(lines))
    return replace(meeting, transcript=transcript, findings=findings)


def spoken(meeting):
    return " ".join(line.text for line in meeting.transcript.segments)


def test_edits_follow_their_items_when_ids_shift(desk):
    desk.apply(edits.TickItem("act-001"))
    desk.apply(edits.AssignItem("act-002", "Lee"))
    desk.apply(edits.RejectItem("act-003"))
    meeting = run_again(
        desk,
        with_items(
            Item("act-001", "action", "Start the meeting", 0.8, cite(1)),
            Item("act-002", "action", "Priya drafts them", 0.8, cite(4)),
            Item("act-003", "action", "Send finance the cost sheet", 0.8, cite(9, "Will do.")),
            Item("act-004", "action", "Check old invoices", 0.8, cite(9)),
        ),
    )
    assert [(i.id, i.done, i.person) for i in meeting.findings.items] == [
        ("act-001", False, None),
        ("act-002", True, None),
        ("act-003", False, "Lee"),
    ]


def test_an_item_that_the_user_worked_on_is_made_again_and_a_rejected_one_is_not(desk):
    desk.apply(edits.RewordItem("act-001", "Publish the notes"))
    desk.apply(edits.TickItem("act-001"))
    desk.apply(edits.AcceptItem("ent-001"))
    desk.apply(edits.RejectItem("dec-001"))
    desk.apply(edits.AddItem("decision", ("seg-007",), "One designer only"))
    desk.apply(edits.AssignItem("dec-002", "Dana Ruiz"))
    action, blocker, decision = run_again(desk, recut(7)).findings.items
    assert (action.text, action.done, action.due) == ("Publish the notes", True, "by Friday")
    assert (blocker.kind, decision.text) == ("blocker", "One designer only")
    assert (decision.person, desk.unplaced) == ("Dana Ruiz", ())


def test_rejecting_one_item_spares_another_on_the_same_line(desk):
    desk.apply(edits.RejectItem("act-003"))
    other = Item("act-001", "action", "Send the sheet", 0.9, Citation("seg-009", "Will do."))
    assert run_again(desk, with_items(other)).findings.items == (other,)


def test_a_rejected_task_is_no_longer_a_blockers_remedy(desk):
    task = item(desk.meeting, "act-002")
    attributes = {"status": "active", "remedy": task.text, "due": task.due}
    blocker = replace(item(desk.meeting, "ent-001"), supporting=(cite(8),), attributes=attributes)
    assert item(run_again(desk, with_items(task, blocker)), "ent-001").attributes == attributes
    desk.apply(edits.RejectItem("act-002"))
    assert item(desk.meeting, "ent-001").attributes == {"status": "active"}


def test_an_added_item_is_not_doubled_when_a_run_finds_it_too(desk):
    desk.apply(edits.AddItem("action", ("seg-007",), "Price a second designer"))
    found = Item("act-001", "action", "Get the price of a second designer", 0.8, cite(7))
    (action,) = run_again(desk, with_items(found)).findings.items
    assert action.text == "Price a second designer"


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("size", [3, 7, 25])
def test_a_stretch_stays_off_the_record_however_it_is_cut(desk, size, timed):
    desk.apply(edits.TakeOffRecord(("seg-001", "seg-005", "seg-006")))
    desk.apply(edits.PutBackOnRecord(("seg-001",)))
    meeting = run_again(desk, recut(size, timed=timed))
    sent = everything_sent(desk)
    assert not [word for word in ("staging", "firewall", "zephyr", "campaign") if word in sent]
    assert "Good morning" in spoken(meeting) and "today" in spoken(meeting)


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("size", [3, 7, 25])
def test_an_edited_line_keeps_its_wording_however_it_is_cut(desk, size, timed):
    desk.apply(edits.EditLine("seg-004", "I will write the change log by Monday."))
    expected = spoken(desk.meeting).replace("release", "realise")
    assert spoken(run_again(desk, recut(size, timed=timed))) == expected


def voices(labels):
    meeting = heard(sample_meeting())
    lines = tuple(
        replace(line, speaker=labels[line.speaker.split()[0]], detection="voice")
        for line in meeting.transcript.segments
    )
    return replace(meeting, transcript=replace(meeting.transcript, segments=lines))


@pytest.fixture
def named(tmp_path):
    first = voices({"Dana": "Speaker 1", "Sam": "Speaker 2", "Priya": "Speaker 3"})
    desk = Desk(write_packet(tmp_path, first))
    desk.apply(edits.RenameSpeaker("Speaker 1", "Dana"))
    desk.apply(edits.RenameSpeaker("Speaker 2", "Sam"))
    return desk


def test_names_follow_voices_when_labels_are_dealt_out_afresh(named):
    meeting = run_again(
        named, voices({"Dana": "Speaker 2", "Sam": "Speaker 3", "Priya": "Speaker 1"})
    )
    assert meeting.transcript.speakers == ["Dana", "Sam", "Speaker 1"]


def test_a_correction_without_a_place_is_reported_and_waits(named):
    first = named.folder.original()
    meeting = run_again(
        named, voices({"Dana": "Speaker 1", "Sam": "Speaker 1", "Priya": "Speaker 2"})
    )
    assert meeting.transcript.speakers == ["Dana", "Speaker 2"]
    assert "Rename speaker 'Sam'" in named.publish().warnings[0]
    assert run_again(named, first).transcript.speakers == ["Dana", "Sam", "Speaker 3"]
    assert named.unplaced == ()


def test_a_topics_name_and_a_lines_speaker_follow_their_lines(desk):
    desk.apply(edits.RenameTopic("top-002", "Money"))
    desk.apply(edits.SetSpeaker(("seg-007",), "Lee"))
    meeting = recut(3)
    ids = meeting.findings.topics[0].segment_ids
    topics = tuple(
        Topic(numbered("top", n), "Talk", part)
        for n, part in enumerate((ids[:3], ids[3:16], ids[16:]), 1)
    )
    meeting = run_again(desk, replace(meeting, findings=Findings((), topics, ())))
    assert [topic.title for topic in meeting.findings.topics] == ["Talk", "Talk", "Money"]
    assert "afford" in " ".join(s.text for s in meeting.transcript.segments if s.speaker == "Lee")


def test_an_edit_made_while_a_run_finishes_lands_on_what_the_user_saw(desk):
    other = Item("act-001", "action", "Start the meeting", 0.8, cite(1))
    desk.folder.write_original(
        with_items(other, replace(item(desk.meeting, "act-001"), id="act-002"))
    )
    meeting = desk.apply(edits.TickItem("act-001"))
    assert [(i.id, i.done) for i in meeting.findings.items] == [
        ("act-001", False),
        ("act-002", True),
    ]


def any_edit(desk, chance):
    line = chance.choice(desk.lines)
    words = line.text.split()
    word, names = chance.choice(words), (line.id, chance.choice(desk.lines).id)
    choices = [
        edits.EditLine(line.id, " ".join(chance.choices([*words, "新", "*new*"], k=4))),
        edits.Replace(word, chance.choice(["", "x y", word * 2])),
        edits.TakeOffRecord(names),
        edits.PutBackOnRecord(names),
        edits.SetSpeaker(names, chance.choice([None, "Lee"])),
        edits.AddItem("question", names),
    ]
    if line.speaker:
        choices.append(edits.RenameSpeaker(line.speaker, chance.choice(["Lee", word])))
    for found in desk.meeting.findings.items[-2:]:
        choices += [edits.RejectItem(found.id), edits.AssignItem(found.id, line.speaker)]
    return chance.choice(choices)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_edits_and_runs_leaves_a_true_packet(desk, seed):
    chance = random.Random(seed)
    for run in (recut(chance.randint(2, 20)), recut(9, timed=False), desk.folder.original()):
        for _ in range(8):
            desk.apply(any_edit(desk, chance))
        assert desk.meeting == Desk(desk.folder).meeting
        for line in run_again(desk, run).transcript.segments:
            assert not line.words or "".join(w.text for w in line.words).strip() == line.text
