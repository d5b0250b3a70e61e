"""Has the writer put items into lines, and decides how far to trust each.

Its line is less often false if it keeps to the item's own talk. One that takes a subject from other
lines is false four times in ten, so the writer must be sure of it and the pointer must
find those words likely too.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from core.engines import Wording
from core.extraction.adviser import Phase
from core.extraction.briefs import brief, brief_scene
from core.extraction.drafts import Draft
from core.extraction.passages import Talk
from core.extraction.rewording import allowed, drawn_by, known_names, take, vote_on_context
from core.extraction.scenes import Scene
from core.extraction.words import DENIAL, content

Write = Callable[[Sequence[str]], Iterable[list[Wording]]]
BACKED, BACKED_BESIDE = 0.5, 0.4
SURE = 0.77  # a chance for each word
_UNREADABLE = re.compile(r"[<~^{}\\≤≥±]")


def write_items(drafts: list[Draft], talk: Talk, write: Write, phase: Phase) -> list[Draft]:
    """Returns those whose subject it could not be trusted to name."""
    scenes = [brief_scene(draft, talk) for draft in drafts]
    briefs = [brief(d.kind, d.lines, s.lines, talk) for d, s in zip(drafts, scenes, strict=True)]
    for draft, scene, reply in zip(phase.over(drafts), scenes, write(briefs), strict=True):
        wordings = [w for w in allowed(reply, draft, scene) if _is_sound(w.text, draft, scene)]
        trusted = next((one for one in wordings if _is_trusted(one, draft, scene)), None)
        if draft.context or not trusted:
            vote_on_context(wordings, draft)
        if trusted:
            take(trusted.text, draft, scene)
        draft.writer_doubts = not trusted
    return [draft for draft in drafts if draft.writer_doubts]


def _is_sound(text: str, draft: Draft, scene: Scene) -> bool:
    """It adds no "not", and has lost nothing to the gaps in the writer's vocabulary."""
    said = f"{scene.talk.text_of(draft.lines)} {draft.text}"
    denies_more = DENIAL.search(text) and not DENIAL.search(said)
    return not (denies_more or _UNREADABLE.search(said + text)) and known_names(text, scene.text)


def _is_trusted(wording: Wording, draft: Draft, scene: Scene) -> bool:
    backing = draft.naming.backing if draft.naming else {}

    def is_backed(stems: set[str], least: float) -> bool:
        return not stems or fmean(backing.get(stem, 0) for stem in stems) >= least

    drawn = drawn_by(wording.text, draft, scene)
    if wording.chance >= SURE ** (len(wording.text.split()) + 1):
        return is_backed(drawn, BACKED)
    # The rest of the item's own lines often makes another point.
    beside = content(wording.text) & scene.talk.content_of(draft.lines) - content(draft.text)
    return not drawn and is_backed(beside, BACKED_BESIDE)
