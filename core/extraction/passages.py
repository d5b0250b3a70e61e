"""The transcript in passages: a cue each, or a few sentences of a long turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, log

from core.extraction.labels import LineLabels, Mark
from core.extraction.words import DENIAL, content, is_english
from core.findings import Citation
from core.transcript import Segment

LONGEST_PASSAGE = 260  # characters; what the labeller reads of a line
_BREAKS = (r"[.?!…。？！]\s+|[。？！]", r"[,;:，]\s*", r"\s+")


@dataclass
class Passage:
    segment: Segment
    text: str  # a substring of the segment's
    labels: LineLabels = field(default_factory=lambda: LineLabels({}))
    by_rule: set[str] = field(default_factory=set)  # labels that an explicit cue gave
    in_english: str = ""  # the language model's translation, of another language
    second_opinion: dict[str, float] = field(default_factory=dict)  # scores, once it has judged

    @property
    def speaker(self) -> str | None:
        return self.segment.speaker

    @property
    def citation(self) -> Citation:
        return Citation(self.segment.id, self.text)

    @cached_property
    def content(self) -> set[str]:
        return content(self.text)

    @property
    def tells(self) -> bool:
        """It is more than "yeah, okay". "We're not going to" is, though it names nothing."""
        return bool(self.content or DENIAL.search(self.text))

    def score(self, label: str) -> float:
        return self.labels.scores.get(label, 0.0)

    def marked(self, mark: Mark | None) -> str:
        return self.text[slice(*mark.span)] if mark else ""


class Talk(list[Passage]):
    """The passages of one meeting, in order."""

    @cached_property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(p.speaker for p in self if p.speaker))

    @cached_property
    def english(self) -> bool:
        return is_english(passage.text for passage in self)

    @cached_property
    def _weights(self) -> defaultdict[str, float]:
        counts = Counter(word for passage in self for word in passage.content)
        known = {word: log(1 + len(self) / (1 + count)) for word, count in counts.items()}
        return defaultdict(lambda: log(1 + len(self)), known)

    def weight(self, stems: set[str]) -> float:
        """Words count for more the fewer passages have them."""
        return fsum(map(self._weights.__getitem__, stems))  # the same in any order

    def overlap(self, one: set[str], other: set[str]) -> float:
        """How much of the smaller set the two share."""
        smaller = min(self.weight(one), self.weight(other))
        return self.weight(one & other) / smaller if smaller else 0.0

    def around(self, first: int, last: int, before: int = 0, after: int = 0) -> range:
        return range(max(0, first - before), min(len(self), last + after + 1))

    def sentence_to(self, index: int) -> str:
        """A passage, after the one before where captions cut its sentence in two."""
        before = self[max(0, index - 1)]
        goes_on = index and before.speaker == self[index].speaker and before.text[-1] not in ".?!"
        return self.text_of((index - 1, index) if goes_on else (index,))

    def content_of(self, indices: Sequence[int]) -> set[str]:
        return set[str]().union(*(self[index].content for index in indices))

    def text_of(self, indices: Sequence[int]) -> str:
        return " ".join(self[index].text for index in indices)


def log_odds(chance: float) -> float:
    kept = min(max(chance, 0.005), 0.995)
    return log(kept / (1 - kept))


def passages(segments: Sequence[Segment]) -> Talk:
    return Talk(Passage(segment, text) for segment in segments for text in _pieces(segment.text))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        cut = start + _last_break(text[start : start + LONGEST_PASSAGE])
        if piece := text[start:cut].strip():
            yield piece
        start = cut
    if rest := text[start:].strip():
        yield rest


def _last_break(text: str) -> int:
    for pattern in _BREAKS:
        if ends := [match.end() for match in re.finditer(pattern, text) if match.end() > 40]:
            return ends[-1]
    return len(text)
