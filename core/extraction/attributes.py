"""Fills an entity's attributes from what was said. What was not said stays out."""

import re
from collections.abc import Container, Iterator

from core.domains.schema import AttributeRule, EntityRule
from core.extraction.deadlines import due_of
from core.extraction.drafts import Draft
from core.extraction.own_words import reason_in
from core.extraction.owners import owner_of
from core.extraction.passages import Talk
from core.findings import Attribute
from core.transcript import clock


def attributes_of(
    draft: Draft, rule: EntityRule, talk: Talk, others: Container[int]
) -> dict[str, Attribute]:
    """`others` are the lines of the entities of its kind, whose values are their own."""
    found = {
        attribute.name: draft.attributes.get(attribute.name)
        or _value(attribute, draft, talk, others)
        for attribute in rule.attributes
        if attribute.source != "text"  # that is the item's own text
    }
    for attribute in rule.attributes:
        if isinstance(attribute.required, str) and found.get(attribute.required):
            found[attribute.name] = found.get(attribute.name) or "not stated"
    return {name: value for name, value in found.items() if value is not None}


def participant(speaker: str, talk: Talk) -> str:
    return f"P{talk.speakers.index(speaker) + 1:02d}"


def _value(
    rule: AttributeRule, draft: Draft, talk: Talk, others: Container[int]
) -> Attribute | None:
    # Its own line, then the next if the same person goes on.
    for index in talk.around(draft.main, draft.main, after=draft.main + 1 not in others):
        if talk[index].speaker == talk[draft.main].speaker:
            for said in _mentions(rule, talk[index].text):
                draft.lines = sorted({*draft.lines, index})
                return _typed(said, rule)
    return _from_source(rule.source, draft, talk) if rule.source else None


def _from_source(source: str, draft: Draft, talk: Talk) -> str | None:
    passage = talk[draft.main]
    start = passage.segment.start_ms
    return {
        "speaker": passage.speaker,
        "participant": participant(passage.speaker, talk) if passage.speaker else None,
        "owner": owner_of(draft, talk),
        "due": due_of(draft, talk),
        "time": None if start is None else clock(start),
        "reason": reason_in(passage.text),
        "quote": passage.text,
    }[source]


def _mentions(rule: AttributeRule, text: str) -> Iterator[str]:
    if rule.pattern:
        for match in re.finditer(rule.pattern, text, re.IGNORECASE):
            yield next(filter(None, match.groups()), match[0]).strip(" ,.")
        return
    cues = {str(value): (str(value),) for value in rule.values} | rule.cues
    for value, phrases in cues.items():
        said = re.search(rf"\b(?:{'|'.join(map(re.escape, phrases))})\b", text, re.IGNORECASE)
        if said and not re.search(r"(?:\bnot|n't|\bno|\bnever)(?: \w+)? $", text[: said.start()]):
            yield value


def _typed(said: str, rule: AttributeRule) -> Attribute:
    if rule.type == "boolean":
        return True
    if rule.type in ("number", "integer", "float") and re.fullmatch(r"\d+(\.\d+)?", said):
        return float(said)
    return [said] if rule.type == "list" else said
