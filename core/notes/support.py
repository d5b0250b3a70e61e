"""Finds where the meeting bears out each note. A point is a finding or a quote, never a guess."""

import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import takewhile
from math import log

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from core.exports.document import plain
from core.extraction.passages import passages
from core.findings import MENTION, QUESTION, Citation, Item
from core.meeting import Meeting
from core.notes.terms import is_figure, said_terms, terms
from core.packet.item_pages import MOST_QUOTES

Point = Item | Citation
REACH = 3  # passages either side over which a note's words may be spread
FEWEST_POINTS, MOST_POINTS, MOST_FINDINGS = 2, 3, 2
MOST_RETURNS = 8
SUBSTANCE = 3  # terms, without which a line is only a reaction
SHORTEST_MISTYPED = 6
_BULLET = re.compile(r"^(?:(?:[-*+•>]|#+|\d{1,2}[.)]|\[[ xX]?\])(?:\s+|$))+")
_SIGNPOST = re.compile(
    r"\b(?:next up|mov(?:e|ing) on|on the agenda|(?:next|last|first) (?:item|topic)|start with"
    r"|let['’]s talk about|got \w+ things)\b",
    re.IGNORECASE,
)
# What people write about talk, and nobody need have said.
_ABOUT_TALK = frozenset(
    terms(
        "action agreed ask asap bug check concern decided decision discussed discussion follow "
        "idea important issue item mentioned note objection owner problem pushback question re "
        "risk status tbc tbd todo update vs worried"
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
            if item.kind != MENTION and (item.kind != QUESTION or item.is_open):
                self._items[item.citation.segment_id].append(item)

    def follow(self, note: str) -> Followed:
        written = {self._as_said(term): word for term, word in terms(note).items()}
        wanted = set(written) - self._optional or set(written)
        anchors = self._anchors(wanted)
        if not anchors:
            return Followed(note)
        found = set().union(*(self._said[at] for best in anchors for at in self._window(best)))
        unsaid = tuple(
            word
            for term, word in written.items()
            if term in wanted - found and (is_figure(term) or term not in self._places)
        )
        return Followed(note, self._points(set(written), wanted, anchors), unsaid)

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
        """Where most of the note's words were said closest together, then its other mentions."""
        distances: dict[int, dict[str, int]] = defaultdict(dict)
        for term in wanted:
            for place in self._places.get(term, ()):
                for at in self._window(place):
                    distances[at][term] = min(abs(at - place), distances[at].get(term, REACH))

        def fit(at: int) -> tuple[int, bool, float, int]:
            close = sum(self._weight({t}) / (1 + far) for t, far in sorted(distances[at].items()))
            return len(distances[at]), not self._is_empty(at), round(close, 6), -at

        hits = [at for at in distances if wanted & self._said[at]]
        best = max(hits, key=fit, default=None)
        if best is None or 2 * len(distances[best]) <= len(wanted):
            return []
        again = [at for at in hits if at != best and 2 * len(wanted & self._said[at]) > len(wanted)]
        return [best, *nlargest(MOST_RETURNS, again, key=fit)]

    def _is_empty(self, place: int) -> bool:
        """A reaction, or a line that only announces a subject."""
        return len(self._said[place]) < SUBSTANCE or bool(_SIGNPOST.search(self._talk[place].text))

    def _points(self, written: set[str], wanted: set[str], anchors: list[int]) -> tuple[Point, ...]:
        near = sorted({at for anchor in anchors for at in self._window(anchor)})
        findings = dict(self._findings(wanted, near)[:MOST_FINDINGS])
        quoted = {said for item in findings.values() for said in item.citations[:MOST_QUOTES]}
        chosen: dict[int, Point] = dict(findings)

        def is_new(at: int) -> bool:
            line, text = self._talk[at].segment.id, self._talk[at].text
            known = any(said.segment_id == line and said.quote in text for said in quoted)
            return at not in chosen and not known and not self._is_empty(at)

        def worth(at: int) -> tuple[bool, float, float, bool, bool]:
            said, names = self._said[at], self._names.get(self._talk[at].speaker or "", set())
            adds = (wanted & said).difference(*(self._said[place] for place in chosen))
            fit, has_figure = self._weight(wanted & said), any(map(is_figure, said))
            return at == best, self._weight(adds), fit, bool(names & written), has_figure

        best = anchors[0]
        hits = [*anchors, *(at for at in self._window(best) if wanted & self._said[at])]
        while len(chosen) < MOST_POINTS and (left := list(filter(is_new, hits))):
            at = max(left, key=worth)
            chosen[at] = self._talk[at].citation
        for at in filter(is_new, self._context(best)):  # it answers or explains a lone line
            if len(chosen) < FEWEST_POINTS:
                chosen[at] = self._talk[at].citation
        if not findings and len(chosen) < MOST_POINTS:
            chosen[best] = self._talk[best].citation
        return tuple(chosen[at] for at in sorted(chosen))

    def _context(self, place: int) -> Iterator[int]:
        """What came next, then what came before, as far as a change of subject."""
        window = self._window(place)
        for side in (range(place + 1, window.stop), range(place - 1, window.start - 1, -1)):
            yield from takewhile(lambda at: not _SIGNPOST.search(self._talk[at].text), side)

    def _findings(self, wanted: set[str], near: list[int]) -> list[tuple[int, Item]]:
        """Those about the note, and not merely said near it."""
        fits = []
        for line, at in {self._talk[at].segment.id: at for at in near}.items():
            for item in self._items.get(line, ()):
                shared = wanted & said_terms(f"{item.text} {item.citation.quote}")
                if 2 * len(shared) >= len(wanted):
                    fits.append((-len(shared), at, item))
        return [(at, item) for _, at, item in sorted(fits, key=lambda fit: fit[:2])]
