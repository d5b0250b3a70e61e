"""Gives each stretch of the meeting a title and a line that stands for it."""

import re

from core.extraction.adviser import Adviser, Phase
from core.extraction.own_words import fullest_sentence, tidy
from core.extraction.passages import Talk
from core.extraction.scenes import telling_lines, topic_scene
from core.extraction.wording import MOST_TITLE_WORDS, word_title
from core.extraction.words import content
from core.findings import Sentence, Topic
from core.transcript import Transcript, numbered

NAMES_IT = 0.25
UNTITLED = "Conversation"


def topics_of(
    stretches: list[range], talk: Talk, transcript: Transcript, writer: Adviser | None, phase: Phase
) -> tuple[Topic, ...]:
    """The topics cover every segment, also those that no tier was shown."""
    ids = tuple(segment.id for segment in transcript.segments)
    if not talk:
        return (Topic(numbered("top", 1), UNTITLED, ids),) if ids else ()
    position = {identifier: index for index, identifier in enumerate(ids)}
    edges = [0, *(position[talk[s.start].segment.id] for s in stretches[1:]), len(ids)]
    topics = []
    for number, stretch in enumerate(phase.over(stretches)):
        scene = topic_scene(stretch, talk)
        line = talk[telling_lines(talk, stretch, scene.keywords)[0]]
        worded = word_title(scene, writer) if writer and scene.keywords else None
        summary = Sentence(tidy(fullest_sentence(line)), (line.citation,))
        covered = ids[edges[number] : edges[number + 1]]
        topics.append(
            Topic(
                numbered("top", number + 1),
                worded or _title(talk, stretch, scene.keywords),
                covered,
                summary,
            )
        )
    return tuple(topics)


def _title(talk: Talk, stretch: range, phrases: list[str]) -> str:
    """What its opening called the subject, if the talk bears that out; else its key phrases."""
    for index in stretch[:2]:
        opening = talk[index]
        named = opening.marked(opening.labels.gist) if opening.score("topic") > NAMES_IT else ""
        taken_up = content(named) & talk.content_of(stretch[2:])
        if taken_up and len(named.split()) <= MOST_TITLE_WORDS:
            return tidy(re.sub(r"(?i)^(?:the|a|an|our) ", "", named))
    return tidy(", ".join(phrases[:3])) if phrases else UNTITLED
