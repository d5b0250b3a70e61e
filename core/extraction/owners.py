"""Who has a task: a speaker, or a name that was said there. Else nobody."""

import re

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.words import is_content, spelled_words, words
from core.tokens import looks_like_a_name

ROLE_CUT = 0.1
NAMED_CUT = 0.45
PLAIN_PROMISE, SURE_PROMISE = 0.55, 0.8
SAYS_SO = 0.3
BESIDE_TASK = 0.2  # a promise is often also heard as a bare task
_PROMISE = re.compile(
    r"\bI(?:['’]ll|['’]d| will| would| can| could| should| need| have to| plan|['’]m go\w+"
    r"| am go\w+| just| also)\b|\b(?:let|with|on|to|for) me\b|\bmine\b"
    r"|\bwe(?:['’]ll| will)\b|\bich\b",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"\bplease\b|\b(?:can|could|would|will|if|of) you\b|\byou (?:can|could|should|need|want)\b"
    r"|\b(?:send|give) (?:me|us)\b|\bbitte\b",
    re.IGNORECASE,
)
_YES = re.compile(
    r"\W*(?:yes|yeah|yep|sure|for sure|I can|of course|okay|ok|will do|ja)\b", re.IGNORECASE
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
    main = talk[draft.main]
    if match := _ASSIGNED.search(main.text):
        name = next(filter(None, match.groups()))
        if speaker := as_speaker(name, talk):
            return speaker
        # "Reply to the landlord" has the form of "Priya to book the hall".
        is_name = not match[0].endswith(" to ", 0, -1) or "@" in match[0] or looks_like_a_name(name)
        if draft.tier == 1 and is_name and is_content(name.casefold()):
            return name
    lines = [talk[index] for index in draft.lines]
    asker = max(lines, key=lambda passage: passage.score("ask"))
    # A promise from before someone else's request is no answer to it.
    requests = max(main.score("ask"), main.score("task")) > main.score("do")
    heard = [
        i for i in draft.lines if not requests or i >= draft.main or talk[i].speaker == main.speaker
    ]
    takers = [index for index in heard if _takes_it_on(index, lines, talk)]
    taker = max(takers, key=lambda index: _commitment(index, talk), default=None)
    if taker is not None and not _only_asks(taker, asker, talk):
        return talk[taker].speaker
    return _named(lines, talk) or _addressed(draft, talk) or _group(draft, talk)


def _commitment(index: int, talk: Talk) -> float:
    return talk[index].score("do") + SAYS_SO * bool(_PROMISE.search(talk.sentence_to(index)))


def _gives_it_to_another(passage: Passage, talk: Talk) -> bool:
    """As in "Ana books the hall", where the name is the subject."""
    mark = passage.labels.owner
    if not mark or passage.score("ask") < NAMED_CUT or passage.text[mark.span[1] :][:1] != " ":
        return False
    return as_speaker(passage.marked(mark), talk) not in (None, passage.speaker)


def _only_asks(index: int, asker: Passage, talk: Talk) -> bool:
    taker = talk[index]
    also_promises = taker is not asker and _PROMISE.search(talk.sentence_to(index))
    mainly_asks = taker.speaker == asker.speaker and asker.score("ask") > 2 * taker.score("do")
    return mainly_asks and not also_promises


def _takes_it_on(index: int, exchange: list[Passage], talk: Talk) -> bool:
    """It says "I", or answers someone else's request, or is plainly a promise."""
    passage, said = talk[index], talk.sentence_to(index)
    takes = passage.score("do")
    if not passage.speaker or takes < max(ROLE_CUT, BESIDE_TASK * passage.score("task")):
        return False
    if _gives_it_to_another(passage, talk):
        return False
    if _GROUP.search(said) or (_REQUEST.search(said) and not _PROMISE.search(said)):
        promises = takes > 4 * passage.score("ask") and bool(_PROMISE.search(said))
        return promises or takes > SURE_PROMISE > passage.score("ask")
    asked = any(p.speaker != passage.speaker and p.score("ask") > ROLE_CUT for p in exchange)
    return asked or takes > PLAIN_PROMISE or bool(_PROMISE.search(said))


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
        if mark.score > NAMED_CUT and ((is_name and 0 < len(parts) <= 3) or _GROUP.fullmatch(name)):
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
    following = (talk[i] for i in talk.around(requests[-1] + 1, draft.lines[-1], after=4))
    reply = next((p for p in following if p.speaker != asker.speaker), None)
    agrees = reply and _YES.match(reply.text) and not _GROUP.search(asker.text)
    return reply.speaker if reply and agrees else None


def _group(draft: Draft, talk: Talk) -> str | None:
    for index in draft.lines:
        asks = max(talk[index].score("ask"), talk[index].score("task")) > ROLE_CUT / 2
        if asks and (match := _GROUP.search(talk.sentence_to(index))):
            return match[0]
    return None
