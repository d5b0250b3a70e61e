"""A follow-up email of under 200 words."""

from core.exports.document import Block, Document, Entry, Paragraph
from core.exports.parts import Parts, listed, section
from core.findings import ACTION, DECISION, Item
from core.meeting import Meeting
from core.packet import phrases
from core.packet.markup import shorten

WORDS_FOR_ITEMS = 140  # the subject, the opening, the headings and the end take up to 59 more
LONGEST_ITEM, LONGEST_DETAIL = 160, 40


def follow_up_email(meeting: Meeting) -> Document:
    parts, date = Parts(meeting), meeting.record.date
    decisions, actions = parts.items(DECISION), [i for i in parts.items(ACTION) if not i.done]
    entries = _that_fit(parts, decisions, actions)

    def told(title: str, items: list[Item]) -> list[Block]:
        shown = [entries[item.id] for item in items if item.id in entries]
        more = len(items) - len(shown)
        rest = [Paragraph(Entry(f"And {more:,} more in the minutes."))] if more else []
        return section(title, [*listed(shown), *rest], "None were recorded.")

    thanks = f"Thank you all for your time{f' on {phrases.day(date)}' if date else ''}."
    blocks = (
        Paragraph(Entry(thanks)),
        *told("Agreed Decisions", decisions),
        *told("Next Steps", actions),
        Paragraph(Entry("Please reply if anything is wrong or missing.")),
    )
    subject = " ".join(shorten(meeting.record.title, 80).split()[:12])
    return Document(f"Follow-up: {subject}", (), blocks)


def _that_fit(parts: Parts, *groups: list[Item]) -> dict[str, Entry]:
    """The groups take turns, the surest of each first."""
    ranked = [
        (rank, item)
        for group in groups
        for rank, item in enumerate(sorted(group, key=lambda i: (not i.confirmed, -i.confidence)))
    ]
    entries, room = {}, WORDS_FOR_ITEMS
    for _, item in sorted(ranked, key=lambda pair: pair[0]):
        entry = _entry(parts, item)
        words = len(f"- {entry.lead or ''} {entry.text} {entry.sources[0].moment}".split())
        if words <= room:
            entries[item.id], room = entry, room - words
    return entries


def _entry(parts: Parts, item: Item) -> Entry:
    text, marks = shorten(item.text, LONGEST_ITEM), parts.marks([item.citation])
    if item.context:
        text += f" (context: {shorten(phrases.context(item) or '', LONGEST_ITEM)})"
    if item.kind == DECISION:
        return Entry(text, marks)
    date = parts.meeting.due_on(item)
    due = f"due {date:%a} {date.day} {date:%b}" if date else shorten(item.due or "", LONGEST_DETAIL)
    owner = shorten(item.person or "Owner needed", LONGEST_DETAIL)
    return Entry(f"{text} ({due})" if due else text, marks, lead=owner)
