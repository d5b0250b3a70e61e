"""Has the language model word items and title topics. What the talk does not back is dropped."""

from collections.abc import Iterable

from core.extraction.adviser import Adviser, short_name
from core.extraction.deadlines import without_deadline
from core.extraction.drafts import Draft
from core.extraction.grounding import borrowed_share, is_grounded, keeps_denials
from core.extraction.own_words import tidy
from core.extraction.passages import Talk
from core.extraction.scenes import EXAMPLES, TITLE, Scene, item_scene, request_for
from core.extraction.words import content, is_content, points_away, words
from core.findings import ACTION, ID_PREFIXES, QUESTION
from core.tokens import rarity

# How much the model reads before answered questions keep their own words.
ALLOWANCE, LEAST_ALLOWANCE = 0.2, 8000  # a share of the talk; characters
SURE = 0.04  # of the less likely lines, about four in ten say more than the talk does
LEAST_BORROWED = 0.6
MOST_WORDS, MOST_TITLE_WORDS = 26, 9
_EXAMPLE_WORDS = content(" ".join(reply for _, reply in EXAMPLES))


def word_items(drafts: Iterable[Draft], talk: Talk, adviser: Adviser, guidance: str) -> None:
    """`drafts` come `in_wording_order`. `guidance` is for a domain's own kinds."""
    allowance = max(LEAST_ALLOWANCE, ALLOWANCE * sum(len(passage.text) for passage in talk))
    scene = None
    for draft in drafts:
        if draft.kind == QUESTION and _stands_alone(draft.text):
            continue
        if not (scene and scene.shows(draft)):  # a scene just read costs the model nothing
            if draft.answer is not None and allowance < 0:
                continue
            scene = item_scene(draft, talk)
            allowance -= len(scene.text)
        _word(draft, scene, adviser, "" if draft.kind in ID_PREFIXES else guidance)


def in_wording_order(drafts: Iterable[Draft]) -> list[Draft]:
    """Last first, since a scene looks back. Answered questions get what time is left."""
    return sorted(drafts, key=lambda draft: (draft.answer is not None, -draft.main))


def word_title(scene: Scene, adviser: Adviser) -> str | None:
    titles = (_whole(wording.text) for wording in adviser.word(scene.prompt(TITLE)))
    return next((title for title in titles if _is_title(title, scene)), None)


def _word(draft: Draft, scene: Scene, adviser: Adviser, guidance: str) -> None:
    for wording in adviser.word(scene.prompt(f"{guidance}\n{request_for(draft)}".strip(), SURE)):
        if wording.chance >= SURE and _may_replace(text := _whole(wording.text), draft, scene):
            draft.text, draft.tier = without_deadline(text, draft.due), 3
            draft.later += _drawn_on(draft, scene)
            return


def _is_title(title: str, scene: Scene) -> bool:
    backed = _holds(title.lower(), scene.text) and _known_names(title, scene.text)
    repeats = len(content(title)) < sum(map(is_content, words(title)))
    return backed and not repeats and len(words(title)) <= MOST_TITLE_WORDS


def _may_replace(text: str, draft: Draft, scene: Scene) -> bool:
    in_form = len(words(text)) <= MOST_WORDS and text.endswith("?") == (draft.kind == QUESTION)
    backed = _holds(text, scene.text) and keeps_denials(text, draft.text)
    return in_form and backed and not (_names_its_owner(text, draft) or _strays(text, draft, scene))


def _stands_alone(question: str) -> bool:
    """The speaker's own words are already a whole question, and nothing is truer."""
    whole = question.endswith("?") and 3 <= len(content(question)) <= 10
    return whole and not points_away(question)


def _whole(reply: str) -> str:
    """Nothing, where the model ran out of room."""
    return "" if reply.endswith("…") else tidy(reply.strip('"*. '))


def _holds(text: str, source: str) -> bool:
    copied = len((content(text) & _EXAMPLE_WORDS) - content(source)) > 1
    return (
        not copied and is_grounded(text, source) and borrowed_share(text, source) >= LEAST_BORROWED
    )


def _names_its_owner(text: str, draft: Draft) -> bool:
    """Ben's task is not to send something to Ben: the model has mixed up who does what."""
    owner = words(short_name(draft.person)) if draft.kind == ACTION and draft.person else []
    return bool(owner) and owner[0] in set(words(text)) - set(words(draft.text))


def _strays(text: str, draft: Draft, scene: Scene) -> bool:
    """A word from the keywords alone, or from what came next, is mostly about something else."""
    own = [*draft.lines, *draft.later]
    led_up = scene.talk.content_of([*own, *(i for i in scene.lines if i <= draft.lines[-1])])
    names = content(" ".join(scene.talk.speakers))
    return bool((content(text) & content(scene.text)) - led_up - names - content(draft.text))


def _known_names(title: str, source: str) -> bool:
    """Titles may come In Capitals, so there a name is a word that no ordinary English text has."""
    return all(rarity(word) < 1 or content(word) <= content(source) for word in words(title))


def _drawn_on(draft: Draft, scene: Scene) -> list[int]:
    """The fewest and nearest further lines that have the wording's other words, to be cited."""
    talk, cited = scene.talk, []
    wanted = content(draft.text) - talk.content_of([*draft.lines, *draft.later])
    nearby = sorted(scene.stretch, key=lambda i: (i not in scene.lines, abs(i - draft.main)))
    while wanted & talk[best := max(nearby, key=lambda i: len(wanted & talk[i].content))].content:
        cited.append(best)
        wanted -= talk[best].content
    return cited
