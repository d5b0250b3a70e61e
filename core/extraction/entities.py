"""A domain's own items: from the trained tier, and from the domain's patterns."""

import re
from collections import Counter
from collections.abc import Iterator

from core.domains.schema import BORROWED, SLOT, Domain, EntityRule
from core.due_dates import ANY_MONTH, ANY_WEEKDAY
from core.extraction.attributes import attributes_of, participant
from core.extraction.drafts import THRESHOLD, Draft, confidence
from core.extraction.own_words import tidy
from core.extraction.passages import Talk
from core.extraction.words import content, is_content, spelled_words

BEST_CUT = 0.55
LEAST_SHOWN = 0.4
CONFIDENCE_AT_CUT = 0.82  # the middle of the built-in domains' thresholds
PATTERN_CONFIDENCE = 0.92
MOST_NAMES = 8
OFTEN = 3
_EDGE = r"(?:(?<!\w)|(?!\w))"  # not within a word
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w-]{2,}(?: [A-Z][\w-]+){0,2}")
# Will and May are names too, but not in "Will we", "May be" or "in May".
_NO_NAME = (
    r"(?:^|(?<=[.?!:] )|(?<=[“\"]))(?:Will|May) (?:(?:I|we|you|s?he|it|they|the|there|th[ai][st]"
    r"|an?|our|be|do|have|need|not)\b|(?!\w+ed\b)[^,.?!]*\?)|May \d"
    r"|(?:(?<=\b[Ii]n )|(?<=\b(?:[Uu]ntil|[Ss]ince|early) )|(?<=\b(?:last|next|late) ))"
    r"May(?!['’]| \w+ed\b)"
)


def own_kinds(domain: Domain) -> dict[str, EntityRule]:
    return {kind: rule for kind, rule in domain.entity_definitions.items() if not rule.same_as}


def entities(talk: Talk, domain: Domain, *, names: bool) -> list[Draft]:
    claims: dict[int, list[Draft]] = {}
    mentions: list[Draft] = []
    for kind, rule in own_kinds(domain).items():
        if rule.found_in == "names":
            mentions += _often_named(kind, talk) if names else []
            continue
        found = {d.main: d for d in (*_labelled(kind, rule, talk), *_matched(kind, rule, talk))}
        for draft in found.values():
            if draft.confidence < (needed := domain.rule_for(kind).confidence_threshold):
                draft.confidence *= THRESHOLD / needed
            else:
                draft.confidence = max(draft.confidence, THRESHOLD)
            claims.setdefault(draft.main, []).append(draft)
    chosen = [
        max(rivals, key=lambda d: (d.sure, domain.rule_for(d.kind).priority, d.confidence))
        for rivals in claims.values()
    ]
    lines = {kind: {d.main for d in chosen if d.kind == kind} for kind in own_kinds(domain)}
    for draft in chosen:
        rule = domain.entity_definitions[draft.kind]
        said = talk[draft.main].text
        draft.text = said if rule.verbatim else tidy(said)
        draft.attributes = attributes_of(draft, rule, talk, lines[draft.kind])
        spoken = {a.name for a in rule.attributes if not a.source or a.source in BORROWED}
        for name in spoken & draft.attributes.keys():
            if isinstance(value := draft.attributes[name], str):
                draft.attributes[name] = unnamed(value, rule, talk)
            elif isinstance(value, list):
                draft.attributes[name] = [unnamed(part, rule, talk) for part in value]
    return chosen + mentions


def without_names(text: str, rule: EntityRule, talk: Talk) -> str:
    """A cause blames nobody, and research names no participant. Quotes stay as they were said."""
    if rule.verbatim or not (rule.blameless or rule.anonymous):
        return text
    text = unnamed(text, rule, talk)
    return text[:1].upper() + text[1:]


def unnamed(text: str, rule: EntityRule, talk: Talk) -> str:
    for speaker in talk.speakers if rule.blameless or rule.anonymous else ():
        spelled = [word[0] for word in spelled_words(speaker)]
        if parts := [
            w for w in spelled if is_content(w.casefold()) or w.title() in ("Will", "May")
        ]:
            capitalised = [part[0].upper() + part[1:] for part in parts]
            as_labelled = [part for part in parts if is_content(part.casefold())]
            name = "|".join(map(re.escape, dict.fromkeys(capitalised + as_labelled)))
            stand_in = "someone" if rule.blameless else participant(speaker, talk)
            text = re.sub(rf"\b(?!{_NO_NAME})(?:{name})(?: (?:{name}))*\b", stand_in, text)
    return re.sub(r"\bI\b(?!['’/])", "someone", text) if rule.blameless else text


def _labelled(kind: str, rule: EntityRule, talk: Talk) -> Iterator[Draft]:
    label = rule.like or kind
    for index, passage in enumerate(talk):
        score = passage.score(label)
        if score < LEAST_SHOWN:
            continue
        if score == max(talk[i].score(label) for i in talk.around(index, index, 2, 2)):
            yield Draft(kind, index, [index], confidence(score, BEST_CUT, CONFIDENCE_AT_CUT))


def _matched(kind: str, rule: EntityRule, talk: Talk) -> Iterator[Draft]:
    for pattern in rule.extraction_patterns:
        expression, slots = _expression(pattern), SLOT.findall(pattern)
        for index, passage in enumerate(talk):
            if match := expression.search(passage.text.replace("’", "'")):
                draft = Draft(kind, index, [index], PATTERN_CONFIDENCE, tier=1)
                draft.attributes = dict(zip(slots, map(str.strip, match.groups()), strict=True))
                yield draft


def _expression(pattern: str) -> re.Pattern[str]:
    """A slot takes a few words at the start, the rest of the clause at the end, else the least."""
    fixed = [r",?\s+".join(map(re.escape, part.split())) for part in SLOT.split(pattern)[::2]]
    pieces = [rf"(?<!\w){fixed[0]}"]
    for position, following in enumerate(fixed[1:]):
        opening = position == 0 and not fixed[0]
        slot = r"(\w+(?: (?-i:[A-Z])\w+)*)" if opening else r"([^.?!]+?)"
        closing = rf",?\s*{_EDGE}{following}" if following else r"(?=[,.?!;](?:\s|$)|$)"
        pieces.append(("" if opening else rf"{_EDGE},?\s*") + slot + closing)
    return re.compile("".join(pieces) + r"(?!\w)", re.IGNORECASE)


def _often_named(kind: str, talk: Talk) -> Iterator[Draft]:
    ignored = content(" ".join([*talk.speakers, *f"{ANY_MONTH}|{ANY_WEEKDAY}".split("|")]))
    said = [(name, i) for i, passage in enumerate(talk) for name in _NAME.findall(passage.text)]
    first = dict(reversed(said))
    counts = Counter(name for name, _ in said if content(name) and not content(name) & ignored)
    for name, count in counts.most_common(MOST_NAMES):
        if count >= OFTEN:
            score = min(0.95, 0.7 + count / 50)
            yield Draft(kind, first[name], [first[name]], score, name, tier=1)
