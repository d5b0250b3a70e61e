"""Gives each stretch of the meeting a title and a line that stands for it."""

from core.extraction.adviser import Adviser, Phase
from core.extraction.key_phrases import key_phrases, telling_lines
from core.extraction.naming import Pointer, title_in
from core.extraction.own_words import fullest_sentence, tidy
from core.extraction.passages import Talk
from core.extraction.pointers import TOPIC
from core.extraction.scenes import topic_scene
from core.extraction.views import topic_view, view_of
from core.extraction.wording import word_title
from core.findings import Sentence, Topic
from core.transcript import Transcript, numbered

UNTITLED = "Conversation"
KEY_PHRASES = 6
SURE_TITLE = 0.6


def topics_of(
    stretches: list[range],
    talk: Talk,
    transcript: Transcript,
    pointer: Pointer | None,
    writer: Adviser | None,
    phase: Phase,
) -> tuple[Topic, ...]:
    """The topics cover every segment, also those that no tier was shown."""
    ids = tuple(segment.id for segment in transcript.segments)
    if not talk:
        return (Topic(numbered("top", 1), UNTITLED, ids),) if ids else ()
    position = {identifier: index for index, identifier in enumerate(ids)}
    edges = [0, *(position[talk[s.start].segment.id] for s in stretches[1:]), len(ids)]
    topics = []
    for number, stretch in enumerate(phase.over(stretches)):
        phrases = key_phrases(talk, stretch, KEY_PHRASES)
        telling = telling_lines(talk, stretch, phrases)
        shown = topic_view(stretch, telling, talk)
        named, sureness = "", 0.0
        if pointer and shown:
            view = view_of(TOPIC, shown[:1], shown, talk)
            named, sureness = title_in(view, *pointer([view]))
        title = named or tidy(", ".join(phrases[:3])) or UNTITLED
        if writer and phrases and sureness < SURE_TITLE:
            title = word_title(topic_scene(stretch, talk), writer) or title
        line = talk[telling[0]]
        summary = Sentence(tidy(fullest_sentence(line)), (line.citation,))
        covered = ids[edges[number] : edges[number + 1]]
        topics.append(Topic(numbered("top", number + 1), title, covered, summary))
    return tuple(topics)
