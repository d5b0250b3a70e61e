"""The criteria of the Mermaid mindmap (MM) and of the plain-text one (AM)."""

import re
from collections.abc import Iterator

from rich.cells import cell_len

from core.mindmap.ascii import WIDTH
from core.mindmap.mermaid import LINKS_HEADING
from core.mindmap.tree import LONGEST_TOPICS, MOST_TOPICS, SYMBOLS
from core.packet.names import ASCII, MERMAID
from core.review.check import Check, Verdicts, unless
from core.review.disk import PacketOnDisk

MERMAID_CHARACTERS = 50_000  # Mermaid's own `maxTextSize`
_ROOT = re.compile(r"  root\(\([^()]+\)\)")
_NODE = re.compile(r"(?:  ){2,}[^\s()\[\]{}][^()\[\]{}]*")
_DEEP_LINK = re.compile(r"%% (\S+) → (\S+)")
_BOX_CHARACTERS = set("┌┐└┘─│├┤┬┴┼▼ ")
_SYMBOL_OF = {"act": SYMBOLS["action"], "dec": SYMBOLS["decision"], "que": SYMBOLS["question"]}


def _numbered(text: str | None) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate((text or "").split("\n"), 1) if line.strip())


def _nodes(packet: PacketOnDisk) -> list[tuple[int, str]]:
    return [(n, line) for n, line in _numbered(packet.mermaid) if not line.startswith("%%")]


def _linked(packet: PacketOnDisk) -> list[str]:
    return [name for name, _ in _DEEP_LINK.findall(packet.mermaid or "")]


def _syntax(packet: PacketOnDisk) -> Verdicts:
    nodes = _nodes(packet)
    yield unless(nodes and nodes[0][1] == "mindmap", "It must start with `mindmap`.", MERMAID, 1)
    depth = 0
    for number, line in nodes[1:]:
        before, depth = depth, len(line) - len(line.lstrip(" "))
        if not (_ROOT.fullmatch(line) or _NODE.fullmatch(line)) or depth > before + 2:
            yield unless(False, "This is not a plain-text node at its level.", MERMAID, number)


def _deep_links(packet: PacketOnDisk) -> Verdicts:
    yield unless(LINKS_HEADING in (packet.mermaid or ""), "It has no deep links.", MERMAID)
    for number, line in _numbered(packet.mermaid):
        if link := _DEEP_LINK.fullmatch(line):
            alive = all(name in packet.anchor_by_id for name in link.groups())
            yield unless(alive, f"{link[1]} → {link[2]} leads nowhere.", MERMAID, number)


def _one_root(packet: PacketOnDisk) -> Verdicts:
    roots = [line for _, line in _nodes(packet)[1:] if not line.startswith("   ")]
    alone = len(roots) == 1 and _ROOT.fullmatch(roots[0])
    yield unless(alone, "It must have exactly one `root((Title))`.", MERMAID)


def _topics_covered(packet: PacketOnDisk) -> Verdicts:
    topics = len(packet.report.topics) if packet.report else 0
    wanted = LONGEST_TOPICS if topics > MOST_TOPICS else topics
    shown = sum(
        bool(re.match(r" {4}(?!\.\.\. and \d+ more)\S", line)) for _, line in _nodes(packet)
    ) - any(name.startswith("spk-") for name in _linked(packet))
    for number in range(wanted):
        yield unless(number < shown, f"It shows {shown} topics of {wanted}.", MERMAID)


def _symbols(packet: PacketOnDisk) -> Verdicts:
    for prefix, symbol in _SYMBOL_OF.items():
        if wanted := sum(name.startswith(prefix) for name in _linked(packet)):
            marked = sum(line.lstrip().startswith(f"{symbol} ") for _, line in _nodes(packet))
            yield unless(marked >= wanted, f"An item lacks its symbol {symbol}.", MERMAID)


def _overflow(packet: PacketOnDisk) -> Verdicts:
    if packet.report and len(packet.report.topics) > MOST_TOPICS:
        note = f"... and {len(packet.report.topics) - LONGEST_TOPICS} more topics"
        yield unless(note in (packet.mermaid or ""), f"It must say `{note}`.", MERMAID)


def _size(packet: PacketOnDisk) -> Verdicts:
    size = sum(len(line) + 1 for _, line in _nodes(packet))
    yield unless(size <= MERMAID_CHARACTERS, "It is too large for Mermaid to draw.", MERMAID)


def _width(packet: PacketOnDisk) -> Verdicts:
    for number, line in _numbered(packet.ascii):
        yield unless(cell_len(line) <= WIDTH, f"This is over {WIDTH} columns.", ASCII, number)


def _legend_of(packet: PacketOnDisk) -> str:
    last = (packet.ascii or "").rstrip().rpartition("\n")[2]
    return last if last.startswith("Legend") else ""


def _legend(packet: PacketOnDisk) -> Verdicts:
    yield unless(_legend_of(packet), "It must end with its legend.", ASCII)


def _overview(packet: PacketOnDisk) -> list[tuple[int, str]]:
    return list(_numbered((packet.ascii or "").partition("\n\n")[0]))


def _box_characters(packet: PacketOnDisk) -> Verdicts:
    lines = _overview(packet)
    yield unless(lines and "┌" in lines[0][1], "It must start with the title's box.", ASCII, 1)
    for number, line in lines:
        drawn = set(line) <= _BOX_CHARACTERS or (line.strip()[0] == line.strip()[-1] == "│")
        yield unless(drawn, "This is not drawn with box characters.", ASCII, number)


def _balance(packet: PacketOnDisk) -> Verdicts:
    for number, line in _overview(packet):
        left, right = len(line) - len(line.lstrip()), WIDTH - cell_len(line)
        yield unless(abs(left - right) <= 2, "This is off centre.", ASCII, number)


def _symbols_match(packet: PacketOnDisk) -> Verdicts:
    legend = _legend_of(packet)
    for number, line in _numbered(packet.ascii):
        if mark := re.match(r"[├└]─ (\[.\]) ", line):
            yield unless(mark[1] in legend, f"The legend lacks {mark[1]}.", ASCII, number)


MERMAID_CHECKS = (
    Check("MM-001", "Mermaid: only plain-text nodes", _syntax, 0.2),
    Check("MM-002", "Mermaid: deep links lead somewhere", _deep_links, 0.2),
    Check("MM-003", "Mermaid: one root", _one_root, 0.15),
    Check("MM-004", "Mermaid: the topics are shown", _topics_covered, 0.15),
    Check("MM-005", "Mermaid: items have their symbols", _symbols, 0.1),
    Check("MM-006", "Mermaid: topics left out are counted", _overflow, 0.1),
    Check("MM-007", "Mermaid: small enough to draw", _size, 0.1),
)
ASCII_CHECKS = (
    Check("AM-001", "Text mindmap: within 80 columns", _width, 0.25),
    Check("AM-002", "Text mindmap: has a legend", _legend, 0.2),
    Check("AM-003", "Text mindmap: drawn with box characters", _box_characters, 0.2),
    Check("AM-004", "Text mindmap: centred", _balance, 0.15),
    Check("AM-005", "Text mindmap: symbols match the legend", _symbols_match, 0.2),
)
