"""Fills an entity's attributes from what was said. What was not said stays out."""

import re
from collections.abc import Container, Iterator

from core.domains.schema import BORROWED, SLOT, AttributeRule, EntityRule
from core.due_dates import ANY_MONTH, ANY_WEEKDAY
from core.extraction.deadlines import due_of
from core.extraction.drafts import Draft
from core.extraction.own_words import reason_in, sentences
from core.extraction.owners import owner_of
from core.extraction.passages import Passage, Talk
from core.extraction.words import CHATTER, FUNCTION_WORDS, content, words
from core.findings import Attribute
from core.transcript import clock

NOT_STATED = "not stated"
NEW_TOPIC = 0.5
_NUMERAL = (
    r"(?:\d+(?:[.,]\d+)*|(?:zero|nought|oh|point|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|(?:twen|thir|four|for|fif|six|seven|eigh|nine)(?:teen|ty)|half a|a half"
    r"|(?:a )?(?:hundred|thousand|million))\b)"
)
_COMMON = "|".join([*sorted(FUNCTION_WORDS | CHATTER), ANY_WEEKDAY, ANY_MONTH, "today|yesterday"])
_TELLING = rf"(?!(?:{_COMMON})(?![\w-]))\w[\w'-]*+"
_NUMBER = rf"\b(?!oh\b){_NUMERAL}(?:(?:[ -]|(?<=hundred) and | and (?=a half)){_NUMERAL})*+"
_AMOUNT = rf"(?:{_NUMBER}(?: (?:or|to) {_NUMBER})?|\ba (?:couple of|few)|\b(?:half )?an?)"
_PIECES = {
    "number": _NUMBER,
    "money": rf"(?:[$£€]\d+(?:[.,]\d+)*(?:[km]\b| thousand| million)?"
    rf"|{_AMOUNT}(?: ?k)? (?:dollars?|pounds?|euros?|quid|bucks|grand)\b)"
    r"(?: (?:a|per) (?:day|week|month|year|seat|user|head)\b)?",
    "effort": rf"{_AMOUNT} (?:(?:person|man|engineer|developer)[ -])?"
    r"(?:hour|day|week|fortnight|sprint|month|quarter|year)s?\b(?: and a half)?",
    "month": rf"\b(?=(?-i:[A-Z]))(?:{ANY_MONTH})\b",
    "noun": rf"(?<![\w'-]){_TELLING}(?: {_TELLING}){{0,3}}?",
    # One that captions cut off has no stop, and is left out.
    "clause": r"(?=(?:[^\s,.;?!]+ ){2})(?:[^,.;?!…]|[.,](?=\d))++(?=[,.;!])",
}
_DENIED = re.compile(
    r"(?:\bnot|n't|\bno|\bnever)(?: (?:think|believe|say|call|sure)\b[^,.;?]*| \w+)? $"
)
# A capital may only open the sentence, so a name has a second one or is the subject of a verb.
_NAME = re.compile(
    rf"(?<!\bin )\b(?!(?i:{_COMMON})\b)([A-Z][a-z]+[A-Z]\w+|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?<!s)"
    r"(?= (?:just |already |now )?(?:has|have|is|does|did|\w+ed|[a-z]+[^\Wsu]s)\b))"
)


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
            found[attribute.name] = found.get(attribute.name) or NOT_STATED
    return {name: value for name, value in found.items() if value is not None}


def participant(speaker: str, talk: Talk) -> str:
    return f"P{talk.speakers.index(speaker) + 1:02d}"


def matches(expression: str | None, text: str) -> bool:
    return bool(expression and re.search(expression, text.replace("’", "'"), re.IGNORECASE))


def opens_topic(passage: Passage) -> bool:
    return passage.score("topic") >= NEW_TOPIC


def _value(
    rule: AttributeRule, draft: Draft, talk: Talk, others: Container[int]
) -> Attribute | None:
    if matches(rule.unless, talk[draft.main].text):
        return None
    read = _nearest if rule.reach is None else _within_reach
    if (value := read(rule, draft, talk, others)) is not None:
        return value
    source = None if rule.source in BORROWED else rule.source
    return _from_source(source, draft, talk) if source else None


def _nearest(
    rule: AttributeRule, draft: Draft, talk: Talk, others: Container[int]
) -> Attribute | None:
    # Its own line, then the next if the same person goes on. Any line has nouns and clauses.
    loose = {"noun", "clause"} & {*SLOT.findall(rule.pattern or "")}
    goes_on = not loose and draft.main + 1 not in others
    for index in talk.around(draft.main, draft.main, after=goes_on):
        if talk[index].speaker == talk[draft.main].speaker:
            for said in _mentions(rule, talk[index].text.replace("’", "'")):
                draft.lines = sorted({*draft.lines, index})
                return _typed(said, rule)
    return None


def _within_reach(
    rule: AttributeRule, draft: Draft, talk: Talk, others: Container[int]
) -> Attribute | None:
    """From what anyone states, not asks, until the subject changes. A list takes every match."""
    found: dict[str, int] = {}
    for index in talk.around(draft.main, draft.main, after=rule.reach or 0):
        if index != draft.main and (index in others or opens_topic(talk[index])):
            break
        stated = (each for each in sentences(talk[index].text) if not each.endswith("?"))
        for said in _mentions(rule, " ".join(stated).replace("’", "'")):
            if content(said) or not rule.pattern:  # "that would do it" tells a reader nothing
                found.setdefault(said, index)
    taken = [*found] if rule.type == "list" else [*found][:1]
    if not taken:
        return None
    draft.later += [found[said] for said in taken if found[said] != draft.main]
    return taken if rule.type == "list" else _typed(taken[0], rule)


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
        "name": _name_in(passage.text, talk),
    }[source]


def _name_in(text: str, talk: Talk) -> str | None:
    present = {*words(" ".join(talk.speakers))}
    return next((name for name in _NAME.findall(text) if present.isdisjoint(words(name))), None)


def _mentions(rule: AttributeRule, text: str) -> Iterator[str]:
    if rule.pattern:
        pattern = SLOT.sub(lambda slot: f"(?:{_PIECES[slot[1]]})", rule.pattern)
        for match in re.finditer(pattern, text, re.IGNORECASE):
            value = next(filter(None, match.groups()), match[0]).strip(" ,.")
            if not matches(rule.skip, value):
                yield value
        return
    cues = {str(value): (str(value),) for value in rule.values} | rule.cues
    for value, phrases in cues.items():
        said = re.search(rf"\b(?:{'|'.join(map(re.escape, phrases))})\b", text, re.IGNORECASE)
        if said and not _DENIED.search(text, 0, said.start()):
            yield value


def _typed(said: str, rule: AttributeRule) -> Attribute:
    if rule.type == "boolean":
        return True
    if rule.type in ("number", "integer", "float") and re.fullmatch(r"\d+(\.\d+)?", said):
        return float(said)
    return [said] if rule.type == "list" else said
