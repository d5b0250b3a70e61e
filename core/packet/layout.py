"""From pages of blocks to files: backlinks, splitting, links, navigation and the registry."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from core.meeting import Record
from core.packet import names
from core.packet.blocks import PENDING_LINK, Block, Page, target
from core.packet.markup import escape, escape_label, shorten
from core.tokens import count_tokens

FRAME_TOKENS = 1_000  # kept free for the front matter, the title and the navigation
CONTEXT_LENGTH = 50
BACKLINKS_SHOWN = 10
ANCHOR_TYPES = {
    "seg": "segment",
    "spk": "speaker",
    "act": "action",
    "dec": "decision",
    "que": "question",
    "top": "topic",
}


@dataclass
class Layout:
    files: dict[str, str] = field(default_factory=dict)
    anchors: list[dict[str, object]] = field(default_factory=list)
    backlinks: dict[str, list[dict[str, object]]] = field(default_factory=dict)


def lay_out(pages: Sequence[Page], record: Record) -> Layout:
    _add_backlinks(pages)
    longest = {
        block.anchor: f"{names.part_file(page.name, 999)}#{block.anchor}"
        for page in pages
        for block in page.blocks
        if block.anchor
    }
    files: dict[str, list[Block]] = {}
    for page in pages:
        files |= _files_of(page, _split(page.blocks, longest), record)
    places = {
        block.anchor: f"{name}#{block.anchor}"
        for name, blocks in files.items()
        for block in blocks
        if block.anchor
    }
    layout = Layout()
    for name, blocks in files.items():
        layout.files[name] = "".join(_write(name, blocks, places, layout)).lstrip("\n") + "\n"
    return layout


def _add_backlinks(pages: Sequence[Page]) -> None:
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    # An item shows its own line of the transcript as its quote.
    for page in (page for page in pages if page.name != names.TRANSCRIPT):
        entry = ""
        for block in page.blocks:
            if block.context:
                place = target(block.anchor) if block.anchor else f"{page.name}.md"
                context = escape(shorten(block.context, CONTEXT_LENGTH))
                entry = f'- [{names.PAGE_TITLES[page.name]}]({place}) - "{context}"'
            for anchor in PENDING_LINK.findall(block.text):
                sources[anchor][entry] = None
    for block in (block for page in pages for block in page.blocks):
        if block.lists_backlinks and (entries := list(sources[block.anchor or ""])):
            block.text += "\n\nReferenced in:\n\n" + "\n".join(entries[:BACKLINKS_SHOWN])


def _resolved(text: str, places: Mapping[str, str]) -> str:
    return PENDING_LINK.sub(lambda link: places[link[1]], text) if "\0" in text else text


def _split(blocks: list[Block], places: Mapping[str, str]) -> list[list[Block]]:
    """Cuts at the last section before the soft limit, else between blocks at the hard one."""
    soft, hard = names.SOFT_TOKENS - FRAME_TOKENS, names.HARD_TOKENS - FRAME_TOKENS
    texts = [_resolved(block.text, places) for block in blocks]
    if sum(len(text.encode()) + 2 for text in texts) <= soft:  # a token is at least a byte
        return [blocks]
    before = [0, *accumulate(count_tokens(text) + 2 for text in texts)]
    cuts, section = [0], 0
    for index, block in enumerate(blocks):
        if block.starts_section:
            section = index
        if before[index + 1] - before[cuts[-1]] > soft and section > cuts[-1]:
            cuts.append(section)
        only_a_heading = index == cuts[-1] + 1 and blocks[index - 1].starts_section
        if before[index + 1] - before[cuts[-1]] > hard and index > cuts[-1] and not only_a_heading:
            cuts.append(index)
    return [blocks[start:end] for start, end in pairwise([*cuts, len(blocks)])]


def _files_of(page: Page, parts: list[list[Block]], record: Record) -> dict[str, list[Block]]:
    base, title = f"{page.name}.md", names.PAGE_TITLES[page.name]
    previous, following = (
        (names.PAGE_TITLES[name], f"{name}.md") for name in names.neighbours(page.name)
    )
    top = [_head(page, record, title), Block(f"> {page.totals}")]
    end = [] if page.name == names.INDEX else [_navigation(previous, following)]
    if len(parts) == 1:
        return {base: [*top, *parts[0], *end]}
    numbers = range(1, len(parts) + 1)
    stops = [previous, *((f"Part {n}", names.part_file(page.name, n)) for n in numbers), following]
    files, contents, section = {}, [], title
    for number, part in enumerate(parts, 1):
        if not part[0].starts_section:
            section = section.removesuffix(" (continued)") + " (continued)"
            part = [Block(f"## {escape(section)}", section), *part]
        part[1:2] = [Block(b.text, b.context, b.anchor) for b in part[1:2]]  # never tight
        label, name = stops[number]
        contents.append(f"- [{label}]({name}): {escape_label(shorten(part[0].context, 80))}")
        section = shorten(next(b.context for b in reversed(part) if b.starts_section), 60)
        split = {"part": number, "total": len(parts), "parent_file": base}
        files[name] = [
            _head(page, record, f"{title}, part {number} of {len(parts)}", split),
            *part,
            _navigation(stops[number - 1], stops[number + 1], f"\n- [All parts]({base})"),
        ]
    return {base: [*top, Block("## Parts"), Block("\n".join(contents)), *end], **files}


def _head(page: Page, record: Record, title: str, split: dict[str, object] | None = None) -> Block:
    fields = {
        "schema_version": "1.0",
        "generator": "minutebook",
        "generated_at": record.generated_at.isoformat(timespec="seconds"),
        **page.front_matter,
    }
    lines = [f"{name}: {json.dumps(value)}" for name, value in fields.items()]
    if split:
        lines += ["split_info:", *(f"  {name}: {json.dumps(v)}" for name, v in split.items())]
    meeting = shorten(record.title, 120)
    shown = meeting if page.name == names.INDEX else f"{title}: {meeting}"
    return Block("\n".join(["---", *lines, "---", "", f"# {escape(shown)}"]), title)


def _navigation(previous: tuple[str, str], following: tuple[str, str], more: str = "") -> Block:
    return Block(
        f"## Navigation\n\n- [Back to Index]({names.INDEX}.md)\n"
        f"- [Previous: {previous[0]}]({previous[1]})\n"
        f"- [Next: {following[0]}]({following[1]}){more}"
    )


def _write(
    name: str, blocks: list[Block], places: Mapping[str, str], layout: Layout
) -> Iterator[str]:
    """The file's text in pieces. Enters its anchors and links in `layout` on the way."""
    line, context = -1, ""
    for block in blocks:
        gap = "\n" if block.tight else "\n\n"
        line += len(gap)
        context = block.context or context
        if block.anchor:
            kind = ANCHOR_TYPES.get(block.anchor.partition("-")[0], "entity")
            layout.anchors.append({"id": block.anchor, "type": kind, "file": name, "line": line})
        if "\0" in block.text:
            said = shorten(context, CONTEXT_LENGTH)
            for number, text in enumerate(block.text.split("\n"), line):
                for anchor in PENDING_LINK.findall(text):
                    source = {"file": name, "line": number, "context": said}
                    layout.backlinks.setdefault(anchor, []).append(source)
        line += block.text.count("\n")
        yield gap + _resolved(block.text, places)
