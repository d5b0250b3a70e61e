"""Every file of a packet but its review, from a meeting. Nothing here touches the disk."""

import msgspec

from core.canonical import render_canonical
from core.meeting import Meeting
from core.mindmap.ascii import draw_ascii
from core.mindmap.mermaid import draw_mermaid
from core.mindmap.tree import mindmap_tree
from core.packet import names
from core.packet.front_pages import index_page, summary_page
from core.packet.item_pages import ItemPages
from core.packet.layout import lay_out
from core.packet.outline import Outline
from core.packet.report import extraction_report, word_times
from core.packet.talk_pages import speakers_page, topics_page, transcript_page

_MINDMAPS = {"mermaid": (names.MERMAID, draw_mermaid), "ascii": (names.ASCII, draw_ascii)}


def render_mindmaps(meeting: Meeting) -> dict[str, bytes]:
    tree = mindmap_tree(meeting)
    chosen = (_MINDMAPS[name] for name in meeting.record.options.mindmaps)
    return {name: draw(tree).encode() for name, draw in chosen}


def render_pages(meeting: Meeting, mindmaps: list[str]) -> dict[str, bytes]:
    """All but the mindmaps. The index links to those named in `mindmaps`."""
    record, outline = meeting.record, Outline(meeting)
    canonical = render_canonical(
        meeting.transcript, record.options.chunk_target_tokens, record.generated_at
    )
    items = ItemPages(outline)
    pages = [
        index_page(outline, mindmaps),
        summary_page(outline, items.entity_sections("summary")),
        transcript_page(outline),
        speakers_page(outline, items.entity_sections("speakers")),
        items.actions(),
        items.decisions(),
        items.questions(),
        topics_page(outline, items.entity_sections("topics")),
    ]
    layout = lay_out(pages, record)
    data = {
        names.REPORT: extraction_report(outline, canonical.chunks),
        names.ANCHORS: {
            "packet_id": record.packet_id,
            "version": "1.0",
            "anchors": layout.anchors,
            "backlinks": layout.backlinks,
        },
    }
    if meeting.slides:
        slides = [{"file": slide.file, **msgspec.structs.asdict(slide)} for slide in meeting.slides]
        data[names.SLIDES] = {"version": "1.0", "slides": slides}
    if record.word_timestamps and any(segment.words for segment in outline.segments.values()):
        data[names.WORDS] = word_times(meeting)
    return {
        **canonical.files,
        **{name: text.encode() for name, text in layout.files.items()},
        **{name: msgspec.json.format(msgspec.json.encode(v)) + b"\n" for name, v in data.items()},
    }
