"""Gives each stretch of the meeting a title and a line that stands for it."""

from dataclasses import dataclass

from core.extraction.adviser import Adviser, Phase
from core.extraction.briefs import brief, topic_brief_scene
from core.extraction.key_phrases import key_phrases, telling_lines
from core.extraction.naming import Pointer, title_in
from core.extraction.own_words import fullest_sentence, tidy
from core.extraction.passages import Talk
from core.extraction.pointers import TOPIC
from core.extraction.rewording import allowed_title
from core.extraction.scenes import TITLE, topic_scene
from core.extraction.views import topic_view, view_of
from core.extraction.writing import Write
from core.findings import Sentence, Topic
from core.transcript import Transcript, numbered

UNTITLED = "Conversation"
KEY_PHRASES = 6
SURE_TITLE = 0.6


@dataclass
class Subject:
    """A topic while it is being named."""

    stretch: range
    main: int  # the passage that stands for it
    shown: list[int]  # to a model
    title: str
    settled: bool = False


def subjects_of(stretches: list[range], talk: Talk, pointer: Pointer | None) -> list[Subject]:
    subjects = [_subject(stretch, talk) for stretch in stretches]
    if pointer:
        named = [subject for subject in subjects if subject.shown]
        views = [view_of(TOPIC, subject.shown[:1], subject.shown, talk) for subject in named]
        for subject, view, pointing in zip(named, views, pointer(views), strict=True):
            title, sureness = title_in(view, pointing)
            subject.title, subject.settled = title or subject.title, sureness >= SURE_TITLE
    return subjects


def write_titles(subjects: list[Subject], talk: Talk, write: Write, phase: Phase) -> None:
    named = [subject for subject in subjects if subject.shown]
    scenes = [topic_brief_scene(subject.shown, talk) for subject in named]
    replies = write([brief(TOPIC, [], scene.lines, talk) for scene in scenes])
    for subject, scene, wordings in zip(phase.over(named), scenes, replies, strict=True):
        if title := allowed_title(wordings, scene):
            subject.title, subject.settled = title, True


def word_titles(subjects: list[Subject], talk: Talk, adviser: Adviser, phase: Phase) -> None:
    for subject in phase.over([each for each in subjects if each.shown and not each.settled]):
        scene = topic_scene(subject.stretch, talk)
        wordings = adviser.word(scene.prompt(TITLE))
        if not talk.english and any(wording.by_small_model for wording in wordings):
            return
        subject.title = allowed_title(wordings, scene) or subject.title


def topics_of(subjects: list[Subject], talk: Talk, transcript: Transcript) -> tuple[Topic, ...]:
    """The topics cover every segment, also those that no tier was shown."""
    ids = tuple(segment.id for segment in transcript.segments)
    if not talk:
        return (Topic(numbered("top", 1), UNTITLED, ids),) if ids else ()
    position = {identifier: index for index, identifier in enumerate(ids)}
    edges = [0, *(position[talk[s.stretch.start].segment.id] for s in subjects[1:]), len(ids)]
    topics = []
    for number, subject in enumerate(subjects):
        line = talk[subject.main]
        summary = Sentence(tidy(fullest_sentence(line)), (line.citation,))
        covered = ids[edges[number] : edges[number + 1]]
        topics.append(Topic(numbered("top", number + 1), subject.title, covered, summary))
    return tuple(topics)


def _subject(stretch: range, talk: Talk) -> Subject:
    phrases = key_phrases(talk, stretch, KEY_PHRASES)
    telling = telling_lines(talk, stretch, phrases)
    title = tidy(", ".join(phrases[:3])) or UNTITLED
    return Subject(stretch, telling[0], topic_view(stretch, telling, talk), title)
