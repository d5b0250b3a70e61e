"""What a meeting settled and left open, each part tied to the lines that it came from."""

from typing import Literal

from msgspec import Struct

ACTION = "action"
DECISION = "decision"
QUESTION = "question"
MENTION = "mention"  # a name that was merely said, and so no outcome of a meeting
ID_PREFIXES = {ACTION: "act", DECISION: "dec", QUESTION: "que"}
ENTITY_PREFIX = "ent"

Attribute = str | float | bool | list[str]
Page = Literal["summary", "speakers", "actions", "decisions", "questions", "topics"]


class Citation(Struct, frozen=True):
    segment_id: str
    quote: str  # always a non-empty substring of that segment's text


class Relationship(Struct, frozen=True):
    type: str
    target: str  # an item's id


class Item(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str  # ACTION, DECISION, QUESTION, or a kind of the domain's own
    text: str
    confidence: float
    citation: Citation
    supporting: tuple[Citation, ...] = ()
    tier: int = 2  # 1 a rule, 2 the trained model, 3 the language model
    person: str | None = None  # the owner, the decider or the asker
    due: str | None = None  # the phrase as said
    rationale: str | None = None
    answer: Citation | None = None
    attributes: dict[str, Attribute] = {}
    relationships: tuple[Relationship, ...] = ()
    confirmed: bool = False  # accepted or made by the user
    done: bool = False
    context: tuple[Citation, ...] = ()  # what most likely says what the text is about

    @property
    def citations(self) -> tuple[Citation, ...]:
        return (self.citation, *self.supporting)

    @property
    def evidence(self) -> tuple[Citation, ...]:
        """Its citations, then any answer."""
        return (*self.citations, self.answer) if self.answer else self.citations

    @property
    def is_open(self) -> bool:
        """Not ticked off and, for a question, not answered."""
        return not self.done and self.answer is None


class Sentence(Struct, frozen=True):
    text: str
    citations: tuple[Citation, ...]


class Topic(Struct, frozen=True):
    id: str
    title: str
    segment_ids: tuple[str, ...]  # the topics cover every segment, in order
    summary: Sentence | None = None


class EntityKind(Struct, frozen=True):
    """How the pages show one of a domain's own kinds."""

    kind: str
    title: str  # plural, as a heading
    page: Page


class Findings(Struct, frozen=True, omit_defaults=True):
    items: tuple[Item, ...]
    topics: tuple[Topic, ...]
    summary: tuple[Sentence, ...]
    entity_kinds: tuple[EntityKind, ...] = ()
    suggested_domain: str | None = None
    caveats: tuple[str, ...] = ()  # what a reader must know before relying on these
