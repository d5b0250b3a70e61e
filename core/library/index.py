"""Keeps the index in step with the packets, by the size and time of their state files."""

import datetime as dt
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from core.control import Control
from core.corrections.load import load_meeting
from core.errors import InputError
from core.findings import ACTION, DECISION, QUESTION
from core.library.database import transaction
from core.library.terms import indexed
from core.library.types import Entry
from core.meeting import Meeting, Record
from core.storage.folder import ORIGINAL, PacketFolder, state_stamp

# A line's rowid is its meeting's block, then its place counted from the end. A block is the day
# and the meeting's id. So descending rowids give the newest meeting first, in speaking order, and
# a search can stop at its limit instead of sorting every match.
LINE_BITS = _ID_BITS = 20
_LAST = (1 << LINE_BITS) - 1
HEAD = "title, date, made_on"
# How people ask for each kind of finding.
_KIND_WORDS = {
    ACTION: "action item task todo next step assign owner own responsible",
    DECISION: "decision decide agree",
    QUESTION: "question ask",
}


def stamp_of(packet: str) -> str | None:
    """None for a folder that is no whole packet."""
    stamps = [state_stamp(packet, name) for name in (*ORIGINAL, "corrections")]
    return " ".join(stamps) if stamps[0] else None


def rowids(block: int) -> tuple[int, int]:
    return block << LINE_BITS, block << LINE_BITS | _LAST


def entries(database: sqlite3.Connection, folder: Path, stamps: Mapping[str, str]) -> list[Entry]:
    """A packet is opened only if it has changed, and its transcript only if it has corrections."""
    known = {row[0]: row for row in database.execute(f"SELECT name, stamp, {HEAD} FROM meetings")}
    found, changed = [], []
    for name, stamp in stamps.items():
        if name in known and known[name][1] == stamp:
            found.append(entry_of(folder / name, *known[name][2:]))
            continue
        packet = PacketFolder(folder / name)
        try:
            is_corrected = (packet.state / "corrections.json").exists()
            record = (
                load_meeting(packet).record if is_corrected else packet.require("record", Record)
            )
        except InputError as error:
            found.append(Entry(packet.path, name, None, None, problem=str(error)))
            continue
        found.append(entry_of(packet.path, *_head(record)))
        changed.append((name, stamp, record))
    if changed:
        with transaction(database):
            for name, stamp, record in changed:
                _store_head(database, name, stamp, record)
    return found


def entry_of(packet: Path, title: str, date: str | None, made_on: str) -> Entry:
    return Entry(packet, title, day_of(date), day_of(made_on))


def day_of(text: str | None) -> dt.date | None:
    return dt.date.fromisoformat(text) if text else None


def refresh(
    database: sqlite3.Connection, folder: Path, stamps: Mapping[str, str], control: Control
) -> list[str]:
    """Returns a sentence on each packet that could not be read, and is left out."""
    known = dict(database.execute("SELECT name, lines_stamp FROM meetings"))
    stale = [name for name, stamp in stamps.items() if known.get(name) != stamp]
    gone, problems = known.keys() - stamps.keys(), []
    for done, name in enumerate(stale):
        control.report("read", done / len(stale), "indexing meetings")
        try:
            meeting = load_meeting(PacketFolder(folder / name))
        except InputError as error:
            problems.append(str(error))
            gone |= {name} & known.keys()
            continue
        with transaction(database):
            _store(database, name, stamps[name], meeting)
    forget(database, gone)
    return problems


def forget(database: sqlite3.Connection, names: Collection[str]) -> None:
    """Removes these meetings, and every trace of any line that has gone."""
    for name in names:
        with transaction(database):
            removing = "SELECT id, block FROM meetings WHERE name = ?"
            for number, block in database.execute(removing, (name,)).fetchall():
                _clear(database, number, block)
                database.execute("DELETE FROM meetings WHERE id = ?", (number,))
                database.execute("INSERT OR IGNORE INTO chores VALUES ('scrub')")
    if database.execute("SELECT 1 FROM chores").fetchall():
        with transaction(database):
            # FTS5 only marks a deleted word. Merging is what drops it from the file.
            database.execute("INSERT INTO lines (lines) VALUES ('optimize')")
            database.execute("DELETE FROM chores")


def _head(record: Record) -> tuple[str, str | None, str]:
    made_on = record.generated_at.astimezone().date()
    return record.title, record.date.isoformat() if record.date else None, made_on.isoformat()


def _store_head(database: sqlite3.Connection, name: str, stamp: str, record: Record) -> None:
    database.execute("INSERT OR IGNORE INTO meetings (name) VALUES (?)", (name,))
    database.execute(
        f"UPDATE meetings SET (stamp, {HEAD}) = (?, ?, ?, ?) WHERE name = ?",
        (stamp, *_head(record), name),
    )


def _clear(database: sqlite3.Connection, number: int, block: int | None) -> set[str]:
    """Returns the ids of the lines that the meeting had."""
    database.execute("DELETE FROM actions WHERE meeting = ?", (number,))
    if block is None:
        return set()
    within = "FROM lines WHERE rowid BETWEEN ? AND ?"
    had = {row[0] for row in database.execute(f"SELECT segment_id {within}", rowids(block))}
    database.execute(f"DELETE {within}", rowids(block))
    return had


def _store(database: sqlite3.Connection, name: str, stamp: str, meeting: Meeting) -> None:
    _store_head(database, name, stamp, meeting.record)
    finding = "SELECT id, block FROM meetings WHERE name = ?"
    [(number, old_block)] = database.execute(finding, (name,))
    segments = meeting.transcript.segments
    if _clear(database, number, old_block) - {segment.id for segment in segments}:
        database.execute("INSERT OR IGNORE INTO chores VALUES ('scrub')")
    block = entry_of(Path(name), *_head(meeting.record)).day.toordinal() << _ID_BITS | number
    database.execute(
        "UPDATE meetings SET lines_stamp = ?, block = ? WHERE id = ?", (stamp, block, number)
    )
    findings, last = _findings_by_line(meeting), rowids(block)[1]
    rows = [
        (last - n, indexed(s.text), indexed(s.speaker or ""), findings[s.id], s.id, s.start_ms)
        for n, s in enumerate(segments)
    ]
    database.executemany(
        "INSERT INTO lines (rowid, text, speaker, findings, segment_id, start_ms) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        reversed(rows),  # FTS5 writes out its buffer whenever a rowid goes down
    )
    for item in meeting.items(ACTION):
        if not item.done:
            due_on = meeting.due_on(item)
            when = (item.due, due_on and due_on.isoformat())
            where = (item.citation.segment_id, meeting.is_sure(item))
            database.execute(
                "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (number, item.id, item.text, item.person, *when, *where),
            )


def _findings_by_line(meeting: Meeting) -> dict[str, str]:
    """Lets "What did we decide?" find a line that never uses the word."""
    findings: dict[str, str] = defaultdict(str)
    for item in filter(meeting.is_sure, meeting.findings.items):
        kind = _KIND_WORDS.get(item.kind, item.kind)
        if item.kind == QUESTION and not item.answer:
            kind += " open unanswered"
        due = "due deadline" if item.due else ""
        findings[item.citation.segment_id] += indexed(
            f"{kind} {due} {item.person or ''} {item.text} "
        )
    return findings
