"""The tree in box-drawing characters, 80 columns wide: an overview, then every branch."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from core.mindmap.tree import SYMBOLS, Node

WIDTH = 80
CENTRE = 39
ROOT_TEXT = 25
TOPIC_TEXT = 14
PITCH = 20  # from one topic's box to the next
MOST_BOXES = 5
MARKS = {**SYMBOLS, "speaker": "*"}
LEGEND = "Legend: [→] Action  [!] Decision  [?] Question  [✓] Follow-up  [*] Speaker"
# By whether a line goes up, down, left and right.
_JOINTS = {
    (True, True, False, False): "│",
    (True, True, True, True): "┼",
    (True, False, True, True): "┴",
    (False, True, True, True): "┬",
    (False, True, False, True): "┌",
    (False, True, True, False): "┐",
    (False, False, True, True): "─",
}


def draw_ascii(root: Node) -> str:
    titles = [node.label for node in root.children if node.kind in ("topic", "more")]
    topics = [node for node in root.children if node.kind == "topic"]
    if len(titles) > MOST_BOXES:
        more = len(topics) - MOST_BOXES + sum(node.hidden for node in root.children)
        titles[MOST_BOXES:] = [f"... and {more} more"]
    # The trunk passes between the boxes of a first row, so that holds an even number.
    first = len(titles) if len(titles) < 4 else 2 if len(titles) <= MOST_BOXES else 4
    rows = [row for row in (titles[:first], titles[first:]) if row]
    box = _box(root.label, ROOT_TEXT, ROOT_TEXT + 2, 1, stem=bool(rows))
    lines = [" " * (CENTRE - cell_len(line) // 2) + line for line in box]
    for row in rows:
        lines += _row(row, trunk=row is not rows[-1])
    for branch in root.children:
        lines += ["", *_branch(branch)]
    return "\n".join([*(line.rstrip() for line in lines), "", LEGEND, ""])


def _fit(text: str, width: int) -> str:
    """Wide characters take two columns, and accents none; neither count may pass `width`."""
    if max(cell_len(text), len(text)) <= width:
        return text
    return set_cell_size(text[: width - 3], width - 3).rstrip(" .") + "..."


def _box(label: str, width: int, inner: int, height: int, *, stem: bool = False) -> list[str]:
    first = textwrap.wrap(label, width)[0] if height > 1 else label
    texts = [_fit(text.strip(), width) for text in (first, label[len(first) :])[:height]]
    body = [set_cell_size(" " * ((inner - cell_len(text)) // 2) + text, inner) for text in texts]
    foot = ("┬" if stem else "").center(inner, "─")
    return [f"┌{'─' * inner}┐", *(f"│{text}│" for text in body), f"└{foot}┘"]


def _row(titles: Sequence[str], *, trunk: bool) -> Iterator[str]:
    """Boxes hung from the trunk, which goes on below them if `trunk`."""
    columns = [CENTRE + (2 * n + 1 - len(titles)) * PITCH // 2 for n in range(len(titles))]
    left, right = columns[0], columns[-1]
    yield " " * CENTRE + "│"
    yield " " * left + "".join(
        _JOINTS[at == CENTRE, at in columns or (trunk and at == CENTRE), at > left, at < right]
        for at in range(left, right + 1)
    )
    inner = TOPIC_TEXT + 1
    boxes = [["▼".center(inner + 2), *_box(title, TOPIC_TEXT, inner, 2)] for title in titles]
    gaps = [" │ " if trunk and at + PITCH // 2 == CENTRE else "   " for at in columns]
    for pieces in zip(*boxes, strict=True):
        cells = (piece + gap for piece, gap in zip(pieces, gaps, strict=True))
        yield " " * (left - inner // 2 - 1) + "".join(cells)


def _branch(branch: Node) -> Iterator[str]:
    yield _entry("", branch)
    for node in branch.children:
        yield _entry("└─ " if node is branch.children[-1] else "├─ ", node)


def _entry(twig: str, node: Node) -> str:
    start = twig + (f"[{MARKS[node.kind]}] " if node.kind in MARKS else "")
    end = f" ──►{node.segment_id}" if node.segment_id else ""
    return start + _fit(node.label, WIDTH - len(start) - len(end)) + end
