import pytest
from msgspec.structs import replace

from core.corrections import edits
from core.corrections.desk import Desk
from core.corrections.load import load_meeting
from core.errors import InputError
from core.exports.destination import read_tree
from core.exports.export import export
from core.exports.formats import Include
from core.notes.store import read_notes, write_notes
from core.review.review import review_packet
from core.storage.folder import PacketFolder
from core.transcript import NameSuggestion
from tests.support.corrections import heard
from tests.support.meetings import sample_meeting, write_packet


def send(folder, target, **include):
    return export(folder, "packet", target, None, Include(**include))


def test_a_sent_packet_opens_elsewhere_and_holds_nothing_private(tmp_path):
    meeting = heard(
        sample_meeting(
            recording="/home/hidden/call.mp4",
            models={"speech": r"C:\hidden\whisper"},
            remarks=("The model in /home/hidden/models was used.", "No speakers were told apart."),
        )
    )
    hint = (NameSuggestion("Priya Nair", "Pree", "seg-004"),)
    meeting = replace(meeting, transcript=replace(meeting.transcript, name_suggestions=hint))
    desk = Desk(write_packet(tmp_path, meeting))
    write_notes(desk.folder, "Dana seemed gloomy")
    (desk.folder.path / "mine.txt").write_text("gloomy", encoding="utf-8")
    desk.apply(edits.RenameSpeaker("Priya Nair", "Ines Costa"))
    desk.apply(edits.EditLine("seg-006", "Moving on to the budget for the spring campaign."))
    desk.apply(edits.RenameTopic("top-002", "Budget"))
    desk.apply(edits.TakeOffRecord(("seg-005",)))
    desk.apply(edits.RejectItem("act-003"))

    sent = send(desk.folder, tmp_path / "out")
    everything = b"".join(read_tree(sent).values()).decode()
    private = ("hidden", "gloomy", "Priya", "Zephyr", "firewall", "Look at the old", str(tmp_path))
    assert [word for word in private if word in everything] == []
    assert "No speakers were told apart." in everything
    assert review_packet(sent, 0.9).passed
    assert load_meeting(PacketFolder(sent)).findings == desk.meeting.findings
    theirs = Desk(PacketFolder(sent))
    assert theirs.undo_label is None
    theirs.apply(edits.RenameSpeaker("Ines Costa", "Inês Costa"))
    assert theirs.publish().warnings == ()


def test_notes_go_along_only_when_asked(tmp_path):
    folder = write_packet(tmp_path)
    write_notes(folder, "launch date")
    assert read_notes(PacketFolder(send(folder, tmp_path / "out", notes=True))) == "launch date"
    assert read_notes(PacketFolder(send(folder, tmp_path / "out"))) == ""


def test_only_our_own_unchanged_copy_is_replaced(tmp_path):
    folder = write_packet(tmp_path)
    first = send(folder, tmp_path / "out")
    assert send(folder, tmp_path / "out") == first
    (first / "01-summary.md").write_text("mine", encoding="utf-8")
    assert send(folder, tmp_path / "out").name == f"{first.name}-2"
    assert (first / "01-summary.md").read_text("utf-8") == "mine"
    assert len(list(first.parent.iterdir())) == 2
    assert send(folder, tmp_path) != folder.path
    with pytest.raises(InputError, match="inside the packet"):
        send(folder, folder.path / "copy")


def test_only_our_own_unchanged_file_is_replaced(tmp_path):
    desk, target = Desk(write_packet(tmp_path)), tmp_path / "minutes.md"
    export(desk.folder, "markdown", target, None)
    desk.apply(edits.RenameSpeaker("Priya Nair", "Ines Costa"))
    export(desk.folder, "markdown", target, None)
    assert "Ines Costa" in target.read_text("utf-8")
    target.write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match="already exists"):
        export(desk.folder, "markdown", target, None)
    assert target.read_text("utf-8") == "mine"
    with pytest.raises(InputError, match="not a file"):
        export(desk.folder, "markdown", tmp_path, None, overwrite=True)
