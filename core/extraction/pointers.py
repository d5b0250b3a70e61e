"""The pointer's input and output. `training/pointer/MARKS.md` says what each part means."""

from functools import cached_property

from msgspec import Struct

from core.extraction.labels import Line, Mark

TOPIC = "topic"


class View(Struct, frozen=True, array_like=True, dict=True):
    """Some lines around one item. Marks point into its `text`."""

    kind: str
    lines: list[Line]
    places: list[int]  # of each line in the meeting
    own: list[int]  # the places of the item's lines

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text.replace("\n", " ") for line in self.lines)

    def said(self, mark: Mark) -> str:
        return self.text[slice(*mark.span)].replace("\n", " ")

    def quote(self, mark: Mark) -> str:
        """Of a mark within one line, to the letter."""
        return "\n".join(line.text for line in self.lines)[slice(*mark.span)]

    def places_of(self, mark: Mark) -> list[int]:
        first, last = (self.text.count("\n", 0, edge) for edge in mark.span)
        return self.places[first : last + 1]


class Point(Struct, frozen=True, array_like=True):
    """One way to say the item, and what it would need in order to stand alone."""

    mark: Mark
    vague: Mark | None  # words in it, such as "that one", that stand for a referent
    verbs: dict[str, float]  # that could lead it, with their chances
    needs_heading: float


class Pointing(Struct, frozen=True, array_like=True):
    """Each list has the likeliest first."""

    points: list[Point]
    referents: list[Mark]
    headings: list[Mark]


class Clause(Struct, frozen=True):
    quote: str
    place: int
    weight: float  # how much it is likely to tell of the item's subject


class Naming(Struct, frozen=True):
    """What the language model can use of a pointing."""

    said: str  # the point alone
    stands_alone: bool  # without context
    matter: set[str]  # the stems of a likely heading, which is too often wrong to be shown
    clauses: list[Clause]  # what could be quoted as its context
    subjects: dict[str, int]  # what it may be about, each with its place, likeliest first
    backing: dict[str, float]  # for a stem, how likely it is to belong in the line
