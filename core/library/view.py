"""Questions to an index that is up to date, within one scope."""

import datetime as dt
import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from core.library import terms
from core.library.index import HEAD, LINE_BITS, day_of, entry_of, rowids
from core.library.types import Entry, Hit, Line, OpenAction, Passage

_AROUND = 2  # lines within which a question's words count as said together
_BEFORE, _AFTER = 1, 4  # lines of a passage around its best one: answers come after
_SETTLED = 1.5  # a decision outranks the talk that led to it, which may have been overruled
_NEIGHBOUR = 0.75  # what a word counts for when it is only nearby
_ENOUGH = 0.45  # of a question's weight; a passage with less is about something else
_MOST_LINES = 20_000  # for one word; beyond that, the newest are enough


class View:
    def __init__(
        self, database: sqlite3.Connection, folder: Path, collections: Mapping[str, str | None]
    ) -> None:
        """`collections` has each packet in scope by name, with its collection."""
        self._database, self._folder, self._collections = database, folder, collections
        rows = database.execute(f"SELECT block, id, name, {HEAD} FROM meetings WHERE block")
        self._meetings = {row[0]: row[1:] for row in rows if row[2] in collections}

    def search(self, query: str, limit: int) -> list[Hit]:
        if not (match := terms.all_words(query)):
            return []
        columns = "rowid, segment_id, start_ms, speaker, highlight(lines, 0, char(2), char(3))"
        return [
            Hit(self._entry(row[0] >> LINE_BITS), _line(*row[1:]))
            for row in self._matching(columns, match, limit)
        ]

    def passages(self, words: Mapping[str, float], limit: int) -> list[Passage]:
        """Runs of lines that hold most of `words`, rare ones counting more.

        Each word comes with the share of its weight that it keeps if nobody ever said it.
        """
        found = {
            word: [row[0] for row in self._matching("rowid", terms.phrase(word), _MOST_LINES)]
            for word in words
        }
        size = max(200 * len(self._meetings), 2 * max(map(len, found.values()), default=0))
        scores: dict[int, float] = defaultdict(float)
        total = 0.0
        for word, lines in found.items():
            weight = math.log(1 + size / max(len(lines), 1)) * (1 if lines else words[word])
            total += weight
            said = set(lines)
            for rowid in {line + step for line in lines for step in range(-_AROUND, _AROUND + 1)}:
                scores[rowid] += weight if rowid in said else weight * _NEIGHBOUR
        close = [n for n in set().union(*found.values()) if scores[n] >= _ENOUGH * total]
        decisions = {row[0] for row in self._matching("rowid", "findings : decision", _MOST_LINES)}
        for rowid in decisions.intersection(close):
            scores[rowid] *= _SETTLED
        passages: list[Passage] = []
        shown: set[int] = set()
        # Among equals, the newest meeting and the last word in it.
        for rowid in sorted(close, key=lambda n: (-scores[n], -(n >> LINE_BITS), n)):
            if rowid not in shown and len(passages) < limit:
                passages.append(self._passage(rowid, shown))
                shown.update(range(rowid - _AFTER, rowid + _BEFORE + 1))
        return passages

    def open_actions(self) -> list[OpenAction]:
        """By owner, the unowned last, then by the day that they are due."""
        meetings = {row[0]: self._entry(block) for block, row in self._meetings.items()}
        rows = self._database.execute("SELECT * FROM actions ORDER BY rowid")
        actions = [
            OpenAction(meetings[number], item, text, owner, due, day_of(due_on), line, bool(sure))
            for number, item, text, owner, due, due_on, line, sure in rows
            if number in meetings
        ]
        return sorted(
            actions,
            key=lambda action: (
                not action.owner,
                (action.owner or "").casefold(),
                action.due_on or dt.date.max,
                action.meeting.day,
            ),
        )

    def _matching(self, columns: str, match: str, limit: int) -> sqlite3.Cursor:
        blocks = list(self._meetings) or [0]
        return self._database.execute(
            f"SELECT {columns} FROM lines WHERE lines MATCH ? AND rowid BETWEEN ? AND ? "
            f"AND rowid >> {LINE_BITS} IN (SELECT value FROM json_each(?)) "
            "ORDER BY rowid DESC LIMIT ?",
            (match, rowids(min(blocks))[0], rowids(max(blocks))[1], json.dumps(blocks), limit),
        )

    def _passage(self, middle: int, shown: set[int]) -> Passage:
        rows = self._database.execute(
            "SELECT rowid, segment_id, start_ms, speaker, text FROM lines "
            "WHERE rowid BETWEEN ? AND ? ORDER BY rowid DESC",
            (middle - _AFTER, middle + _BEFORE),
        )
        fresh = [row for row in rows if row[0] not in shown]
        return Passage(self._entry(middle >> LINE_BITS), tuple(_line(*row[1:]) for row in fresh))

    def _entry(self, block: int) -> Entry:
        _, name, *head = self._meetings[block]
        return replace(entry_of(self._folder / name, *head), collection=self._collections[name])


def _line(segment_id: str, start_ms: int | None, speaker: str, text: str) -> Line:
    return Line(segment_id, start_ms, terms.shown(speaker)[0] or None, *terms.shown(text))
