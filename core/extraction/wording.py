"""Has the language model word items and title topics. What the talk does not back is dropped."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.engines import Wording
from core.extraction.adviser import Adviser, short_name
from core.extraction.context import most_telling
from core.extraction.deadlines import without_deadline
from core.extraction.drafts import Draft
from core.extraction.grounding import borrowed_share, is_grounded, keeps_denials
from core.extraction.own_words import ASSIGNS, tidy, without_owner
from core.extraction.passages import Talk
from core.extraction.pointers import Clause, Naming
from core.extraction.scenes import EXAMPLES, TITLE, Scene, item_scene, request_for
from core.extraction.words import content, is_content, words
from core.findings import ACTION, DECISION, ID_PREFIXES, QUESTION
from core.tokens import rarity

# How much the model reads. The items that come after that keep their own words.
ALLOWANCE, LEAST_ALLOWANCE = 0.2, 8000  # a share of the talk; characters
LEAST_CHANCE, SURE, SURE_OF_MORE = 0.004, 0.008, 0.05
BACKED = 0.5
VOTE = 0.6
LEAST_BORROWED, MOST_DRAWN = 0.5, 3
AGREED = (ACTION, DECISION)
MOST_WORDS, MOST_TITLE_WORDS = 26, 9
_EXAMPLE_WORDS = content(" ".join(reply for _, reply in EXAMPLES))


def word_items(drafts: Iterable[Draft], talk: Talk, adviser: Adviser, guidance: str) -> None:
    """`drafts` come `in_wording_order`. `guidance` is for a domain's own kinds."""
    allowance = max(LEAST_ALLOWANCE, ALLOWANCE * sum(len(passage.text) for passage in talk))
    for draft in drafts:
        if draft.naming and allowance > 0:
            scene = item_scene(draft, talk)
            allowance -= len(scene.text)
            _word(draft, draft.naming, scene, adviser, guidance * (draft.kind not in ID_PREFIXES))


def in_wording_order(drafts: Iterable[Draft]) -> list[Draft]:
    """Those that need it: tasks and decisions first, and answered questions last."""
    wanted = (draft for draft in drafts if draft.naming and not draft.naming.stands_alone)
    return sorted(wanted, key=lambda d: (d.answer is not None, d.kind not in AGREED, -d.confidence))


def word_title(scene: Scene, adviser: Adviser) -> str | None:
    titles = (_whole(wording.text) for wording in adviser.word(scene.prompt(TITLE)))
    return next((title for title in titles if _is_title(title, scene)), None)


def _word(draft: Draft, naming: Naming, scene: Scene, adviser: Adviser, guidance: str) -> None:
    prompt = scene.prompt(f"{guidance}\n{request_for(draft)}".strip(), LEAST_CHANCE)
    tidied = (replace(one, text=_line(one.text, draft)) for one in adviser.word(prompt))
    wordings = [wording for wording in tidied if _may_replace(wording.text, draft, scene)]
    if draft.context:
        draft.context = most_telling(_with_votes(naming.clauses, wordings, content(draft.text)))
    own = scene.talk.content_of(draft.lines) | content(draft.line)
    if wording := next((one for one in wordings if _is_trusted(one, own, naming)), None):
        draft.text, draft.tier = wording.text, 3
        draft.heading = (
            None if content(draft.heading or "") & content(draft.text) else draft.heading
        )
        draft.later += _drawn_on(draft, scene)


def _line(reply: str, draft: Draft) -> str:
    text = _whole(reply)
    if draft.kind != ACTION:
        return text
    return without_deadline(without_owner(text, draft.person), draft.due)


def _is_trusted(wording: Wording, own: set[str], naming: Naming) -> bool:
    """A small model's line was false four times in ten where the pointer did not back it."""
    added = content(wording.text) - own
    backed = all(naming.backing.get(word, 0) > BACKED for word in added)
    likely = wording.chance >= (SURE_OF_MORE if added else SURE)
    return (backed and likely) or not wording.by_small_model


def _with_votes(clauses: list[Clause], wordings: list[Wording], said: set[str]) -> list[Clause]:
    """Even a line that cannot be trusted shows where the model looked for the subject."""
    voted = list(clauses)
    for wording in wordings:
        shared = [len((content(wording.text) - said) & content(clause.quote)) for clause in clauses]
        at = max(range(len(clauses)), key=lambda at: (shared[at], clauses[at].weight))
        vote = VOTE * wording.chance / sum(one.chance for one in wordings) * bool(shared[at])
        voted[at] = replace(voted[at], weight=voted[at].weight + vote)
    return voted


def _is_title(title: str, scene: Scene) -> bool:
    backed = _holds(title.lower(), scene.text) and _known_names(title, scene.text)
    return backed and not _repeats(title) and len(words(title)) <= MOST_TITLE_WORDS


def _may_replace(text: str, draft: Draft, scene: Scene) -> bool:
    in_form = len(words(text)) <= MOST_WORDS and text.endswith("?") == (draft.kind == QUESTION)
    in_form &= _repeats(text) <= max(1, _repeats(draft.text))
    backed = _holds(text, scene.text) and keeps_denials(text, draft.text)
    return in_form and backed and not (_mixes_people(text, draft) or _strays(text, draft, scene))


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


def _strays(text: str, draft: Draft, scene: Scene) -> bool:
    """Many words from other lines, or any that only came after the item, are of something else."""
    talk = scene.talk
    drawn = (content(text) & talk.content_of(scene.lines)) - talk.content_of(draft.lines)
    led_up = [*draft.later, *(index for index in scene.lines if index <= draft.lines[-1])]
    return len(drawn - content(draft.line)) > MOST_DRAWN or not drawn <= talk.content_of(led_up)


def _known_names(title: str, source: str) -> bool:
    """Titles may come In Capitals, so there a name is a word that no ordinary English text has."""
    return all(rarity(word) < 1 or content(word) <= content(source) for word in words(title))


def _drawn_on(draft: Draft, scene: Scene) -> list[int]:
    """The fewest and nearest further lines that have the wording's other words, to be cited."""
    talk, cited = scene.talk, []
    wanted = content(draft.text) - talk.content_of([*draft.lines, *draft.later])
    nearby = sorted(
        {*scene.stretch, *scene.lines}, key=lambda i: (i not in scene.lines, abs(i - draft.main))
    )
    while wanted & talk[best := max(nearby, key=lambda i: len(wanted & talk[i].content))].content:
        cited.append(best)
        wanted -= talk[best].content
    return cited
