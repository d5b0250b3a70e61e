"""What the writer reads: some talk, with an item's own words between stars.

Its adapter was trained on briefs of this form: train it again after changing that.
"""

from core.extraction.adviser import short_name
from core.extraction.drafts import Draft
from core.extraction.own_words import without_hesitation
from core.extraction.passages import Talk
from core.extraction.pointers import TOPIC
from core.extraction.scenes import Scene, fitting
from core.extraction.views import item_view

ROOM = 740  # characters of talk
NEAR, MOST_SUBJECTS = 2, 3


def brief_scene(draft: Draft, talk: Talk) -> Scene:
    """The item's own lines, those that name what it may be about, and the nearest others."""
    first, last = draft.lines[0], draft.lines[-1]
    shown = [index for index in item_view(draft.lines, talk) if index not in draft.lines]
    others = sorted(shown, key=lambda index: max(first - index, 2.5 * (index - last)))
    subjects = list(draft.naming.subjects.values())[:MOST_SUBJECTS] if draft.naming else []
    named = [index for index in subjects if index in shown]
    wanted = [*draft.lines, *draft.earlier, *others[:NEAR], *named, *others]
    return Scene(talk, range(0), fitting(wanted, talk, ROOM), [])


def topic_brief_scene(shown: list[int], talk: Talk) -> Scene:
    return Scene(talk, range(0), fitting(shown, talk, ROOM), [])


def brief(kind: str, own: list[int], lines: list[int], talk: Talk) -> str:
    parts = [
        "Title this topic:" if kind == TOPIC else f"Summarize the starred {kind.replace('_', ' ')}:"
    ]
    for before, index in zip([None, *lines], lines, strict=False):
        passage = talk[index]
        gap = before is not None and any(talk[i].tells for i in range(before + 1, index))
        if before is None or gap or talk[before].speaker != passage.speaker:
            parts.append(f"{'... ' * gap}{short_name(passage.speaker)}:")
        said = without_hesitation(passage.text.replace("*", ""))
        parts.append(f"*{said}*" if index in own else said)
    return " ".join(parts).replace("* *", " ")
