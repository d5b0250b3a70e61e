"""The index and the summary."""

from collections.abc import Collection, Iterable, Sized
from pathlib import PureWindowsPath

from core.findings import ACTION, DECISION, QUESTION, Item
from core.packet import names, phrases
from core.packet.blocks import Block, Page, bullets, facts, heading, link, some
from core.packet.item_pages import entities_by_kind
from core.packet.markup import counted, escape, escape_label, shorten
from core.packet.outline import Outline
from core.tokens import count_tokens

LIST_TOKENS = 1_100  # each of the summary's four lists, which keeps the page near 5,000
_PAGE_CONTENTS = {
    names.SUMMARY: "the meeting on one page",
    names.TRANSCRIPT: "every line as it was said",
    names.SPEAKERS: "who spoke, and about what",
    names.ACTIONS: "who does what, by when",
    names.DECISIONS: "what was settled, and why",
    names.QUESTIONS: "what was asked, and what is still open",
    names.TOPICS: "the course of the meeting",
}
_MINDMAP_LABELS = {names.MERMAID: "Mermaid", names.ASCII: "plain text"}


def index_page(outline: Outline, mindmaps: Collection[str]) -> Page:
    record, findings = outline.meeting.record, outline.meeting.findings
    contents = [
        f"[{names.PAGE_TITLES[name]}]({name}.md): {what}" for name, what in _PAGE_CONTENTS.items()
    ]
    if mindmaps:
        drawn = (f"[{_MINDMAP_LABELS[name]}]({name})" for name in mindmaps)
        contents.append(f"Mindmap: {' or '.join(drawn)}")
    contents.append(f"[Quality review]({names.REVIEW}): what was checked, and what could not be")
    # A model may have been given as a path, and this form of path knows both kinds of slash.
    models = [f"{PureWindowsPath(name).name} ({role})" for role, name in record.models.items()]
    made = {
        "Source": outline.meeting.transcript.file_name,
        "Profile": record.profile,
        "Models": ", ".join(models),
        "Domain": PureWindowsPath(record.domain).name,
        "May fit better": findings.suggested_domain and f"the {findings.suggested_domain} domain",
    }
    anchored: dict[str, Sized] = {
        "line": outline.segments,
        "speaker": outline.speakers,
        "item": findings.items,
        "topic": outline.topics,
    }
    counts = ", ".join(counted(len(things), noun) for noun, things in anchored.items())
    blocks = [
        *_participants(outline),
        *_cautions([*findings.caveats, *record.remarks]),
        heading(2, "Quick Stats"),
        Block(_stats(outline)),
        heading(2, "Navigation"),
        *bullets(contents),
        heading(2, "How This Was Made"),
        Block(facts({name: phrases.prose(value) for name, value in made.items()})),
        heading(2, "Anchor Registry"),
        Block(f"[{escape(names.ANCHORS)}]({names.ANCHORS}) lists every link target: {counts}."),
    ]
    return Page(names.INDEX, _occasion(outline), blocks, {"packet_id": record.packet_id})


def summary_page(outline: Outline, entities: list[Block]) -> Page:
    meeting = outline.meeting
    overview = [phrases.cited(outline, sentence) for sentence in meeting.findings.summary]
    covered = [link(topic.title, topic.id) for topic in outline.topics]
    blocks = [
        *_participants(outline),
        *_cautions(meeting.findings.caveats),
        heading(2, "Meeting Overview"),
        *(bullets(overview) or [Block(f"Topics: {some(covered, 12, '; ') or 'none'}.")]),
        *_digest(outline, "Key Decisions", names.DECISIONS, meeting.items(DECISION)),
        *_digest(outline, "Critical Action Items", names.ACTIONS, meeting.items(ACTION)),
        *_digest(
            outline,
            "Open Questions",
            names.QUESTIONS,
            [item for item in meeting.items(QUESTION) if item.is_open],
        ),
        *entities,
    ]
    return Page(names.SUMMARY, _occasion(outline), blocks)


def _occasion(outline: Outline) -> str:
    date, duration = outline.meeting.record.date, outline.meeting.transcript.duration_ms
    parts = (
        phrases.day(date) if date else "Date not known",
        duration and phrases.length(duration),
        outline.speakers and counted(len(outline.speakers), "participant"),
    )
    return " · ".join(str(part) for part in parts if part)


def _participants(outline: Outline) -> list[Block]:
    people = [escape(shorten(name, phrases.NAME_LENGTH)) for name in outline.speakers]
    return [Block(f"**Participants:** {some(people, 30)}")] if people else []


def _cautions(notes: Iterable[str]) -> list[Block]:
    return [Block(f"**Note:** {phrases.prose(note)}") for note in dict.fromkeys(notes) if note]


def _stats(outline: Outline) -> str:
    meeting = outline.meeting
    groups = [
        ("Action items", meeting.items(ACTION)),
        ("Decisions", meeting.items(DECISION)),
        ("Open questions", [item for item in meeting.items(QUESTION) if item.is_open]),
        ("Answered questions", [item for item in meeting.items(QUESTION) if not item.is_open]),
        *((kind.title, items) for kind, items in entities_by_kind(outline)),
    ]
    rows = ["| What | Found | Uncertain |", "| --- | ---: | ---: |"]
    for title, items in groups:
        sure = sum(map(meeting.is_sure, items))
        rows.append(f"| {escape_label(title)} | {sure:,} | {len(items) - sure:,} |")
    return "\n".join([*rows, f"| Topics | {len(outline.topics):,} | |"])


def _digest(outline: Outline, title: str, page: str, items: list[Item]) -> list[Block]:
    """The surest items that fit, in the meeting's order, and a pointer to the rest."""
    sure = list(filter(outline.meeting.is_sure, items))
    entries: dict[str, str] = {}
    tokens = 0
    for item in sorted(sure, key=lambda item: (item.done, not item.confirmed, -item.confidence)):
        if tokens > LIST_TOKENS:
            break
        entries[item.id] = _entry(outline, item)
        tokens += count_tokens(entries[item.id]) + 20  # the links are not yet at full length
    blocks = bullets([entries[item.id] for item in sure if item.id in entries])
    more, unsure = len(sure) - len(entries), len(items) - len(sure)
    rest = [f"{n:,} {what}" for n, what in ((more, "more"), (unsure, "uncertain")) if n]
    notes = [] if blocks else ["None found."]
    if rest:
        notes.append(f"See [{names.PAGE_TITLES[page]}]({page}.md) for {' and '.join(rest)}.")
    return [heading(2, title), *blocks, *([Block(" ".join(notes))] if notes else [])]


def _entry(outline: Outline, item: Item) -> str:
    who = escape(shorten(item.person, phrases.NAME_LENGTH)) if item.person else None
    entry = link(item.text, item.id, 240)
    if item.kind == ACTION:
        entry = f"**{who}:** {entry}" if who else entry
        entry += f", due: {phrases.prose(phrases.due(outline.meeting, item))}" if item.due else ""
        entry += " (done)" if item.done else ""
    elif who:
        entry += f" ({who})"
    return f"{entry} {phrases.time_link(outline, item.citation.segment_id)}"
