"""Which of a model's lines may stand for an item, and what taking one does to it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from core.engines import Wording
from core.extraction.adviser import short_name
from core.extraction.context import most_telling
from core.extraction.deadlines import without_deadline
from core.extraction.drafts import Draft
from core.extraction.grounding import borrowed_share, is_grounded, keeps_denials
from core.extraction.own_words import ASSIGNS, tidy, without_owner
from core.extraction.scenes import EXAMPLES, FOREIGN_EXAMPLES, Scene
from core.extraction.words import content, is_content, words
from core.findings import ACTION, QUESTION
from core.tokens import rarity

VOTE = 0.6
LEAST_BORROWED, MOST_DRAWN = 0.5, 3
MOST_WORDS, MOST_TITLE_WORDS = 26, 9
_EXAMPLE_WORDS = content(" ".join(reply for _, reply in (*EXAMPLES, *FOREIGN_EXAMPLES)))
_FINISHED = re.compile(
    r"\b(?:I|we)(?:['’]ve| have)?(?: already| just)? (\w+[^e]ed)\b", re.IGNORECASE
)


def allowed(wordings: Iterable[Wording], draft: Draft, scene: Scene) -> list[Wording]:
    """Tidied, and without those that the talk does not back."""
    tidied = (replace(one, text=_line(one.text, draft)) for one in wordings)
    return [wording for wording in tidied if _may_replace(wording.text, draft, scene)]


def allowed_title(wordings: Iterable[Wording], scene: Scene) -> str | None:
    titles = (_whole(wording.text) for wording in wordings)
    return next((title for title in titles if _is_title(title, scene)), None)


def added_by(text: str, draft: Draft, scene: Scene) -> set[str]:
    return content(text) - scene.talk.content_of(draft.lines) - content(draft.text)


def drawn_by(text: str, draft: Draft, scene: Scene) -> set[str]:
    """The words that it takes from other lines."""
    return added_by(text, draft, scene) & scene.talk.content_of(scene.lines)


def take(text: str, draft: Draft, scene: Scene) -> None:
    if drawn := drawn_by(text, draft, scene):  # its context now only has to show their source
        draft.context = [clause for clause in draft.context if drawn & content(clause.quote)]
    draft.text, draft.tier = text, 3
    draft.later += _drawn_on(draft, scene)


def vote_on_context(wordings: list[Wording], draft: Draft) -> None:
    """Even a line that cannot be trusted shows where the model looked for the subject."""
    if not (draft.naming and draft.naming.clauses):
        return
    clauses, said = draft.naming.clauses, content(draft.text)
    voted = list(clauses)
    for wording in wordings:
        shared = [len((content(wording.text) - said) & content(clause.quote)) for clause in clauses]
        at = max(range(len(clauses)), key=lambda at: (shared[at], clauses[at].weight))
        vote = VOTE * wording.chance / sum(one.chance for one in wordings) * bool(shared[at])
        voted[at] = replace(voted[at], weight=voted[at].weight + vote)
    draft.context = most_telling(voted)


def _line(reply: str, draft: Draft) -> str:
    text = _whole(reply)
    if draft.kind != ACTION:
        return text
    return without_deadline(without_owner(text, draft.person), draft.due)


def _is_title(title: str, scene: Scene) -> bool:
    backed = _holds(title.lower(), scene.text) and known_names(title, scene.text)
    return backed and not _repeats(title) and len(words(title)) <= MOST_TITLE_WORDS


def _may_replace(text: str, draft: Draft, scene: Scene) -> bool:
    in_form = len(words(text)) <= MOST_WORDS and text.endswith("?") == (draft.kind == QUESTION)
    in_form &= _repeats(text) <= max(1, _repeats(draft.text))
    backed = _holds(text, scene.text) and keeps_denials(text, draft.text)
    return (
        in_form and backed and not _mixes_people(text, draft) and not _reopens(text, draft, scene)
    )


def _repeats(text: str) -> int:
    return sum(map(is_content, words(text))) - len(content(text))


def _whole(reply: str) -> str:
    """Nothing, where the model ran out of room."""
    return "" if reply.endswith("…") else tidy(reply.strip('"*. '))


def _holds(text: str, source: str) -> bool:
    copied = len((content(text) & _EXAMPLE_WORDS) - content(source)) > 1
    return (
        not copied and is_grounded(text, source) and borrowed_share(text, source) >= LEAST_BORROWED
    )


def _mixes_people(text: str, draft: Draft) -> bool:
    """Ben's task is not to send something to Ben, nor something that Ana will do."""
    if draft.kind != ACTION:
        return False
    owner = words(short_name(draft.person)) if draft.person else []
    return bool(ASSIGNS.match(text) or {*owner[:1]} & {*words(text)} - {*words(draft.text)})


def _reopens(text: str, draft: Draft, scene: Scene) -> bool:
    """What someone has finished is no task."""
    finished = content(" ".join(_FINISHED.findall(scene.talk.text_of(draft.lines))))
    verbs = re.findall(r"(?:^|, | and )(\w+)", text)
    return draft.kind == ACTION and bool(content(" ".join(verbs)) & finished - content(draft.text))


def strays(text: str, draft: Draft, scene: Scene) -> bool:
    """Many words from other lines, or any that only came after the item, are of something else."""
    drawn = drawn_by(text, draft, scene)
    led_up = [*draft.later, *(index for index in scene.lines if index <= draft.lines[-1])]
    return len(drawn) > MOST_DRAWN or not drawn <= scene.talk.content_of(led_up)


def known_names(text: str, source: str) -> bool:
    """Whatever its capitals, a word that no ordinary English text has must be in the source."""
    return all(rarity(word) < 1 or content(word) <= content(source) for word in words(text))


def _drawn_on(draft: Draft, scene: Scene) -> list[int]:
    """The fewest and nearest further lines that have the wording's other words, to be cited."""
    talk, cited = scene.talk, []
    wanted = _telling(draft.text) - _telling(talk.text_of([*draft.lines, *draft.later]))
    nearby = sorted(
        {*scene.stretch, *scene.lines}, key=lambda i: (i not in scene.lines, abs(i - draft.main))
    )
    has = {index: _telling(talk[index].text) for index in nearby}
    while wanted & has[best := max(nearby, key=lambda i: len(wanted & has[i]))]:
        cited.append(best)
        wanted -= has[best]
    return cited


def _telling(text: str) -> set[str]:
    return content(text) | {*filter(str.isdigit, words(text))}
