"""Which lines the pointer is shown, to find the words that name an item or a topic."""

from collections.abc import Iterable

from core.extraction.labels import Line
from core.extraction.passages import Talk
from core.extraction.pointers import View

ROOM, ROOM_AFTER, ROOM_TO_OPEN = 1150, 180, 650  # characters
LOOK_BACK, LOOK_BACK_FOR_OPENING = 30, 80  # passages
OPENS = 0.3


def view_of(kind: str, own: list[int], shown: list[int], talk: Talk) -> View:
    lines = [Line(talk[i].speaker, talk[i].text) for i in shown]
    return View(kind, lines, shown, own)


def item_view(lines: list[int], talk: Talk) -> list[int]:
    """The item's lines, those before and after, and those that opened their subject."""
    first, last = lines[0], lines[-1]
    following = _filled(talk.around(last + 1, last, after=3), talk, ROOM_AFTER)
    room = ROOM - len(talk.text_of([*lines, *following]))
    earlier = (i for i in reversed(talk.around(first, last, LOOK_BACK)) if i not in lines)
    shown = sorted([*lines, *following, *_filled(earlier, talk, room)])
    return sorted({*_opening(first, talk), *shown})


def topic_view(stretch: range, telling: list[int], talk: Talk) -> list[int]:
    """How the stretch opens, then its most `telling` lines."""
    opening = _filled(stretch, talk, ROOM_TO_OPEN)
    rest = (index for index in telling if index not in opening)
    return sorted([*opening, *_filled(rest, talk, ROOM - len(talk.text_of(opening)))])


def _opening(index: int, talk: Talk) -> list[int]:
    for start in reversed(talk.around(index, index, LOOK_BACK_FOR_OPENING)):
        if talk[start].score("topic") > OPENS:
            says_what = len(talk[start].content) > 3 or start == index
            return [start] if says_what else [start, start + 1]
    return []


def _filled(indices: Iterable[int], talk: Talk, room: int) -> list[int]:
    chosen = []
    for index in indices:
        if talk[index].tells:
            if (room := room - len(talk[index].text)) < 0:
                break
            chosen.append(index)
    return chosen
