"""The transcript's criteria (T) and those of the pages' form (SCHEMA)."""

import re
from collections import Counter
from itertools import pairwise

from core.packet import names
from core.review.check import Check, Verdicts, fault, unless
from core.review.disk import PacketOnDisk
from core.review.integrity import CITATION, block_quotes
from core.tokens import count_tokens

_ANCHOR_FORM = re.compile(r"(?:seg|act|dec|que|top|ent)-\d{3,}|spk-[a-z0-9-]+")
_FRONT_MATTER = ("schema_version", "generator", "generated_at")
_ENTITY_PAGES = (names.ACTIONS, names.DECISIONS, names.QUESTIONS, names.TOPICS)


def _lines_have(packet: PacketOnDisk, field: str, what: str) -> Verdicts:
    lacking = [line for line in packet.lines or () if getattr(line, field) is None]
    having = len(packet.lines or ()) - len(lacking)
    if having:  # else the source cannot meet it
        yield from [None] * having
        for line in lacking:
            yield fault(f"{line.id} has no {what}.", names.CANONICAL, None, line.id)


def _in_time_order(packet: PacketOnDisk) -> Verdicts:
    timed = [
        (line.start_ms, anchor)
        for anchor in packet.anchors
        if (line := packet.line_by_id.get(anchor.value)) and line.start_ms is not None
    ]
    for (earlier, _), (later, anchor) in pairwise(timed):
        message = f"{anchor.value} was said before the line above it."
        yield None if earlier <= later else fault(message, anchor.file, anchor.line, anchor.value)


def _claims_are_cited(packet: PacketOnDisk) -> Verdicts:
    if not packet.report:
        return
    quoted = {m["segment"] for q in block_quotes(packet) if (m := CITATION.fullmatch(q.value))}
    for item in packet.report.items:
        place = packet.anchor_by_id.get(item.id)
        file, line = (place.file, place.line) if place else (names.REPORT, None)
        shown = item.citation and item.citation.segment_id in quoted
        yield unless(shown, f"{item.id} is shown without its quote.", file, line)
    for sentence in packet.report.summary:
        yield unless(sentence.citations, "A summary sentence has no citation.", names.REPORT)


def _pages_fit(packet: PacketOnDisk) -> Verdicts:
    """A line is never cut, so a page that holds just one is as short as it can be."""
    lines_on = Counter(anchor.file for anchor in packet.anchors if anchor.value in packet.spoken)
    alone = {a.file: a.value for a in packet.anchors if lines_on[a.file] == 1}
    for name, lines in packet.pages.items():
        text = "\n".join(lines)
        if len(text.encode()) <= names.HARD_TOKENS:  # a token is at least a byte
            yield None
        elif len(packet.spoken.get(alone.get(name, ""), "")) * 4 < len(text):
            tokens = count_tokens(text)
            message = f"It has {tokens:,} tokens, over the limit of {names.HARD_TOKENS:,}."
            yield unless(tokens <= names.HARD_TOKENS, message, name)


def _pages_exist(packet: PacketOnDisk) -> Verdicts:
    for page in names.PAGE_TITLES:
        yield unless(f"{page}.md" in packet.markdown, "The page is missing.", f"{page}.md")


def _no_other_pages(packet: PacketOnDisk) -> Verdicts:
    for name in packet.markdown:
        if name != names.REVIEW:
            message = "This is not one of a packet's pages. Move it out of the folder."
            yield unless(names.PAGE_FILE.fullmatch(name), message, name)


def _anchors_have_their_form(packet: PacketOnDisk) -> Verdicts:
    for anchor in packet.anchors:
        message = f"The anchor {anchor.value} is not of a known form."
        yield unless(_ANCHOR_FORM.fullmatch(anchor.value), message, anchor.file, anchor.line)


def _pages_have_navigation(packet: PacketOnDisk) -> Verdicts:
    for name, lines in packet.pages.items():
        page = name.removesuffix(".md")
        wanted = [f"[Back to Index]({names.INDEX}.md)", "[Previous: ", "[Next: "]
        if page == names.INDEX:
            wanted = [f"]({other}.md)" for other in names.PAGE_TITLES if other != page]
        elif page in names.PAGE_TITLES:
            wanted += [f"]({other}.md)" for other in names.neighbours(page)]
        _, found, section = "\n".join(lines).rpartition("\n## Navigation\n")
        whole = found and all(link in section for link in wanted)
        yield unless(whole, "Its Navigation section is missing or lacks a link.", name)


def _citations_have_their_form(packet: PacketOnDisk) -> Verdicts:
    for block in block_quotes(packet):
        message = "This quote is not in the citation's form."
        yield unless(CITATION.fullmatch(block.value), message, block.file, block.line)


def _no_canonical_link(packet: PacketOnDisk) -> Verdicts:
    bad = {link.file: link.line for link in packet.links if "canonical-transcript" in link.value}
    for name in packet.pages:
        yield unless(name not in bad, "It links to the canonical transcript.", name, bad.get(name))


def _pages_have_front_matter(packet: PacketOnDisk) -> Verdicts:
    for name, lines in packet.pages.items():
        closed = lines[0] == "---" and "---" in lines[1:]
        keys = (
            {line.partition(":")[0] for line in lines[1 : lines.index("---", 1)]} if closed else ()
        )
        extra = {
            "packet_id": name.startswith(names.INDEX),
            "entity_type": name.startswith(_ENTITY_PAGES),
            "split_info": "-part-" in name,
        }
        wanted = (*_FRONT_MATTER, *(key for key, needed in extra.items() if needed))
        missing = ", ".join(key for key in wanted if key not in keys)
        yield unless(not missing, f"Its front matter lacks {missing}.", name, 1)


TRANSCRIPT = (
    Check(
        "T-001",
        "Lines have times",
        lambda packet: _lines_have(packet, "start_ms", "time"),
        pass_mark=0.95,
        of_the_source=True,
    ),
    Check(
        "T-002",
        "Lines have speakers",
        lambda packet: _lines_have(packet, "speaker", "speaker"),
        pass_mark=0.9,
        of_the_source=True,
    ),
    Check("T-003", "Lines are in time order", _in_time_order),
    Check("T-004", "Items and the summary are cited", _claims_are_cited, pass_mark=0.95),
    Check("T-006", "Pages are within 35,000 tokens", _pages_fit, critical=True),
)
SCHEMA = (
    Check("SCHEMA-001", "The eight pages exist", _pages_exist, 0.2, critical=True),
    Check("SCHEMA-002", "There is no other page", _no_other_pages, 0.1, critical=True),
    Check("SCHEMA-003", "Anchors have their form", _anchors_have_their_form, 0.15, 0.95),
    Check("SCHEMA-004", "Pages have navigation", _pages_have_navigation, 0.1, 0.9),
    Check("SCHEMA-005", "Citations have their form", _citations_have_their_form, 0.15, 0.85),
    Check("SCHEMA-006", "No page links to the canonical file", _no_canonical_link, 0.1),
    Check("SCHEMA-007", "Pages are within 35,000 tokens", _pages_fit, 0.1, critical=True),
    Check("SCHEMA-008", "Pages have front matter", _pages_have_front_matter, 0.1, 0.95),
)
