"""Puts an item's line together from the runs of words that the pointer offers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from core.extraction.context import clauses_around, most_telling, sentence_of
from core.extraction.drafts import Draft
from core.extraction.labels import Mark
from core.extraction.own_words import tidy, without_hesitation
from core.extraction.passages import Talk
from core.extraction.pointers import Naming, Point, Pointing, View
from core.extraction.views import item_view, view_of
from core.extraction.words import DENIAL, FUNCTION_WORDS, content, words
from core.findings import ACTION, DECISION, QUESTION
from core.tokens import looks_like_a_name

Pointer = Callable[[Sequence[View]], Iterable[Pointing]]
VAGUE, NEEDS_HEADING, NEEDS_VERB = 0.45, 0.27, 0.5
# About a third of the less sure guesses were graded false.
SURE_POINT, SURE_REFERENT, SURE_HEADING, SURE_VERB = 0.5, 0.8, 0.65, 0.55
OWN_CHANCE = 0.25  # how far a run's own chance counts beside the others' support for it
MOST_SUBJECTS = 4
_CLAUSE_START = re.compile(r"[,.;:?!…] |\b(?:but|so|and|then) ", re.IGNORECASE)


def name_items(drafts: list[Draft], talk: Talk, pointer: Pointer) -> None:
    views = [view_of(d.kind, d.lines, item_view(d.lines, talk), talk) for d in drafts]
    for draft, view, pointing in zip(drafts, views, pointer(views), strict=True):
        if pointing.points:
            _name(draft, view, pointing)


def title_in(view: View, pointing: Pointing) -> tuple[str, float]:
    """With how sure the pointer is of it."""
    if not pointing.points:
        return "", 0
    point, support = _point(pointing, view)
    title = tidy(view.said(point.mark))
    headings = _adding(pointing.headings, content(title), title, view)
    heading = (
        _if_sure(headings, view, SURE_HEADING) if point.needs_heading > NEEDS_HEADING else None
    )
    return f"{tidy(view.said(heading))}: {title}" if heading else title, support


def _name(draft: Draft, view: View, pointing: Pointing) -> None:
    point, support = _point(pointing, view)
    said = view.said(point.mark)
    vague = point.vague if point.vague and point.vague.score > VAGUE else None
    kept = content(said) - content(view.said(vague) if vague else "")
    referents = _adding(pointing.referents, kept, said, view)
    referent = _if_sure(referents, view, SURE_REFERENT) if vague else None
    mark, text = _worded(point, support, referent, view)
    lacks = point.needs_heading > NEEDS_HEADING or len(content(text)) < 2
    headings = _adding(pointing.headings, content(text), text, view)
    heading = _if_sure(headings, view, SURE_HEADING) if lacks and not vague else None
    subjects = headings + [Mark(m.span, m.score * (1 if vague else 0.5)) for m in referents]
    rivals = [p.mark for p in pointing.points if not content(view.said(p.mark)) & content(said)]
    stands_alone = support > SURE_POINT and not (lacks or vague) and text == said
    draft.text = tidy(text).removesuffix("?") + "?" * (draft.kind == QUESTION)
    draft.naming = Naming(
        tidy(view.said(_with_its_denial(point.mark, view))),
        stands_alone,
        content(view.said(heading)) if heading else set(),
        clauses_around(mark, subjects + rivals, view),
        _distinct(subjects, view),
        _backing([p.mark for p in pointing.points] + pointing.referents + pointing.headings, view),
    )
    if lacks or (vague and not referent) or support <= SURE_POINT:
        draft.context = most_telling(draft.naming.clauses)
    places = {place for used in (mark, referent) if used for place in view.places_of(used)}
    draft.later += sorted(places - {*draft.lines})


def _point(pointing: Pointing, view: View) -> tuple[Point, float]:
    points = {point.mark: point for point in pointing.points}
    mark, support = _agreed(list(points), view)
    return points[mark], support


def _worded(point: Point, support: float, referent: Mark | None, view: View) -> tuple[Mark, str]:
    """The point, with a sure referent or verb. If it is doubtful or says little, its sentence."""
    mark = _with_its_denial(point.mark, view)
    said = view.said(mark)
    if point.vague and referent:
        spans = (mark.span[0], point.vague.span[0]), (point.vague.span[1], mark.span[1])
        before, after = (view.said(Mark(span, 1)) for span in spans)
        return mark, before + _within_a_line(referent, view) + after
    verbs = point.verbs if view.kind in (ACTION, DECISION) and mark is point.mark else {}
    verb = next((verb for verb, chance in verbs.items() if chance > SURE_VERB), None)
    if verb and support > SURE_POINT:
        return mark, f"{verb} {_within_a_line(mark, view)}"
    if support <= SURE_POINT or sum(verbs.values()) > NEEDS_VERB or len(content(said)) < 2:
        mark = sentence_of(mark, view)
    return mark, view.said(mark)


def _agreed(marks: list[Mark], view: View) -> tuple[Mark, float]:
    """The run that shares most with the likely ones, which often differ by a word. And how much."""
    said = [content(view.said(mark)) or set(words(view.said(mark))) for mark in marks]

    def support(one: set[str]) -> float:
        shared = (2 * len(one & other) / (len(one) + len(other) or 1) for other in said)
        return sum(share * mark.score for share, mark in zip(shared, marks, strict=True))

    ranked = zip(marks, map(support, said), strict=True)
    return max(ranked, key=lambda pair: pair[1] * pair[0].score ** OWN_CHANCE)


def _if_sure(marks: list[Mark], view: View, least: float) -> Mark | None:
    mark, support = _agreed(marks, view) if marks else (None, 0)
    return mark if support > least else None


def _adding(marks: list[Mark], kept: set[str], text: str, view: View) -> list[Mark]:
    """The runs that add to `text`, and do not mostly repeat its `kept` words."""
    said = {mark: content(view.said(mark)) for mark in marks}
    return [m for m in marks if said[m] - content(text) and 2 * len(said[m] & kept) <= len(said[m])]


def _distinct(marks: list[Mark], view: View) -> dict[str, int]:
    found: dict[str, int] = {}
    while marks and len(found) < MOST_SUBJECTS:
        best, _ = _agreed(marks, view)
        found[_within_a_line(best, view)] = view.places_of(best)[0]
        marks = [mark for mark in marks if not content(view.said(mark)) & content(view.said(best))]
    return found


def _backing(marks: list[Mark], view: View) -> dict[str, float]:
    backing: defaultdict[str, float] = defaultdict(float)
    for mark in marks:
        for word in content(view.said(mark)):
            backing[word] += mark.score
    return dict(backing)


def _with_its_denial(mark: Mark, view: View) -> Mark:
    """A point that lost its "not" would say the opposite."""
    start, end = mark.span
    line = view.text.count("\n", 0, start)
    turn = view.text.rfind("\n", 0, start) + 1
    if line and view.lines[line - 1].speaker == view.lines[line].speaker:  # captions cut sentences
        turn = view.text.rfind("\n", 0, turn - 1) + 1
    for denial in list(DENIAL.finditer(view.text, turn, start))[-1:]:
        between = without_hesitation(view.text[denial.end() : start]).replace("go ahead and", "")
        if not _CLAUSE_START.search(f"{between} "):
            edges = (m.end() for m in _CLAUSE_START.finditer(view.text, turn, denial.start()))
            own_line = view.text.rfind("\n", 0, denial.start()) + 1
            return Mark((max([own_line, *edges]), end), mark.score)
    return mark


def _within_a_line(mark: Mark, view: View) -> str:
    """Without a capital that only opened its sentence."""
    text = without_hesitation(view.said(mark))
    opens = view.text[: mark.span[0]].rstrip(" ")[-1:] in ".?!…\n"
    first = text.partition(" ")[0].strip(",.")
    ordinary = first.lower() in FUNCTION_WORDS or not looks_like_a_name(first)
    speakers = words(" ".join(line.speaker or "" for line in view.lines))
    plain = opens and first.istitle() and first.lower() not in ("i", *speakers) and ordinary
    return text[0].lower() + text[1:] if plain else text
