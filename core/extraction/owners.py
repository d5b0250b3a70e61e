"""Who has a task: a speaker, or a name that was said there. Else nobody."""

import re

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.words import is_content, spelled_words, words

ROLE_CUT = 0.18
NAMED_CUT = 0.45
PLAIN_PROMISE = 0.55
_PROMISE = re.compile(
    r"\bI(?:['’]ll|['’]d| will| would| can| could| should| need| have to| plan|['’]m go\w+| am go\w+"
    r"| just| also)\b|\b(?:let|with|on|to|for) me\b|\bmine\b|\bwe(?:['’]ll| will)\b|\bich\b",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"\bplease\b|\b(?:can|could|would|will|if|of) you\b|\byou (?:can|could|should|need|want)\b"
    r"|\b(?:send|give) (?:me|us)\b|\bbitte\b",
    re.IGNORECASE,
)
_YES = re.compile(
    r"\W*(?:yes|yeah|yep|sure|for sure|of course|okay|ok|will do|ja)\b", re.IGNORECASE
)
_GROUP = re.compile(
    r"\b(?:(?:client|the \w+) teams?|clients|teams|everyone|everybody|all of you)\b"
    r"(?=,| (?:to|can|could|should|please|be able|needs?|have|has|will)\b|$)",
    re.IGNORECASE,
)
_ASSIGNED = re.compile(
    r"@(\w+)|(?:^|[:.] )\W*([A-Z]\w+) (?:will|to|is going to) \w|(?i:item for|owner:) ([A-Z]\w+)"
)


def owner_of(draft: Draft, talk: Talk) -> str | None:
    lines = [talk[index] for index in draft.lines]
    if draft.tier == 1 and (match := _ASSIGNED.search(talk[draft.main].text)):
        name = next(filter(None, match.groups()))
        if is_content(name.casefold()):
            return as_speaker(name, talk) or name
    asker = max(lines, key=lambda passage: passage.score("ask"))
    takers = [p for p in lines if p.speaker and _takes_it_on(p, lines)]
    taker = max(takers, key=lambda passage: passage.score("do"), default=None)
    if taker and (taker.speaker != asker.speaker or taker.score("do") > asker.score("ask")):
        return taker.speaker
    return _named(lines, talk) or _addressed(draft, talk) or _group(lines)


def _takes_it_on(passage: Passage, exchange: list[Passage]) -> bool:
    """It says "I", or answers someone else's request, or is plainly a promise."""
    takes = passage.score("do")
    if takes < max(ROLE_CUT, passage.score("task") / 2, passage.score("ask") / 2):
        return False
    if _REQUEST.search(passage.text) and not _PROMISE.search(passage.text):
        return False
    asked = any(p.speaker != passage.speaker and p.score("ask") > ROLE_CUT for p in exchange)
    return asked or takes > PLAIN_PROMISE or bool(_PROMISE.search(passage.text))


def as_speaker(name: str, talk: Talk) -> str | None:
    """The one speaker who goes by `name`."""
    said = set(words(name))
    matches = [
        s for s in talk.speakers if said and said <= set(words(re.sub(r"(?<=\D)\d+", "", s)))
    ]
    return matches[0] if len(matches) == 1 else None


def _named(lines: list[Passage], talk: Talk) -> str | None:
    marks = [(p.labels.owner, p) for p in lines if p.labels.owner]
    for mark, passage in sorted(marks, key=lambda pair: -pair[0].score):
        name = passage.marked(mark).strip(" ,.?!:").removesuffix("'s").removesuffix("'ll")
        if speaker := as_speaker(name, talk):
            return speaker
        parts = [word[0] for word in spelled_words(name) if word[0] != "and"]
        is_name = all(
            part.istitle() and part.isalpha() and is_content(part.lower()) for part in parts
        )
        if mark.score > NAMED_CUT and is_name and 0 < len(parts) <= 3:
            return name
    return None


def _addressed(draft: Draft, talk: Talk) -> str | None:
    """Whoever is called by name in a request to "you", or else says yes to it."""
    requests = [index for index in draft.lines if _REQUEST.search(talk[index].text)]
    if not requests:
        return None
    asker = talk[requests[-1]]
    for name in re.findall(r"(?:^|[,.?] )([A-Z]\w+)(?=[,?.])", asker.text):
        if (speaker := as_speaker(name, talk)) and speaker != asker.speaker:
            return speaker
    following = (talk[i] for i in talk.around(requests[-1] + 1, draft.lines[-1], after=3))
    reply = next((p for p in following if p.speaker != asker.speaker), None)
    agrees = reply and _YES.match(reply.text) and not _GROUP.search(asker.text)
    return reply.speaker if reply and agrees else None


def _group(lines: list[Passage]) -> str | None:
    asking = (p for p in lines if max(p.score("ask"), p.score("task")) > ROLE_CUT / 2)
    return next((match[0] for p in asking if (match := _GROUP.search(p.text))), None)
