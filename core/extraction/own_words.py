"""Words an item from what the speakers said, with the hesitations taken out."""

import re
from itertools import takewhile

from core.extraction.drafts import Draft
from core.extraction.passages import Passage, Talk
from core.extraction.rules import from_cue
from core.extraction.words import DENIAL, content, words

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
_CLAUSE_REST = re.compile(r"(?:[^,.;?!…]|[.,](?=\d)){0,90}(?=[,.;?!…]|$)")
_SENTENCE_END = re.compile(r"(?<=[.?!。？！])\s+")
_REASON = re.compile(r"\b(?:because|since|so that|that way|weil|parce que|porque),? ([^.?!]{12,})")
ENOUGH = 2  # content words
LOOK_BACK = 3  # passages
NEAR, LONGEST_RUN_UP = 50, 80  # characters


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
    if draft.tier == 1:
        first, *more = sentences(_HEADING.sub("", from_cue(talk[draft.main], draft.kind)))
        said = " ".join([first, *takewhile(lambda sentence: "?" not in sentence, more)])
        lead = LEAD_IN.search(said)
        plain = lead and lead.start() < NEAR and not DENIAL.search(said, 0, lead.start())
        return tidy(said[lead.end() :] if lead and plain else said)
    gists = [_gist(talk, index, draft.kind) for index in draft.lines]
    due = content(draft.due or "")  # "by the end of the month" says nothing of what

    def substance(text: str) -> int:
        return len(content(text) - due)

    full = [(score * min(substance(g), 4), g) for score, g in gists if substance(g) >= ENOUGH]
    if full:
        return tidy(max(full)[1])
    clauses = [_from_its_verb(talk[index]) for index in draft.lines]
    text = tidy(max(clauses, key=substance))
    if substance(text) < ENOUGH:  # "I'll look into it": what, was said just before
        before = talk.around(draft.lines[0], draft.lines[0] - 1, before=LOOK_BACK)
        subjects = {index: tidy(fullest_sentence(talk[index])) for index in before}
        if full_lines := [i for i, subject in subjects.items() if len(content(subject)) > ENOUGH]:
            draft.lines.insert(0, full_lines[-1])
            return f"“{subjects[full_lines[-1]]}”: {text}"
    return text


def without_owner(text: str, owner: str | None) -> str:
    """`text` without an opening "Ben will", since the owner is shown beside it and may change."""
    opening = re.match(r"@?(\w+)(?:['’]ll| will| to| should| is going to) (?!be\b)", text)
    named = opening and owner and opening[1].casefold() in words(owner)
    return tidy(text[opening.end() :]) if opening and named else text


def _from_its_verb(passage: Passage) -> str:
    """The fullest of what follows "I'll" or "please"; with no such words, the fullest sentence."""
    led = [s[m.end() :] for s in sentences(passage.text) if (m := LEAD_IN.search(s))]
    undenied = [] if DENIAL.search(passage.text) else led
    return max(undenied, key=lambda text: len(content(text)), default=fullest_sentence(passage))


def reason_in(text: str) -> str | None:
    match = _REASON.search(text)
    return tidy(match[1]) if match else None


def _gist(talk: Talk, index: int, kind: str) -> tuple[float, str]:
    """A marked run, from the verb or the start of its sentence to the end of its clause."""
    passage = talk[index]
    if not (gist := passage.labels.gist):
        return 0, ""
    text = talk.sentence_to(index)
    start, end = (edge + len(text) - len(passage.text) for edge in gist.span)
    if index + 1 < len(talk) and talk.sentence_to(index + 1) != talk[index + 1].text:
        text += f" {talk[index + 1].text}"
    opening = start - len(sentences(text[:start])[-1])
    leads = [m.end() for m in LEAD_IN.finditer(text, opening) if start - NEAR < m.end() <= end]
    verb = max((at for at in leads if at <= start), default=min(leads, default=None))
    if verb is None and start - opening > LONGEST_RUN_UP:
        opening = max(opening, text.rfind(", ", opening, start - NEAR // 2) + 1)
    # A gist that lost its "not" would say the opposite.
    clause = re.split(r", |\bbut ", text[opening:verb])[-1]
    begin = opening if verb is None or DENIAL.search(clause) else verb
    score = gist.score * passage.score(kind) * (1 if verb is None else 1.5)
    end = _clause_end(text, end, otherwise=end)
    # "It's for the old cluster" is no task without the "I can redo it" that follows.
    if verb is None and (promise := LEAD_IN.search(text, end, end + LONGEST_RUN_UP)):
        end = _clause_end(text, promise.end(), otherwise=end)
    return score, text[begin:end]


def _clause_end(text: str, start: int, *, otherwise: int) -> int:
    rest = _CLAUSE_REST.match(text, start)
    return rest.end() if rest else otherwise
