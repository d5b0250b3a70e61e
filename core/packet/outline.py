"""A meeting looked up by line, speaker and topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from core.findings import MENTION, Item, Topic
from core.meeting import Meeting
from core.sources.identity import slug
from core.transcript import Segment, clock, number_of

HIGH_CONFIDENCE = 0.85
MEDIUM_CONFIDENCE = 0.7
_DETECTION_CONFIDENCE = {
    "vtt_voice_tag": 0.95,
    "prefix_pattern": 0.9,
    "bracket_pattern": 0.85,
    "voice": 0.7,
    "contextual": 0.6,
}


@dataclass
class Speaker:
    id: str
    name: str
    segments: list[Segment] = field(default_factory=list)

    @property
    def detection(self) -> str:
        """The commonest way in which the source names them."""
        ways = Counter(s.detection for s in self.segments if s.detection != "contextual")
        return (ways.most_common(1)[0][0] or "prefix_pattern") if ways else "contextual"

    @property
    def confidence(self) -> float:
        return _DETECTION_CONFIDENCE[self.detection]


class Outline:
    def __init__(self, meeting: Meeting) -> None:
        self.meeting = meeting
        self.segments = {segment.id: segment for segment in meeting.transcript.segments}
        self.speakers = _speakers(meeting.transcript.segments)
        self.topics = [topic for topic in meeting.findings.topics if topic.segment_ids]
        self.topic_of = {line: topic for topic in self.topics for line in topic.segment_ids}
        self.items_on: dict[str, list[Item]] = defaultdict(list)
        for item in meeting.findings.items:
            self.items_on[item.citation.segment_id].append(item)

    def lines_of(self, topic: Topic) -> list[Segment]:
        return [self.segments[line] for line in topic.segment_ids]

    def sure_items_of(self, topic: Topic) -> list[Item]:
        """What came of a topic."""
        items = (item for line in topic.segment_ids for item in self.items_on.get(line, ()))
        return [item for item in items if self.meeting.is_sure(item) and item.kind != MENTION]


def moment(segment_id: str, start_ms: int | None) -> str:
    """What a citation shows: the time, or the line's number where there is none."""
    return f"line {number_of(segment_id)}" if start_ms is None else clock(start_ms)


def confidence_level(confidence: float) -> str:
    if confidence >= HIGH_CONFIDENCE:
        return "high"
    return "medium" if confidence >= MEDIUM_CONFIDENCE else "low"


def _speakers(segments: Iterable[Segment]) -> dict[str, Speaker]:
    speakers: dict[str, Speaker] = {}
    taken: set[str] = set()
    for segment in segments:
        if not (name := segment.speaker):
            continue
        if name not in speakers:
            word = slug(name.casefold())
            while not word or word in taken:
                word = f"{word or 'speaker'}-{len(speakers) + 1}"
            taken.add(word)
            speakers[name] = Speaker(f"spk-{word}", name)
        speakers[name].segments.append(segment)
    return speakers
