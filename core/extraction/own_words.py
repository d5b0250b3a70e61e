"""Words an item from what the speakers said, with the hesitations taken out."""

import re
from itertools import takewhile

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.rules import from_cue
from core.extraction.words import DENIAL, content, is_english, words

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
_ASIDE = r"just|also|then|still|all|please|probably|definitely|actually|even"
# After one of these comes the verb of a task or a decision. Any other subject is part of the
# point, and so is that of "be made bigger".
LEAD_IN = re.compile(
    rf"\b(?:(?:I|we|you|someone|somebody)(?:['’](?:m|re|ve|d)| am| are| have)?(?: (?:{_ASIDE}))*"
    r"(?:['’]ll| will| should| must| can| could| gonna"
    r"| (?:needs?|have|has|going|decided|agreed|expect|plan|supposed) to)"
    r"|let me|let['’]s|please|(?:can|could|would|will) you|(?:shall|should) (?:I|we))"
    rf"(?:,? (?:{_ASIDE}|go ahead and|try to|have to|need to|be able to))*+,? (?!be\b)(?=\w)",
    re.IGNORECASE,
)
ASSIGNS = re.compile(r"@?(\w+)(?:['’]ll| will| should| needs to| is going to) (?!be\b)")
_SENTENCE_END = re.compile(r"(?<=[.?!。？！])\s+")
_REASON = re.compile(
    r"\b(?:because|since|so that(?= (?:we|they|it|you|the)\b)|that way"
    r"|weil|parce que|porque),? ([^.?!]{12,})"
)
NEAR = 50  # characters


def without_hesitation(text: str) -> str:
    plain = _STUTTER.sub(r"\1", " ".join(_FILLER.sub(" ", text).split()))
    # In German, "um", "er" and "die die" are no hesitations.
    return plain if plain == text or is_english([text]) else " ".join(text.split())


def tidy(text: str) -> str:
    plain = _OPENER.sub("", _HEADING.sub("", without_hesitation(text)))
    plain = plain.strip(" ,;:.…–—*•").removeprefix("- ") or text.strip()
    first = plain.split(" ", 1)[0]
    return plain[:1].upper() + plain[1:] if first.islower() else plain


def without_opener(text: str) -> str:
    """Still a part of `text`, to the letter."""
    return _OPENER.sub("", text).strip(" ,;:.…") or text.strip()


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def fullest_sentence(passage: Passage) -> str:
    return max(sentences(passage.text), key=_substance)


def own_words(draft: Draft, talk: Talk) -> str:
    """What follows an explicit cue, or else the fullest sentence of the exchange."""
    if draft.tier != 1:
        return tidy(max((fullest_sentence(talk[i]) for i in draft.lines), key=_substance))
    first, *more = sentences(_HEADING.sub("", from_cue(talk[draft.main], draft.kind)))
    said = " ".join([first, *takewhile(lambda sentence: "?" not in sentence, more)])
    lead = LEAD_IN.search(said)
    plain = lead and lead.start() < NEAR and not DENIAL.search(said, 0, lead.start())
    return tidy(said[lead.end() :] if lead and plain else said)


def without_owner(text: str, owner: str | None) -> str:
    """`text` without an opening "Ben will", since the owner is shown beside it and may change."""
    opening = ASSIGNS.match(text) or re.match(r"@?(\w+) to (?!be\b)", text)
    named = opening and owner and opening[1].casefold() in words(owner)
    return tidy(text[opening.end() :]) if opening and named else text


def reason_in(text: str) -> str | None:
    match = _REASON.search(text)
    return tidy(match[1]) if match else None


def _substance(text: str) -> int:
    return len(content(text))
