"""The transcript, its speakers and its topics."""

from collections import Counter, defaultdict

from core.findings import ACTION, QUESTION, Item, Topic
from core.packet import names, phrases
from core.packet.blocks import Block, Page, anchor_tag, bullets, facts, heading, link, some
from core.packet.markup import counted, escape
from core.packet.outline import Outline, Speaker
from core.transcript import Segment, clock, number_of, span

ITEMS_MARK = "→ "
_KNOWN_BY = {
    "voice": "told apart by voice",
    "contextual": "carried on from an earlier line",
}


def transcript_page(outline: Outline) -> Page:
    blocks: list[Block] = []
    current = None
    for segment in outline.segments.values():
        topic = outline.topic_of.get(segment.id)
        if not blocks or (topic and topic is not current):
            blocks.append(heading(2, topic.title if topic else "Transcript"))
            current = topic
        blocks.append(_line(outline, segment))
    totals = [counted(len(outline.segments), "line")]
    if outline.speakers:
        totals.append(counted(len(outline.speakers), "speaker"))
    if duration := outline.meeting.transcript.duration_ms:
        totals.append(phrases.length(duration))
    return Page(names.TRANSCRIPT, " · ".join(totals), blocks)


def _line(outline: Outline, segment: Segment) -> Block:
    time = "" if segment.start_ms is None else f"`{clock(segment.start_ms)}` "
    speaker = f"**{escape(segment.speaker)}:** " if segment.speaker else ""
    text = f"{anchor_tag(segment.id)}{time}{speaker}{escape(segment.text)}"
    if items := outline.items_on.get(segment.id):
        text += f"\n{ITEMS_MARK}" + some([_item_link(outline, item) for item in items], 20)
    return Block(text, segment.text[:100], segment.id)


def _item_link(outline: Outline, item: Item) -> str:
    name = phrases.kind_name(item)
    return link(name if outline.meeting.is_sure(item) else f"Possible {name.lower()}", item.id)


def speakers_page(outline: Outline, entities: list[Block]) -> Page:
    meeting = outline.meeting
    if not outline.speakers:
        nobody = Block("The source does not say who spoke.")
        return Page(names.SPEAKERS, "No named speakers", [nobody, *entities])
    owned = defaultdict(list)
    for item in filter(meeting.is_sure, meeting.items(ACTION)):
        owned[item.person].append(link(item.text, item.id))
    roles = {
        str(item.attributes.get("name")): str(item.attributes["role"])
        for item in filter(meeting.is_sure, meeting.entities())
        if "role" in item.attributes
    }
    suggested = {
        suggestion.speaker: f"perhaps {phrases.prose(suggestion.name)}, going by "
        f"{phrases.time_link(outline, suggestion.segment_id)} (a suggestion, not confirmed)"
        for suggestion in meeting.transcript.name_suggestions
        if suggestion.segment_id in outline.segments
    }
    spoken = sum(len(segment.text) for segment in outline.segments.values()) or 1
    blocks = [heading(2, "Who Spoke")]
    for name, speaker in outline.speakers.items():
        block = heading(3, name, speaker.id)
        known = {"Name": suggested.get(name), "Role": phrases.prose(roles.get(name))}
        block.text += "\n\n" + facts(known | _speaker_facts(outline, speaker, spoken))
        blocks.append(block)
        if owned[name]:
            blocks += [Block("Action items:"), *bullets(owned[name])]
    return Page(names.SPEAKERS, counted(len(outline.speakers), "speaker"), blocks + entities)


def _speaker_facts(outline: Outline, speaker: Speaker, spoken: int) -> dict[str, str | None]:
    share = sum(len(segment.text) for segment in speaker.segments) / spoken
    topics = {t.id: t for s in speaker.segments if (t := outline.topic_of.get(s.id))}
    how = _KNOWN_BY.get(speaker.detection, "labelled in the source")
    return {
        "Spoke": f"{counted(len(speaker.segments), 'line')}, "
        f"{f'{share:.0%}' if share >= 0.01 else 'under 1%'} of the talk, "
        f"first at {phrases.time_link(outline, speaker.segments[0].id)}",
        "Topics": some([link(topic.title, topic.id, 80) for topic in topics.values()], 12, "; "),
        "Confidence": f"{speaker.confidence:.2f} ({how})",
    }


def topics_page(outline: Outline, entities: list[Block]) -> Page:
    blocks = [heading(2, "In Order of Discussion")] if outline.topics else []
    for topic in outline.topics:
        block = heading(3, topic.title, topic.id)
        if topic.summary:
            block.text += f"\n\n{phrases.cited(outline, topic.summary)}"
        block.text += f"\n\n{facts(_topic_facts(outline, topic))}"
        blocks.append(block)
        outcomes = [
            f"{escape(phrases.kind_name(item))}: {link(item.text, item.id)}"
            for item in outline.sure_items_of(topic)
            if item.kind != QUESTION or item.is_open
        ]
        if outcomes:
            blocks += [Block("What came of it:"), *bullets(outcomes)]
    totals = counted(len(outline.topics), "topic")
    return Page(names.TOPICS, totals, blocks + entities, {"entity_type": "topic"})


def _topic_facts(outline: Outline, topic: Topic) -> dict[str, str | None]:
    lines = outline.lines_of(topic)
    times = span(lines)
    voices = Counter(segment.speaker for segment in lines if segment.speaker)
    first, last = (link(str(number_of(s.id)), s.id) for s in (lines[0], lines[-1]))
    return {
        "Time": f"{clock(times[0])} to {clock(times[1])} ({phrases.length(times[1] - times[0])})"
        if times
        else None,
        "Lines": f"{first} to {last}",
        "Speakers": some([phrases.person(outline, n) or "" for n, _ in voices.most_common()], 12),
    }
