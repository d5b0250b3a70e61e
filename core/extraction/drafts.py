"""An item while it is being worked out."""

from dataclasses import dataclass, field

from core.extraction.passages import Talk
from core.extraction.pointers import Clause, Naming
from core.findings import Attribute, Citation, Item

THRESHOLD = 0.7  # where each kind's best cut-off is put


@dataclass(eq=False)
class Draft:
    kind: str
    main: int  # the passage to quote
    lines: list[int]  # the passages of the exchange that made it, in order
    confidence: float
    text: str = ""
    tier: int = 2
    context: list[Clause] = field(default_factory=list)  # where the text does not name its subject
    naming: Naming | None = None
    writer_doubts: bool = False
    later: list[int] = field(default_factory=list)  # recaps, hand-overs and sources of its words
    person: str | None = None
    due: str | None = None
    rationale: str | None = None
    answer: int | None = None
    attributes: dict[str, Attribute] = field(default_factory=dict)

    @property
    def sure(self) -> bool:
        return self.confidence >= THRESHOLD

    @property
    def earlier(self) -> list[int]:
        """Where its subject was named, or a task that was handed on was first given."""
        return [index for index in self.later if index < self.main]

    def take_words_of(self, other: "Draft") -> None:
        self.text, self.context, self.naming = other.text, other.context, other.naming
        self.later += sorted({*other.lines, *other.later} - {*self.lines, *self.later})

    def item(self, identifier: str, talk: Talk) -> Item:
        others = sorted({*self.lines} - {self.main}) + sorted({*self.later} - {*self.lines})
        return Item(
            id=identifier,
            kind=self.kind,
            text=self.text,
            confidence=round(min(self.confidence, 0.99) - 0.00499, 2),
            citation=talk[self.main].citation,
            supporting=tuple(talk[index].citation for index in others),
            tier=self.tier,
            person=self.person,
            due=self.due,
            rationale=self.rationale,
            answer=self._answer(talk),
            attributes=self.attributes,
            context=tuple(Citation(talk[c.place].segment.id, c.quote) for c in self.context),
        )

    def _answer(self, talk: Talk) -> Citation | None:
        return None if self.answer is None else talk[self.answer].citation


def confidence(score: float, best_cut: float, at: float = THRESHOLD) -> float:
    """Rescales a model's score, keeping its order, so that `best_cut` becomes `at`."""
    if score >= best_cut:
        return at + (1 - at) * (score - best_cut) / (1 - best_cut)
    return at * score / best_cut
