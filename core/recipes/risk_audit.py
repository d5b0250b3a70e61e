"""Commitments with no owner, no timeline, or conflicting statements."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.due_dates import ANY_MONTH, ANY_WEEKDAY
from core.exports.document import Document, Entry
from core.exports.parts import Parts, aside, listed, section
from core.extraction.words import DENIAL
from core.findings import ACTION, DECISION, Item
from core.meeting import Meeting
from core.notes.terms import is_figure, terms
from core.packet.markup import counted
from core.recipes.stances import Stances

COMMITMENTS = (ACTION, "commitment")
LOOK_BACK = 60  # items; keeps the work linear on an all-day meeting
SAME_SUBJECT = 0.66
_VAGUE = re.compile(
    r"\b(?:soon|later|asap|eventually|shortly|some ?(?:time|point|day)|when(?:ever)? (?:I|we|you)"
    r"|as soon as (?:possible|I can))\b(?! (?:today|this|next|on))",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"we|us|some(?:one|body)|every(?:one|body)|(?:the )?team|tb[dc]", re.IGNORECASE
)
_NEGATION = re.compile(rf"{DENIAL.pattern}|\b(?:cancel|drop|scrap)\b", re.IGNORECASE)
_DAYS = frozenset(terms(f"{ANY_MONTH}|{ANY_WEEKDAY}|today|tomorrow"))


def risk_audit(meeting: Meeting) -> Document:
    parts = Parts(meeting)
    actions = [item for item in parts.items(ACTION) if not item.done]
    lines = {cited.segment_id for item in parts.items(ACTION) for cited in item.citations}
    promises = [i for i in parts.items("commitment") if i.citation.segment_id not in lines]
    promised = [*actions, *(item for item in promises if not item.done)]
    unowned = [item for item in promised if not item.person or _NOBODY.fullmatch(item.person)]
    undated = [
        item
        for item in promised
        if not meeting.due_on(item) and (not item.due or _VAGUE.search(item.due))
    ]
    settled = [*promised, *parts.items(DECISION)]
    conflicts = [*_objections(parts, settled), *_contradictions(parts, settled)]
    checked = f"Checked {counted(len(promised), 'open commitment')} and "
    checked += f"{counted(len(settled) - len(promised), 'decision')}."
    if unsure := sum(
        not meeting.is_sure(i) for i in meeting.findings.items if i.kind in COMMITMENTS
    ):
        checked += f" Left out until accepted: {counted(unsure, 'uncertain commitment')}."
    blocks = [
        aside(checked),
        *section("No clear owner", listed(map(parts.entry, unowned)), "None found."),
        *section("No timeline", listed(map(parts.entry, undated)), "None found."),
        *section("Conflicting statements", listed(conflicts), "None found."),
    ]
    return parts.document(blocks, "Alignment risk audit")


def _objections(parts: Parts, items: list[Item]) -> Iterator[Entry]:
    stances = Stances(parts.meeting)
    for item in items:
        if against := [said for said in stances.dissent(item) if said not in item.citations]:
            quotes = tuple(map(parts.quote, (item.citation, *against)))
            yield Entry(item.text, quotes, (("Check", "someone spoke against it"),))


def _contradictions(parts: Parts, items: list[Item]) -> Iterator[Entry]:
    """Two people's statements on one subject that differ."""
    earlier: dict[bool, list[tuple[Item, set[str]]]] = defaultdict(list)
    for item in items:
        subject = {t for t in terms(_NEGATION.sub("", item.text)) if not _is_detail(t)}
        peers = earlier[item.kind == DECISION]
        for other, its_subject in peers[-LOOK_BACK:]:
            shared = subject & its_subject
            if not shared or len(shared) < SAME_SUBJECT * len(subject | its_subject):
                continue
            quotes = (parts.quote(other.citation), parts.quote(item.citation))
            apart = quotes[0].speaker != quotes[1].speaker or quotes[0].speaker is None
            if apart and (how := _difference(parts, other, item)):
                yield Entry(f"{other.text} / {item.text}", quotes, (("Check", how),))
                break
        peers.append((item, subject))


def _is_detail(term: str) -> bool:
    return is_figure(term) or term in _DAYS


def _difference(parts: Parts, one: Item, other: Item) -> str | None:
    if bool(_NEGATION.search(one.text)) != bool(_NEGATION.search(other.text)):
        return "one says the opposite of the other"
    if one.kind != DECISION and one.person and other.person and one.person != other.person:
        return f"two owners, {one.person} and {other.person}"
    dates = [parts.meeting.due_on(item) for item in (one, other)]
    if all(dates) and dates[0] != dates[1]:
        return f"two dates, {one.due} and {other.due}"
    first, second = (
        set(filter(_is_detail, terms(f"{i.text} {i.due or ''}"))) for i in (one, other)
    )
    return "different dates or figures" if first - second and second - first else None
