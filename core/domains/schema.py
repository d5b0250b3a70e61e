"""The shape of a domain file. `docs/domains.md` explains each key."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from core.findings import Page

Name = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_-]*$")]
Share = Annotated[float, Meta(ge=0, le=1)]
Origin = Literal[
    "text", "speaker", "participant", "owner", "due", "time", "reason", "quote", "name"
]
Elsewhere = Literal["related", "related_due", "question", "topic", "whys"]
BORROWED = frozenset(get_args(Elsewhere))
PIECES = {"number", "month", "noun", "clause", "money", "effort"}  # slots in an attribute's pattern
SLOT = re.compile(r"\{\{\s*(\w+)\s*\}\}")


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class AttributeRule(Strict, frozen=True):
    name: Name
    type: Literal["string", "number", "integer", "float", "boolean", "list", "enum"] = "string"
    required: bool | Name = False  # a name: required where that attribute is true
    description: str = ""
    values: tuple[str | int, ...] = ()
    cues: dict[str, tuple[str, ...]] = {}  # value: the words that mean it
    pattern: str | None = None
    unless: str | None = None  # a line that matches gives no value
    skip: str | None = None  # a value that matches is passed over
    source: Origin | Elsewhere | None = None
    kinds: tuple[Name, ...] = ()  # of the item that a related source takes from
    reach: Annotated[int, Meta(ge=0, le=20)] | None = None  # how many more lines are read

    def __post_init__(self) -> None:
        if bool(self.kinds) != (self.source in ("related", "related_due")):
            raise ValueError("kinds and a source of related or related_due need each other")
        if unknown := set(SLOT.findall(self.pattern or "")) - PIECES:
            raise ValueError(f"a pattern has no piece called {min(unknown)}")
        try:
            re.compile(self.pattern or "")
            re.compile(self.unless or "")
            re.compile(self.skip or "")
        except re.error as error:
            raise ValueError(f"the pattern is no regular expression ({error})") from error


class Link(Strict, frozen=True):
    type: str
    target: Name


class EntityRule(Strict, frozen=True):
    description: str = ""
    title: str | None = None
    page: Page = "topics"
    attributes: tuple[AttributeRule, ...] = ()
    extraction_patterns: tuple[Annotated[str, Meta(min_length=2)], ...] = ()
    relationships: tuple[Link, ...] = ()
    like: str | None = None  # a kind that the trained tier knows; by default this kind's own name
    same_as: Literal["action", "decision", "question", "topic", "speaker"] | None = None
    found_in: Literal["talk", "names"] = "talk"
    verbatim: bool = False
    blameless: bool = False
    anonymous: bool = False

    def __post_init__(self) -> None:
        if self.same_as and (self.attributes or self.extraction_patterns or self.like):
            raise ValueError("an entity with same_as takes no attributes, patterns or like")


class ExtractionRule(Strict, frozen=True):
    entity_type: Name
    id: str = ""
    confidence_threshold: Share = 0.7
    priority: int = 0


class Domain(Strict, frozen=True):
    domain: Name
    schema_version: Literal["1.0"] = "1.0"
    display_name: str = ""
    extends: Name | None = None
    keywords: tuple[str, ...] = ()
    entity_definitions: dict[Name, EntityRule] = {}
    extraction_rules: tuple[ExtractionRule, ...] = ()
    prompt_guidance: str = ""

    @property
    def name(self) -> str:
        return self.domain

    def rule_for(self, kind: str) -> ExtractionRule:
        rules = (rule for rule in reversed(self.extraction_rules) if rule.entity_type == kind)
        return next(rules, ExtractionRule(kind))
