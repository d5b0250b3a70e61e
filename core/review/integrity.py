"""Nothing lost, nothing misquoted, nothing leading nowhere. One fault here fails a packet."""

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from core.packet import names
from core.packet.markup import ELLIPSIS, one_line, shorten, unescape
from core.packet.outline import moment
from core.packet.phrases import NAME_LENGTH
from core.packet.talk_pages import ITEMS_MARK
from core.review.check import Check, Verdicts, fault, unless
from core.review.disk import Line, Mark, PacketOnDisk
from core.review.result import Issue
from core.transcript import clock

CITATION = re.compile(
    r'> "(?P<quote>.*)"\n> ?\n> -- (?:\[(?P<speaker>.*)\]\(03-speakers[^()]*#spk-[^()]+\), )?'
    r"\[\[(?P<time>[^\[\]]+)\]\]\(02-transcript[^()#]*#(?P<segment>seg-\d+)\)"
)
_HAS_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")


def block_quotes(packet: PacketOnDisk) -> Iterator[Mark]:
    """Each quotation on the pages, whole, whether or not it has the citation's form."""
    for name, lines in packet.pages.items():
        start = None
        for index, line in enumerate([*lines, ""]):
            if line.startswith(">"):
                start = index if start is None else start
            elif start is not None:
                text = "\n".join(part.rstrip() for part in lines[start:index])
                if text.startswith(('> "', "> “")) or "> -- " in text:
                    yield Mark(text, name, start + 1)
                start = None


def _lines_are_printed(packet: PacketOnDisk) -> Verdicts:
    if packet.lines is None:
        return
    printed = {
        anchor.value: anchor
        for anchor in packet.anchors
        if anchor.file.startswith(names.TRANSCRIPT) and anchor.value.startswith("seg-")
    }
    last = Mark("", f"{names.TRANSCRIPT}.md", 0)
    for line in packet.lines:
        if line.id not in printed:
            yield fault(f"{line.id} is missing.", last.file, last.line or None, line.id)
            continue
        last = printed[line.id]
        if _paragraph(packet, last) == _as_printed(line, packet.spoken[line.id]):
            yield None
        else:
            message = f"The words, speaker or time of {line.id} differ from the transcript's."
            yield fault(message, last.file, last.line, line.id)
    for name, extra in printed.items():
        if name not in packet.line_by_id:
            yield fault(f"{name} is not in {names.CANONICAL}.", extra.file, extra.line, name)


def _paragraph(packet: PacketOnDisk, anchor: Mark) -> str:
    """What follows an anchor, as a reader sees it. An editor may have wrapped it."""
    lines = packet.pages[anchor.file]
    rest = takewhile(
        lambda line: line.strip() and not line.startswith((f"{ITEMS_MARK}[", "<a id=")),
        (lines[index] for index in range(anchor.line, len(lines))),
    )
    return one_line(unescape(" ".join([lines[anchor.line - 1].partition("</a>")[2], *rest])))


def _as_printed(line: Line, words: str) -> str:
    time = "" if line.start_ms is None else f"{clock(line.start_ms)} "
    speaker = f"**{one_line(line.speaker)}:** " if line.speaker else ""
    return f"{time}{speaker}{words}".strip()


def _quotes_are_true(packet: PacketOnDisk) -> Verdicts:
    if packet.lines is None:
        return
    for block in block_quotes(packet):
        yield _false_page_quote(packet, block)
    if report := packet.report:
        summaries = [topic.summary for topic in report.topics if topic.summary]
        for claim in (*report.items, *report.summary, *summaries):
            for cited in claim.quotes:
                line = packet.line_by_id.get(cited.segment_id)
                true = line and cited.text_snippet and cited.text_snippet in line.text
                message = f"The quote of {claim.id} is not in {cited.segment_id}."
                yield None if true else fault(message, names.REPORT, None, cited.segment_id)


def _false_page_quote(packet: PacketOnDisk, block: Mark) -> Issue | None:
    citation = CITATION.fullmatch(block.value)
    if not citation:
        return fault("This quote cannot be traced to a line.", block.file, block.line)
    name, quote = citation["segment"], one_line(unescape(citation["quote"]))
    line = packet.line_by_id.get(name)
    if not line or not quote or quote.removesuffix(ELLIPSIS) not in packet.spoken[name]:
        message = f"This quote is not in {name}."
    elif unescape(citation["speaker"] or "") != shorten(line.speaker or "", NAME_LENGTH):
        message = f"This quote names another speaker than {name} has."
    elif citation["time"] != moment(name, line.start_ms):
        message = f"This quote gives another time than {name} has."
    else:
        return None
    return fault(message, block.file, block.line, name)


def _links_lead_somewhere(packet: PacketOnDisk) -> Verdicts:
    anchors = {(anchor.file, anchor.value) for anchor in packet.anchors}
    there = {names.REVIEW: True}  # written from this review
    for link in packet.links:
        if _HAS_SCHEME.match(link.value):  # the user's own, and never followed
            continue
        file, _, anchor = unquote(link.value).partition("#")
        file = file.removeprefix("./") or link.file
        if file not in there:
            there[file] = packet.has(file)
        alive = (file, anchor) in anchors if anchor else there[file]
        segment = anchor if anchor.startswith("seg-") else None
        message = f"The link to {link.value} leads nowhere."
        yield None if alive else fault(message, link.file, link.line, segment)
    for entry in packet.registry.anchors if packet.registry else ():
        message = f"{entry.id} is listed in {entry.file}, which lacks it."
        yield unless((entry.file, entry.id) in anchors, message, names.ANCHORS)


def _data_files_agree(packet: PacketOnDisk) -> Verdicts:
    yield from packet.unreadable
    for name in (names.CANONICAL, names.CHUNK_INDEX, names.REPORT, names.ANCHORS, *packet.chunks):
        yield unless(packet.has(name), "The file is missing.", name)
    if packet.lines is not None and packet.index:
        total = packet.index.total_segments
        message = f"It counts {total:,} lines, and the transcript has {len(packet.lines):,}."
        yield unless(total == len(packet.lines), message, names.CHUNK_INDEX)
        chunked = {s.id: s for chunk in packet.chunks.values() if chunk for s in chunk.segments}
        for line in packet.lines:
            if chunked.get(line.id) != line:
                message = f"No chunk holds {line.id} as the transcript has it."
                yield fault(message, names.CHUNK_INDEX, None, line.id)
    if report := packet.report:
        for kind in ("action_items", "decisions", "questions", "topics"):
            counted = report.extraction_stats.get(kind) == len(getattr(report, kind))
            yield unless(counted, f"Its count of {kind} is not its list's length.", names.REPORT)
        for name in (*(item.id for item in report.items), *(t.id for t in report.topics)):
            yield unless(name in packet.anchor_by_id, f"No page shows {name}.", names.REPORT)


def _anchors_are_unique(packet: PacketOnDisk) -> Verdicts:
    for anchor in packet.anchors:
        first = packet.anchor_by_id[anchor.value]
        message = f"The anchor {anchor.value} is already in {first.file}, line {first.line}."
        yield unless(anchor is first, message, anchor.file, anchor.line)


INTEGRITY = (
    Check(
        "INT-001", "Every line is on the pages, word for word", _lines_are_printed, critical=True
    ),
    Check("INT-002", "Every quote is in the line it cites", _quotes_are_true, critical=True),
    Check("INT-003", "Every link leads somewhere", _links_lead_somewhere, critical=True),
    Check("INT-004", "The data files agree with the pages", _data_files_agree, critical=True),
    Check("INT-005", "No anchor is used twice", _anchors_are_unique, critical=True),
)
