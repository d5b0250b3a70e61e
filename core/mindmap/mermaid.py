"""The tree as a Mermaid mindmap."""

import re
from collections.abc import Iterator

from core.mindmap.tree import SYMBOLS, Node

LINKS_HEADING = "%% === DEEP LINK REFERENCE ==="
# Mermaid reads these as shapes, comments, classes, icons, maths, HTML or Markdown. At the start
# of a node it also reads its own keyword, and Markdown's lists.
_SYNTAX = re.compile(
    r"""[()\[\]{}<>"`#&*_~$\\|] | %(?=%) | :(?!\ ) | ^[-+=:] | ^m(?=indmap) | ^\d(?=\d*\.(?:\ |$))
    | ﬂ(?=°) | ¶(?=ß)""",
    re.VERBOSE | re.IGNORECASE,
)


def draw_mermaid(root: Node) -> str:
    nodes = [found for branch in root.children for found in _walk(branch, 2)]
    lines = ["mindmap", f"  root(({_as_text(root.label)}))"]
    for node, depth in nodes:
        label = f"{SYMBOLS[node.kind]} {node.label}" if node.kind in SYMBOLS else node.label
        lines.append("  " * depth + _as_text(label))
    links = [f"%% {node.id} → {node.segment_id}" for node, _ in nodes if node.id]
    return "\n".join([*lines, "", LINKS_HEADING, *links, ""])


def _walk(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
    yield node, depth
    for child in node.children:
        yield from _walk(child, depth + 1)


def _as_text(label: str) -> str:
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", label)
