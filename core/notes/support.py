"""Finds where the meeting bears out each note. A point is a finding or a quote, never a guess."""

import re
from collections import defaultdict
from math import log

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from core.exports.document import plain
from core.extraction.passages import passages
from core.findings import QUESTION, Citation, Item
from core.meeting import Meeting
from core.notes.terms import is_figure, said_terms, terms

Point = Item | Citation
REACH = 2  # passages either side over which a note's words may be spread
FEWEST_POINTS, MOST_POINTS, MOST_FINDINGS = 2, 3, 2
SUBSTANCE = 3  # terms, without which a line is only a reaction
SHORTEST_MISTYPED = 6
_BULLET = re.compile(r"^(?:(?:[-*+•>]|#+|\d{1,2}[.)]|\[[ xX]?\])(?:\s+|$))+")
# What people write about talk, and nobody need have said.
_ABOUT_TALK = frozenset(
    terms(
        "action agreed ask asap check concern decided decision discussed discussion follow idea "
        "important issue item mentioned note objection owner problem pushback question re risk "
        "status tbc tbd todo update vs worried"
    )
)


class Followed(Struct, frozen=True):
    text: str
    points: tuple[Point, ...] = ()  # none: the transcript does not support it
    unsaid: tuple[str, ...] = ()  # its words that nobody said, and figures not said there


def follow_notes(meeting: Meeting, notes: str) -> list[Followed]:
    """A note is a line."""
    lines = (_BULLET.sub("", plain(line)) for line in notes.splitlines())
    written = [line for line in dict.fromkeys(lines) if any(map(str.isalnum, line))]
    return list(map(_Finder(meeting).follow, written)) if written else []


class _Finder:
    def __init__(self, meeting: Meeting) -> None:
        self._talk = passages(meeting.transcript.segments)
        self._said = [said_terms(passage.text) for passage in self._talk]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, said in enumerate(self._said):
            for term in said:
                self._places[term].append(place)
        self._vocabulary = [term for term in self._places if len(term) >= SHORTEST_MISTYPED]
        self._names = {name: set(terms(name)) for name in self._talk.speakers}
        self._optional = _ABOUT_TALK.union(*self._names.values())
        self._items: dict[str, list[Item]] = defaultdict(list)
        for item in filter(meeting.is_sure, meeting.findings.items):
            if item.kind != "mention" and (item.kind != QUESTION or item.is_open):
                self._items[item.citation.segment_id].append(item)

    def follow(self, note: str) -> Followed:
        written = {self._as_said(term): word for term, word in terms(note).items()}
        wanted = set(written) - self._optional or set(written)
        anchors = self._anchors(wanted)
        if not anchors:
            return Followed(note)
        near = sorted({at for anchor in anchors for at in self._window(anchor)})
        found = set().union(*(self._said[at] for at in near))
        unsaid = tuple(
            word
            for term, word in written.items()
            if term in wanted - found and (is_figure(term) or term not in self._places)
        )
        return Followed(note, self._points(set(written), wanted, anchors, near), unsaid)

    def _as_said(self, term: str) -> str:
        if term in self._places or len(term) < SHORTEST_MISTYPED or is_figure(term):
            return term
        alike = process.extractOne(
            term, self._vocabulary, scorer=DamerauLevenshtein.distance, score_cutoff=1
        )
        return alike[0] if alike and alike[0][:2] == term[:2] else term

    def _window(self, place: int) -> range:
        return self._talk.around(place, place, REACH, REACH)

    def _weight(self, found: set[str]) -> float:
        return sum(log(1 + len(self._said) / len(self._places[term])) for term in sorted(found))

    def _anchors(self, wanted: set[str]) -> list[int]:
        """Passages around which most of the note's words were said, the best first."""
        around: dict[int, set[str]] = defaultdict(set)
        for term in wanted:
            for at in {at for place in self._places.get(term, ()) for at in self._window(place)}:
                around[at].add(term)
        most = max(map(len, around.values()), default=0)
        if 2 * most <= len(wanted):
            return []
        fits = {
            at: self._weight(own)
            for at, found in around.items()
            if (own := wanted & self._said[at])
            and (len(found) == most or 2 * len(own) > len(wanted))
        }
        return sorted(fits, key=lambda at: (-len(around[at]), -fits[at], at))[: 4 * MOST_POINTS]

    def _points(
        self, written: set[str], wanted: set[str], anchors: list[int], near: list[int]
    ) -> tuple[Point, ...]:
        chosen: dict[int, Point] = dict(self._findings(wanted, near)[:MOST_FINDINGS])
        quoted = {c for item in chosen.values() if isinstance(item, Item) for c in item.citations}

        def worth(at: int) -> tuple[float, bool, bool, int]:
            said, names = self._said[at], self._names.get(self._talk[at].speaker or "", set())
            fit = self._weight(wanted & said)
            return fit, bool(names & written), any(map(is_figure, said)), len(said)

        def add(places: list[int], limit: int) -> None:
            for at in places:
                said = self._talk[at].citation
                known = any(
                    c.segment_id == said.segment_id and c.quote in said.quote for c in quoted
                )
                if len(chosen) < limit and not known:
                    chosen.setdefault(at, said)

        add(sorted(anchors, key=worth, reverse=True), MOST_POINTS)
        # What came next usually answers or explains a lone line.
        after = self._talk.around(anchors[0] + 1, anchors[0], after=REACH)
        add([at for at in after if len(self._said[at]) >= SUBSTANCE], FEWEST_POINTS)
        return tuple(chosen[at] for at in sorted(chosen))

    def _findings(self, wanted: set[str], near: list[int]) -> list[tuple[int, Item]]:
        """Those about the note, and not merely said near it."""
        fits = []
        for line, at in {self._talk[at].segment.id: at for at in near}.items():
            for item in self._items.get(line, ()):
                shared = wanted & said_terms(f"{item.text} {item.citation.quote}")
                if 2 * len(shared) >= len(wanted):
                    fits.append((-len(shared), at, item))
        return [(at, item) for _, at, item in sorted(fits, key=lambda fit: fit[:2])]
