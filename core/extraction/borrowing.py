"""Attributes whose value stands elsewhere: in another item, a question or a topic's title.

Each value cites the lines that it came from, so it goes when they are taken off the record.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.domains.schema import BORROWED, AttributeRule, Domain
from core.extraction.attributes import NOT_STATED, matches, opens_topic
from core.extraction.drafts import Draft
from core.extraction.entities import own_kinds, unnamed
from core.extraction.own_words import sentences, tidy
from core.extraction.passages import Talk
from core.extraction.titles import UNTITLED
from core.extraction.words import content
from core.findings import Topic

REACH = 5  # passages
SAME_THING = 0.1
OF_SUBSTANCE = 0.5
WHY_REACH = 12
_ASKS_WHY = re.compile(r"(?:why|how come)\b(?! (?:not|don't|do we not)\b).*\?$", re.IGNORECASE)
_NO_ANSWER = re.compile(r"\?|\b(?:(?:don't|do not) know|no idea|not sure)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Loan:
    parts: list[str]
    lines: list[int]


def borrow(drafts: list[Draft], domain: Domain, talk: Talk, topics: Sequence[Topic]) -> None:
    """To be called once the items have their final words."""
    lender = _Lender(drafts, domain, talk, topics)
    rules = own_kinds(domain)
    loans = [
        (draft, attribute, loan)
        for draft in drafts
        if draft.kind in rules
        for attribute in rules[draft.kind].attributes
        if attribute.source in BORROWED
        and draft.attributes.get(attribute.name, NOT_STATED) == NOT_STATED
        and not matches(attribute.unless, talk[draft.main].text)
        and (loan := lender.loan(attribute, draft))
    ]
    for draft, attribute, loan in loans:
        parts = [unnamed(part, rules[draft.kind], talk) for part in loan.parts]
        draft.attributes[attribute.name] = parts if attribute.type == "list" else "; ".join(parts)
        draft.later = [*draft.later, *loan.lines]


class _Lender:
    def __init__(
        self, drafts: list[Draft], domain: Domain, talk: Talk, topics: Sequence[Topic]
    ) -> None:
        self._talk = talk
        self._kinds = {name: r.same_as or name for name, r in domain.entity_definitions.items()}
        self._topics = {name: topic for topic in topics for name in topic.segment_ids}
        self._sure: dict[int, list[Draft]] = {}
        for draft in drafts:
            if draft.sure:
                self._sure.setdefault(draft.main, []).append(draft)

    def loan(self, rule: AttributeRule, draft: Draft) -> Loan | None:
        match rule.source:
            case "question":
                return self._question(draft)
            case "topic":
                return self._topic(draft)
            case "whys":
                return self._whys(draft)
        other = self._related(draft, rule)
        value = other and (other.due if rule.source == "related_due" else other.text)
        if not (other and value):
            return None
        return Loan([value], [*other.lines, *other.later])

    def _own_stretch(self, draft: Draft, step: int, reach: int) -> list[int]:
        """The passages on one side, up to a new subject or the next entity of its kind."""
        found: list[int] = []
        for index in range(draft.main + step, draft.main + step * (reach + 1), step):
            if not 0 <= index < len(self._talk) or opens_topic(self._talk[index + (step < 0)]):
                break
            if any(other.kind == draft.kind for other in self._sure.get(index, ())):
                break
            found.append(index)
        return found

    def _related(self, draft: Draft, rule: AttributeRule) -> Draft | None:
        """The first item that follows it and shares a telling word with its line."""
        kinds = {self._kinds.get(kind, kind) for kind in rule.kinds}
        about = self._talk[draft.main].content
        for index in self._own_stretch(draft, 1, REACH):
            for other in self._sure.get(index, ()):
                named = content(other.text)
                fits = len(named) >= 2 and self._talk.overlap(about, named) >= SAME_THING
                if fits and other.kind in kinds and not matches(rule.skip, other.text):
                    return other
        return None

    def _question(self, draft: Draft) -> Loan | None:
        """The question of substance that another person asked just before the speaker began."""
        talk = self._talk
        for index in reversed(talk.around(draft.main, draft.main - 1, before=2)):
            if talk[index].speaker != talk[draft.main].speaker:
                asked = tidy(sentences(talk[index].text)[-1])
                matters = talk[index].score("q") + talk[index].score("open") >= OF_SUBSTANCE
                telling = asked.endswith("?") and len(content(asked)) >= 2
                return Loan([asked], [index]) if matters and telling else None
        return None

    def _topic(self, draft: Draft) -> Loan | None:
        """Only a title that one line says: any other is a guess, and has no line to cite."""
        talk = self._talk
        topic = self._topics.get(talk[draft.main].segment.id)
        if not topic or topic.title == UNTITLED or not (named := content(topic.title)):
            return None
        for index in range(draft.main - 1, -1, -1):
            if self._topics.get(talk[index].segment.id) is not topic:
                break
            if named <= talk[index].content:
                return Loan([topic.title], [index])
            if opens_topic(talk[index]):  # the talk has moved on from the title's subject
                break
        return None

    def _whys(self, draft: Draft) -> Loan | None:
        """The answers where "why?" is asked again and again."""
        talk = self._talk
        before, after = (self._own_stretch(draft, step, WHY_REACH) for step in (-1, 1))
        answers = [
            index
            for index in sorted([*before, draft.main, *after])
            if index
            and _ASKS_WHY.match(tidy(sentences(talk[index - 1].text)[-1]).replace("’", "'"))
            and len(talk[index].content) >= 2
            and not _NO_ANSWER.search(talk[index].text.replace("’", "'"))
        ]
        if len(answers) < 2:
            return None
        return Loan([tidy(talk[index].text) for index in answers], answers)
