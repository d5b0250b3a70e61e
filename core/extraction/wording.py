"""Has the language model word items, and decides how far to trust each line."""

from collections.abc import Iterable

from core.engines import Wording
from core.extraction.adviser import Adviser
from core.extraction.drafts import Draft
from core.extraction.passages import Talk
from core.extraction.pointers import Naming
from core.extraction.rewording import added_by, allowed, strays, take, vote_on_context
from core.extraction.scenes import Scene, item_scene, request_for
from core.extraction.words import DENIAL
from core.findings import ACTION, DECISION, ID_PREFIXES

# How much the model reads. The items that come after that keep their own words.
ALLOWANCE, LEAST_ALLOWANCE = 0.14, 6000  # a share of the talk; characters
LEAST_CHANCE, SURE, SURE_OF_MORE = 0.004, 0.008, 0.05
BACKED = 0.5
AGREED = (ACTION, DECISION)


def word_items(drafts: Iterable[Draft], talk: Talk, adviser: Adviser, guidance: str) -> None:
    """`drafts` come `in_wording_order`. `guidance` is for a domain's own kinds."""
    allowance = max(LEAST_ALLOWANCE, ALLOWANCE * sum(len(passage.text) for passage in talk))
    for draft in drafts:
        if draft.naming and allowance > 0:
            scene = item_scene(draft, talk)
            allowance -= len(scene.text)
            _word(draft, draft.naming, scene, adviser, guidance * (draft.kind not in ID_PREFIXES))


def word_in_their_language(drafts: Iterable[Draft], talk: Talk, adviser: Adviser) -> None:
    """Only a large model can. The checks know no "not" but the English one."""
    for draft in drafts:
        if not any(DENIAL.search(talk[index].in_english) for index in draft.lines):
            scene = item_scene(draft, talk)
            wordings = adviser.word(scene.prompt(request_for(draft)))
            if any(wording.by_small_model for wording in wordings):
                return
            for wording in _near(wordings, draft, scene)[:1]:
                take(wording.text, draft, scene)


def in_wording_order(drafts: Iterable[Draft]) -> list[Draft]:
    """Those that need it: tasks and decisions first, and answered questions last."""
    wanted = (draft for draft in drafts if draft.naming and not draft.naming.stands_alone)
    return sorted(wanted, key=lambda d: (d.answer is not None, d.kind not in AGREED, -d.confidence))


def _word(draft: Draft, naming: Naming, scene: Scene, adviser: Adviser, guidance: str) -> None:
    prompt = scene.prompt(f"{guidance}\n{request_for(draft)}".strip(), LEAST_CHANCE)
    wordings = _near(adviser.word(prompt), draft, scene)
    if draft.context:
        vote_on_context(wordings, draft)
    for wording in wordings:
        # Where the writer would not guess, a small model's guess was false one time in two.
        outclassed = draft.writer_doubts and wording.by_small_model
        if not outclassed and _is_trusted(wording, added_by(wording.text, draft, scene), naming):
            take(wording.text, draft, scene)
            return


def _near(wordings: list[Wording], draft: Draft, scene: Scene) -> list[Wording]:
    return [one for one in allowed(wordings, draft, scene) if not strays(one.text, draft, scene)]


def _is_trusted(wording: Wording, added: set[str], naming: Naming) -> bool:
    """A small model's line was false four times in ten where the pointer did not back it."""
    backed = all(naming.backing.get(word, 0) > BACKED for word in added)
    likely = wording.chance >= (SURE_OF_MORE if added else SURE)
    return (backed and likely) or not wording.by_small_model
