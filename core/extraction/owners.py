"""Who has a task: a speaker, or a name that was said there. Else nobody."""

import re

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.words import is_content, spelled_words, words

ROLE_CUT = 0.25
NAMED_CUT = 0.45
_NOT_ONE_PERSON = re.compile(r"\b(?:we|we'll|we're|let's|someone|somebody|everyone)\b", re.I)
_FIRST_PERSON = re.compile(r"\b(?:i|i'll|i'm|i'd|i've|me|my|mine)\b", re.I)
_ASSIGNED = re.compile(
    r"@(\w+)|(?:^|[:.] )\W*([A-Z]\w+) (?:will|to|is going to) \w|(?i:item for|owner:) ([A-Z]\w+)"
)


def owner_of(draft: Draft, talk: Talk) -> str | None:
    lines = [talk[index] for index in draft.lines]
    taker = max(lines, key=lambda passage: passage.score("do"))
    asker = max(lines, key=lambda passage: passage.score("ask"))
    takes, asks = taker.score("do"), asker.score("ask")
    if draft.tier == 1 and (match := _ASSIGNED.search(talk[draft.main].text)):
        name = next(filter(None, match.groups()))
        if is_content(name.casefold()):
            return as_speaker(name, talk) or name
    answers = taker.speaker != asker.speaker and takes > ROLE_CUT
    if taker.speaker and (answers or takes > max(ROLE_CUT, 0.6 * asks)):
        return taker.speaker if takes > max(p.score("task") for p in lines) / 2 else None
    if asks > ROLE_CUT or not taker.speaker:
        return _named(lines, talk) or _addressed(draft, asker, talk)
    main = talk[draft.main]
    alone = _FIRST_PERSON.search(main.text) and not _NOT_ONE_PERSON.search(main.text)
    return main.speaker if alone and main.score("do") > main.score("task") else None


def as_speaker(name: str, talk: Talk) -> str | None:
    """The one speaker who goes by `name`."""
    said = set(words(name))
    matches = [speaker for speaker in talk.speakers if said and said <= set(words(speaker))]
    return matches[0] if len(matches) == 1 else None


def _named(lines: list[Passage], talk: Talk) -> str | None:
    marks = [(p.labels.owner, p) for p in lines if p.labels.owner]
    for mark, passage in sorted(marks, key=lambda pair: -pair[0].score):
        name = passage.marked(mark).strip(" ,.?!:").removesuffix("'s").removesuffix("'ll")
        if speaker := as_speaker(name, talk):
            return speaker
        parts = [word[0] for word in spelled_words(name) if word[0] != "and"]
        is_name = all(part[0].isupper() and is_content(part.casefold()) for part in parts)
        if mark.score > NAMED_CUT and is_name and 0 < len(parts) <= 3:
            return name
    return None


def _addressed(draft: Draft, asker: Passage, talk: Talk) -> str | None:
    """Whoever is called by name in a request to "you", or else says yes to it."""
    if not re.search(r"\b(?:you|your|yours|please)\b", asker.text, re.IGNORECASE):
        return None
    for name in re.findall(r"(?:^|[,.?] )([A-Z]\w+)(?=[,?.])", asker.text):
        if (speaker := as_speaker(name, talk)) and speaker != asker.speaker:
            return speaker
    following = (talk[i] for i in talk.around(draft.main + 1, draft.lines[-1], after=2))
    reply = next((p for p in following if p.speaker != asker.speaker), None)
    agrees = reply and re.match(r"\W*(?:yes|yeah|yep|sure|okay|ok|will do)\b", reply.text, re.I)
    return reply.speaker if reply and agrees else None
