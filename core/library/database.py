"""The index's SQLite file. It holds nothing that the packets do not, so damage is only a delay."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from core.errors import OperationFailed, writing
from core.storage.files import make_folder

T = TypeVar("T")
VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS meetings (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, stamp TEXT, title TEXT, date TEXT,
    made_on TEXT, lines_stamp TEXT, block INTEGER
);
CREATE TABLE IF NOT EXISTS actions (
    meeting INTEGER, item_id TEXT, text TEXT, owner TEXT, due TEXT, due_on TEXT, segment_id TEXT,
    is_sure INTEGER
);
CREATE INDEX IF NOT EXISTS actions_of_meeting ON actions (meeting);
CREATE TABLE IF NOT EXISTS chores (name TEXT PRIMARY KEY);
CREATE VIRTUAL TABLE IF NOT EXISTS lines USING fts5 (
    text, speaker, findings, segment_id UNINDEXED, start_ms UNINDEXED, prefix = 3, columnsize = 0,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co So Mc Mn'"
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _OtherVersion(sqlite3.DatabaseError):
    pass


def using(file: Path | None, work: Callable[[sqlite3.Connection], T]) -> T:
    """Runs `work` on its own connection, so any thread may call. With no file, it is in memory."""
    try:
        try:
            return _run(file, work)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if not file or code & 0xFF not in _DAMAGE:
                raise
            with writing(file.parent):
                file.unlink(missing_ok=True)
            return _run(file, work)
    except sqlite3.DatabaseError as error:
        raise OperationFailed(
            f"The search index cannot be used ({error}). Check that its disk has space, "
            f"or delete {file}; it will be made again."
        ) from error


def _run(file: Path | None, work: Callable[[sqlite3.Connection], T]) -> T:
    if file:
        make_folder(file.parent)
        with writing(file.parent):
            if not file.exists():
                file.touch(0o600)
    with closing(sqlite3.connect(file or ":memory:", timeout=60, isolation_level=None)) as database:
        # Deleted words are overwritten, and none spill into the system's temporary folder.
        for setting in ("secure_delete = ON", "temp_store = MEMORY", "synchronous = OFF"):
            database.execute(f"PRAGMA {setting}")
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version == 0:
            database.executescript(_SCHEMA)
        elif version != VERSION:
            raise _OtherVersion
        return work(database)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield
