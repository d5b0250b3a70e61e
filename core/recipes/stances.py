"""Who went along with an item and who spoke against it, by what they said just after."""

import re

from core.extraction.own_words import sentences
from core.findings import Citation, Item
from core.meeting import Meeting
from core.notes.terms import is_figure, terms
from core.transcript import Segment

REPLIES = 3  # lines
_ASSENT = re.compile(
    r"\W*(?:(?:yes|yeah|yep|ok|okay)\W+)?(?:agreed|I agree|(?:that )?works for me|fine by me"
    r"|sounds good|(?:I'm )?happy with that|no objections?|none from me|let's do (?:it|that))"
    r"\b(?!.*(?:\bbut\b|\?))",
    re.IGNORECASE,
)
_DISSENT = re.compile(
    r"\b(?:I (?:\w+ly )?(?:disagree|object)|I (?:\w+ )?(?:don't|do not|can't) agree"
    r"|I'm (?:\w+ )?(?:against|not (?:convinced|comfortable|happy|sold))|not what we agreed"
    r"|(?:won't|not going to|not gonna) (?:work|happen|be ready)"
    r"|(?<!not a )bad idea|(?:un|not )realistic"
    r"|(?:that|this|it)(?:'s| is) a mistake|I thought we (?:had )?(?:said|agreed)"
    r"|I don't think (?:we (?:should|can)|that works|that's right))\b",
    re.IGNORECASE,
)
_CORRECTION = re.compile(r"\W*(?:no|wait|hang on|actually)[,.]", re.IGNORECASE)


class Stances:
    """English only: in other languages it finds nothing."""

    def __init__(self, meeting: Meeting) -> None:
        self._lines = meeting.transcript.segments
        self._place = {line.id: place for place, line in enumerate(self._lines)}

    def assent(self, item: Item) -> list[Citation]:
        """One line for each person."""
        agreed = {s.speaker: s for s in self._replies(item) if _ASSENT.match(_straight(s.text))}
        return [Citation(line.id, line.text) for name, line in agreed.items() if name]

    def dissent(self, item: Item) -> list[Citation]:
        """Objections, and figures put right."""
        stated = set(filter(is_figure, terms(item.citation.quote)))
        found = []
        for line in self._replies(item):
            other = set(filter(is_figure, terms(line.text))) - stated
            if stated and other and _CORRECTION.match(line.text):
                found.append(Citation(line.id, line.text))
            else:
                against = (s for s in sentences(line.text) if _DISSENT.search(_straight(s)))
                found += [Citation(line.id, sentence) for sentence in against][:1]
        return found

    def _replies(self, item: Item) -> list[Segment]:
        at = self._place[item.citation.segment_id]
        following = self._lines[at + 1 : at + 1 + REPLIES]
        return [line for line in following if line.speaker != self._lines[at].speaker]


def _straight(text: str) -> str:
    return text.replace("’", "'")
