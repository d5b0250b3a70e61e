import datetime as dt
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from core.corrections import edits
from core.corrections.desk import Desk
from core.errors import InputError, OperationFailed
from core.library.types import Scope
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from tests.support.meetings import sample_meeting, write_packet


def found(library, query, *scope):
    return [(hit.meeting.title, hit.line.segment_id) for hit in library.search(query, *scope)]


def desk(library, name="launch"):
    return Desk(PacketFolder(library.folder / f"transcript-{name}"))


def kept_on_disk(library):
    files = [*library.index_file.parent.iterdir(), *library.folder.glob("*.json")]
    return b"".join(file.read_bytes() for file in files).lower()


def test_listing_is_newest_first_and_opens_no_transcript(library):
    for packet in library.folder.iterdir():
        (packet / "_state" / "transcript.json").unlink()
    shutil.copytree(library.folder / "transcript-world", library.folder / ".transcript-x.part")
    assert [entry.title for entry in library.meetings()] == ["World", "Launch planning"]


def test_search_gives_the_newest_meeting_first_in_speaking_order(library):
    assert found(library, "launching") == [
        ("World", "seg-006"),
        ("Launch planning", "seg-001"),
        ("Launch planning", "seg-002"),
    ]
    assert found(library, "finance COST") == [("Launch planning", "seg-008")]
    assert found(library, "firew") == [("Launch planning", "seg-005")]
    assert found(library, "Okafor") == []


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("金曜日", ["金曜日"]),
        ("完成", ["完成"]),
        ("пятницу", ["ПЯТНИЦУ"]),
        ("cafe", ["café"]),
        ("cafe\u0301", ["café"]),
        ("अनुवाद", ["अनुवाद"]),
        ("วันศุกร์", ["วันศุกร์"]),
        ("👍", ["👍"]),
        ('"NEAR OR (NOT', ["NEAR", "OR", "NOT"]),
        ("-costs: 5* \0", ["costs", "5"]),
    ],
)
def test_any_script_is_found_and_operators_are_text(library, query, marked):
    [hit] = library.search(query)
    assert [hit.line.text[start:end] for start, end in hit.line.matches] == marked


@pytest.mark.parametrize("query", ["", '"', "* ^ ()", "quokka OR budget", "speaker:Zoë", "曜金"])
def test_queries_that_match_nothing(library, query):
    assert library.search(query) == []


def test_corrections_follow(library):
    assert found(library, "Zephyr")
    mended = desk(library)
    mended.apply(edits.EditLine("seg-006", "Moving on to the Saffron campaign."))
    mended.apply(edits.RenameMeeting("Go live"))
    mended.apply(edits.SetDate(dt.date(2026, 5, 1)))
    assert [entry.title for entry in library.meetings()] == ["Go live", "World"]
    assert (found(library, "Zephyr"), found(library, "saffron")) == ([], [("Go live", "seg-006")])


def test_a_line_off_the_record_leaves_the_index_file(library):
    assert found(library, "quokka") and b"quokka" in kept_on_disk(library)
    desk(library, "world").apply(edits.TakeOffRecord(("seg-006",)))
    assert found(library, "quokka") == []
    assert b"uokka" not in kept_on_disk(library)


def test_open_actions_by_owner_and_date(library):
    def listed(**filters):
        return [(a.owner, a.due_on and a.due_on.day) for a in library.open_actions(**filters)]

    assert listed() == [("Priya Nair", 6), ("Sam Okafor", 3)]
    assert listed(uncertain=True)[-1] == (None, None)
    assert listed(owner="sam") == listed(due_by=dt.date(2026, 3, 3)) == [("Sam Okafor", 3)]
    desk(library).apply(edits.TickItem("act-001"))
    assert listed() == [("Sam Okafor", 3)]


def test_collections_scope_everything_and_have_a_vocabulary(library):
    library.collections.create("Acme", "Zephyr")
    library.collections.assign(Path("transcript-world"), "acme")
    library.collections.rename("Acme", "Acme Ltd")
    scope = Scope("Acme Ltd")
    assert [(e.title, e.collection) for e in library.meetings("Acme Ltd")] == [
        ("World", "Acme Ltd")
    ]
    assert found(library, "launch", scope) == [("World", "seg-006")]
    assert library.open_actions(scope) == []
    assert library.collections.vocabulary("Acme Ltd", "Okafor") == "Zephyr, Okafor"
    with pytest.raises(InputError, match="already"):
        library.collections.create(" acme  ltd")
    library.collections.remove("Acme Ltd")
    assert [entry.collection for entry in library.meetings()] == [None, None]


def test_deleting_goes_to_the_trash_and_leaves_nothing(library, tmp_path):
    library.collections.create("Acme")
    library.collections.assign(Path("transcript-world"), "Acme")
    library.refresh()
    library.delete(Path("transcript-world"))
    assert (tmp_path / "trash" / "00-index.md").is_file()
    assert [word for word in (b"uokka", b"world", b"niran") if word in kept_on_disk(library)] == []
    assert len(found(library, "launch")) == 2


def test_only_an_idle_meeting_of_the_library_is_deleted(library, tmp_path):
    outside = write_packet(tmp_path / "elsewhere").path
    for path in (outside, Path(".."), Path(), library.folder):
        with pytest.raises(InputError, match="is not a meeting in"):
            library.delete(path)
    busy = library.folder / "transcript-world"
    with lock_for(busy, "job"), ThreadPoolExecutor() as pool, pytest.raises(OperationFailed):
        pool.submit(library.delete, busy).result()
    assert busy.is_dir() and outside.is_dir()


@pytest.mark.parametrize("damage", ["garbage", "cut short", "table gone", "newer"])
def test_a_damaged_index_is_made_again(library, damage):
    library.refresh()
    data = library.index_file.read_bytes()
    if damage in ("garbage", "cut short"):
        library.index_file.write_bytes(b"junk" * 999 if damage == "garbage" else data[:9000])
    else:
        with closing(sqlite3.connect(library.index_file)) as database:
            database.execute("PRAGMA user_version = 9" if damage == "newer" else "DROP TABLE lines")
    assert found(library, "quokka") == [("World", "seg-006")]


def test_a_damaged_packet_is_named_and_the_rest_go_on(library):
    library.refresh()
    (library.folder / "transcript-world" / "_state" / "record.json").write_bytes(b"{")
    assert "is damaged" in library.meetings()[-1].problem
    assert len(library.refresh()) == 1
    assert {title for title, _ in found(library, "launch")} == {"Launch planning"}


def test_a_packet_from_elsewhere_is_copied_and_replaces_nothing(library, tmp_path):
    same = write_packet(tmp_path / "a").path
    other = write_packet(tmp_path / "b", sample_meeting(title="Theirs")).path
    assert found(library, "Zephyr", Scope(meeting=other)) == [("Theirs", "seg-006")]
    assert library.add(same).name == "transcript-launch"
    assert library.add(other).name == library.add(other).name == "transcript-launch-2"
    assert {title for title, _ in found(library, "Zephyr")} == {"Launch planning", "Theirs"}
    with pytest.raises(InputError, match="not a whole packet"):
        library.add(tmp_path)


def test_threads_share_a_cold_index(library):
    with ThreadPoolExecutor(4) as pool:
        assert {len(hits) for hits in pool.map(library.search, ["launch"] * 4)} == {3}


def test_a_sound_copy_is_added_beside_a_damaged_one(library, tmp_path):
    (library.folder / "transcript-launch" / "_state" / "findings.json").write_bytes(b"{")
    assert library.add(write_packet(tmp_path).path).name == "transcript-launch-2"
