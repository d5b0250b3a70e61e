"""Words an item from what the speakers said, with the hesitations taken out."""

import re

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.words import content

_FILLER = re.compile(
    r"(?:, )?\b(?:u+h+m*|u+m+|erm?|hm+|mm+(?:-hmm)?)\b,?"
    r"|(?:^|, )(?:like|you know|I mean|I guess|I think|basically|kind of|sort of|actually),",
    re.IGNORECASE,
)
_STUTTER = re.compile(r"\b((?:[^\W\d][\w']* ){0,2}[^\W\d][\w']*)(?:[,…]* \1\b)+", re.IGNORECASE)
_OPENER = re.compile(
    r"^\W*(?:(?:so|and|but|okay|ok|yeah|yes|yep|well|alright|all right|cool|great|sure|oh|then"
    r"|also|anyway|perfect|fine|(?:right|good|no|now)(?=[,.]))\b\W*)+",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"^\W*(?:\[ \]|(?:todo|to-do|action(?: item)?(?: for \w+)?|decision|decided|agreed)\s*:)\s*",
    re.IGNORECASE,
)
_PROMISE = re.compile(
    r"^.{0,40}?\b(?:(?:I|we)(?:'ll| will| can| could| should| need to| have to|'m gonna|'m going to"
    r"|'re gonna|'re going to)|let me|let's|(?:can|could|would) you)"
    r"(?: just| also| please| probably| definitely| go ahead and| try to)*,? (?=\w)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.?!。？！])\s+")
_REASON = re.compile(r"\b(?:because|since|so that|that way|weil|parce que|porque),? ([^.?!]{12,})")
ENOUGH = 2  # content words


def without_hesitation(text: str) -> str:
    return _STUTTER.sub(r"\1", " ".join(_FILLER.sub(" ", text).split()))


def tidy(text: str) -> str:
    plain = _OPENER.sub("", _HEADING.sub("", without_hesitation(text)))
    plain = plain.strip(" ,;:.…–—*•").removeprefix("- ") or text.strip()
    first = plain.split(" ", 1)[0]
    return plain[:1].upper() + plain[1:] if first.islower() else plain


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def fullest_sentence(passage: Passage) -> str:
    return max(sentences(passage.text), key=lambda sentence: len(content(sentence)))


def own_words(draft: Draft, talk: Talk) -> str:
    """The gist that the labeller marked, or the fullest sentence of the exchange."""
    lines = [talk[index] for index in draft.lines]
    if draft.tier == 1:
        return tidy(_PROMISE.sub("", talk[draft.main].text))
    gists = [(p.labels.gist.score * p.score(draft.kind), _gist(p)) for p in lines if p.labels.gist]
    full = [(s * min(len(content(g)), 4), g) for s, g in gists if len(content(g)) >= ENOUGH]
    if full:
        return tidy(max(full)[1])
    sentence = max(map(fullest_sentence, lines), key=lambda text: len(content(text)))
    if len(content(sentence)) < ENOUGH:  # "Sure, I'll do that": what, was said just before
        before = talk.around(draft.lines[0], draft.lines[0], before=2)
        fuller = [index for index in before if len(talk[index].content) >= ENOUGH]
        if fuller and fuller[-1] not in draft.lines:
            draft.lines.insert(0, fuller[-1])
            sentence = fullest_sentence(talk[fuller[-1]])
    return tidy(_PROMISE.sub("", sentence) if draft.kind == "action" else sentence)


def reason_in(text: str) -> str | None:
    match = _REASON.search(text)
    return tidy(match[1]) if match else None


def _gist(passage: Passage) -> str:
    """A marked run, taken on to the end of its clause so that it never stops mid-phrase."""
    start, end = passage.labels.gist.span if passage.labels.gist else (0, 0)
    rest = re.match(r"(?:[^,.;?!…]|[.,](?=\d)){0,60}(?=[,.;?!…]|$)", passage.text[end:])
    # A gist that lost its "not" would say the opposite.
    denial = re.search(r"(?:\b(?:not|no|never)|\w+n't)\b[^,.;?!]{0,25}$", passage.text[:start])
    return passage.text[denial.start() if denial else start : end + (rest.end() if rest else 0)]
