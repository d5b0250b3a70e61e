"""Names for voices, from people who introduce themselves or are plainly addressed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from core.transcript import NameSuggestion, Segment

_WORD = r"[A-ZÀ-ÖØ-Þ][^\W\d_A-Z](?:[^\W\d_]|-(?=\w))*"
_NAME = rf"(?P<name>(?:(?:Dr|Mr|Mrs|Ms|Prof)\.? )?{_WORD}(?: {_WORD})?)(?![\w'’])"
_LEAD = r"(?i:(?:okay|ok|so|and|well|right|now|alright|yeah|yes|great|um|uh),? )*"
_GREETING = (
    r"(?i:hi|hello|hey|(?:good )?(?:morning|afternoon|evening))(?: all| everyone| everybody)?"
)
_THEN = r"(?=[,.!]|$| (?:and|from|with|at|here|speaking)\b)"
_SELF, _NEXT, _PREVIOUS = 0, 1, -1
# Whose name it is, the weight of that evidence, and the wording.
_CUES = [
    (whose, weight, re.compile(pattern))
    for whose, weight, pattern in (
        (_SELF, 5, rf"\b(?i:my name(?: is|['’]s)|ich hei(?:ß|ss)e|mein name ist) {_NAME}"),
        (_SELF, 5, rf"\b(?i:je m['’]appelle|me llamo|mi nombre es|meu nome é|mi chiamo) {_NAME}"),
        (_SELF, 3, rf"(?:^|, ){_LEAD}I(?:['’]m| am) {_NAME}{_THEN}"),
        (_SELF, 3, rf"^{_LEAD}{_GREETING}, (?i:this is|it['’]s) {_NAME}{_THEN}"),
        (_SELF, 3, rf"^{_LEAD}(?:{_GREETING}, |(?i:this is) )?{_NAME} (?:here|speaking)[,.]"),
        (_NEXT, 2, rf"\b(?i:over to you|go ahead|take it away|your turn|about you),? {_NAME}[.?!]"),
        (_NEXT, 2, rf"^{_LEAD}{_NAME}, (?:\w+ ){{0,4}}(?:you|your)\b.*\?$"),
        (_NEXT, 2, rf"^{_LEAD}{_NAME}, (?:go ahead|over to you|your turn|you['’]re (?:up|next))"),
        (_NEXT, 2, rf"\b(?i:you|your)\b[^,]*, {_NAME}\?$"),
        (_PREVIOUS, 1, rf"^{_LEAD}{_GREETING},? {_NAME}[.!]$"),
        (_PREVIOUS, 2, rf"^{_LEAD}(?i:thanks|thank you)(?: very much| for that)?,? {_NAME}[,.!]"),
    )
]
_NOT_NAMES = frozenset(
    [
        "actually",
        "again",
        "all",
        "alright",
        "also",
        "and",
        "anybody",
        "anyone",
        "anyway",
        "basically",
        "bye",
        "but",
        "cool",
        "everybody",
        "everyone",
        "excellent",
        "finally",
        "fine",
        "first",
        "folks",
        "fortunately",
        "friday",
        "god",
        "good",
        "great",
        "guys",
        "hello",
        "hey",
        "hi",
        "hmm",
        "honestly",
        "hopefully",
        "however",
        "like",
        "listen",
        "look",
        "madam",
        "maybe",
        "monday",
        "morning",
        "next",
        "no",
        "nobody",
        "nothing",
        "now",
        "obviously",
        "oh",
        "ok",
        "okay",
        "otherwise",
        "over",
        "people",
        "perfect",
        "please",
        "question",
        "really",
        "right",
        "same",
        "saturday",
        "second",
        "see",
        "sir",
        "so",
        "somebody",
        "someone",
        "sorry",
        "still",
        "sunday",
        "sure",
        "team",
        "thanks",
        "then",
        "thursday",
        "today",
        "tomorrow",
        "tuesday",
        "uh",
        "um",
        "unfortunately",
        "wait",
        "wednesday",
        "well",
        "yeah",
        "yep",
        "yes",
        "yesterday",
        "american",
        "australian",
        "british",
        "canadian",
        "chinese",
        "dutch",
        "english",
        "french",
        "german",
        "indian",
        "irish",
        "italian",
        "japanese",
        "scottish",
        "spanish",
        "swiss",
        "welsh",
    ]
)
ANSWER_MS = 5000


def suggest_names(segments: Sequence[Segment]) -> tuple[NameSuggestion, ...]:
    """At most one name for a voice, and one voice for a name. Best evidence first."""
    # What is also written in lower case is a word that merely starts a sentence.
    ordinary = {word for s in segments for word in re.findall(r"\w+", s.text) if word.islower()}
    weights: Counter[tuple[str, str]] = Counter()
    best: dict[tuple[str, str], tuple[int, NameSuggestion]] = {}
    for weight, suggestion in _evidence(segments):
        first = suggestion.name.split(". ")[-1].split()[0].lower()
        if first in _NOT_NAMES or (weight < 3 and first in ordinary):
            continue
        key = (suggestion.speaker, first)
        weights[key] += weight
        if key not in best or weight > best[key][0]:
            best[key] = (weight, suggestion)
    chosen: dict[str, NameSuggestion] = {}
    for (speaker, first), _ in weights.most_common():
        if first not in chosen and all(other.speaker != speaker for other in chosen.values()):
            chosen[first] = best[speaker, first][1]
    return tuple(chosen.values())


def _evidence(segments: Sequence[Segment]) -> Iterator[tuple[int, NameSuggestion]]:
    for at, segment in enumerate(segments):
        for whose, weight, cue in _CUES:
            if not (0 <= at + whose < len(segments) and (match := cue.search(segment.text))):
                continue
            named = segments[at + whose]
            if named.speaker and (whose == _SELF or _converse(segment, named)):
                yield weight, NameSuggestion(named.speaker, match["name"], segment.id)


def _converse(one: Segment, other: Segment) -> bool:
    pause_ms = max(one.start_ms or 0, other.start_ms or 0) - min(one.end_ms or 0, other.end_ms or 0)
    return one.speaker != other.speaker and pause_ms <= ANSWER_MS
