"""The mindmap as SVG, in the plain subset that every viewer draws."""

import html
import re
import unicodedata
from functools import cache

from core.exports.document import ACCENT, INK, MUTED, is_right_to_left, plain
from core.mindmap.geometry import Placed, place
from core.mindmap.tree import SYMBOLS, Node
from core.scripts import UNSPACED

BRANCHES = ("2b66c4", "b8501a", "7c4bc4", "2c7d3a", "bd3a74", "0f7794", "8a6a0a", "4f58c9")
MARGIN, PAD, SYMBOL, WIDEST, LEADING = 32, 12, 18, 210, 1.35
_SIZES = {"root": 17, "topic": 14, "speakers": 14}  # these are bold too
_LEAF_SIZE = 12
# Where a line may break: at spaces, between unspaced letters, and inside an endless word.
_PIECE = re.compile(rf"\s*(?:[{UNSPACED}]|[^\s{UNSPACED}]{{1,18}})")


def to_svg(tree: Node) -> str:
    root = place(tree, _measure)
    nodes = list(root.walk())
    left = min(node.x - node.width / 2 for node in nodes) - MARGIN
    top = min(node.y - node.height / 2 for node in nodes) - MARGIN
    width = max(node.x + node.width / 2 for node in nodes) + MARGIN - left
    height = max(node.y + node.height / 2 for node in nodes) + MARGIN - top
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
            f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" '
            'font-family="Arial, Helvetica, sans-serif">',
            f"<title>{html.escape(plain(tree.detail))}</title>",
            f'<rect x="{left:.0f}" y="{top:.0f}" {size} fill="#ffffff"/>',
            *(_curve(parent, child) for parent in nodes for child in parent.children),
            *map(_shape, nodes),
            "</svg>\n",
        ]
    )


@cache
def _ems(letter: str) -> float:
    """A little generous, since the viewer chooses the font."""
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%…—":
        return 1
    if letter in " iljtfrI.,:;'!|()-":
        return 0.33
    return 0.75 if letter.isupper() else 0.58 if letter.isascii() else 0.66


def _width(text: str, node: Node) -> float:
    size = _SIZES[node.kind] * 1.08 if node.kind in _SIZES else _LEAF_SIZE
    return size * sum(map(_ems, text))


def _lines(node: Node) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(plain(node.label)):
        if lines[-1] and _width(piece, node) and _width(lines[-1] + piece, node) > WIDEST:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return lines


def _measure(node: Node) -> tuple[float, float]:
    lines, size = _lines(node), _SIZES.get(node.kind, _LEAF_SIZE)
    width = max(_width(line, node) for line in lines) + SYMBOL * (node.kind in SYMBOLS)
    return width + 2 * PAD, len(lines) * size * LEADING + (26 if node.kind == "root" else 14)


def _colour(placed: Placed) -> str:
    return "#" + (BRANCHES[placed.route[0] % len(BRANCHES)] if placed.route else ACCENT)


def _curve(parent: Placed, child: Placed) -> str:
    start, end = parent.x + child.side * parent.width / 2, child.x - child.side * child.width / 2
    middle = (start + end) / 2
    return (
        f'<path d="M{start:.1f} {parent.y:.1f} C{middle:.1f} {parent.y:.1f} {middle:.1f} '
        f'{child.y:.1f} {end:.1f} {child.y:.1f}" fill="none" stroke="{_colour(child)}" '
        f'stroke-opacity="0.6" stroke-width="{1.2 if parent.route else 2.2}"/>'
    )


def _shape(placed: Placed) -> str:
    node, colour = placed.node, _colour(placed)
    left, size = placed.x - placed.width / 2, _SIZES.get(node.kind, _LEAF_SIZE)
    fill = {0: 1, 1: 0.14}.get(len(placed.route), 0.04)
    ink = "ffffff" if node.kind == "root" else MUTED if node.kind == "more" else INK

    def text(words: str, x: float, y: float, look: str) -> str:
        if is_right_to_left(words):  # a browser would start from the left
            words = f"\u202b{words}\u202c"
        return (
            f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size}" {look}>'
            f"{html.escape(words, quote=False)}</text>"
        )

    shapes = [
        f'<rect x="{left:.1f}" y="{placed.y - placed.height / 2:.1f}" width="{placed.width:.1f}" '
        f'height="{placed.height:.1f}" rx="9" fill="{colour}" fill-opacity="{fill}" '
        f'stroke="{colour}" stroke-opacity="0.35"/>'
    ]
    x, look = placed.x, f'fill="#{ink}" text-anchor="middle"'
    if symbol := SYMBOLS.get(node.kind):
        sign = f'fill="{colour}" font-weight="bold" text-anchor="middle"'
        shapes.append(text(symbol, left + PAD + 4, placed.y, sign))
        x, look = left + PAD + SYMBOL, f'fill="#{ink}"'
    look += ' font-weight="bold"' * (node.kind in _SIZES)
    lines = _lines(node)
    for number, line in enumerate(lines):
        shapes.append(
            text(line, x, placed.y + (number - (len(lines) - 1) / 2) * size * LEADING, look)
        )
    return "\n".join(shapes)
