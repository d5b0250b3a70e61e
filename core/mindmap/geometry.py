"""Where a mindmap's nodes go in a picture: the root in the middle, branches on both sides."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field

from core.mindmap.tree import Node

Route = tuple[int, ...]  # the child taken at each step from the root
Measure = Callable[[Node], tuple[float, float]]  # a node's width and height
COLUMN_GAP, LEAF_GAP, BRANCH_GAP = 44, 6, 16


@dataclass
class Placed:
    node: Node
    route: Route
    width: float
    height: float
    x: float = 0  # of its centre
    y: float = 0
    side: int = 1  # -1 left of the root
    children: list["Placed"] = field(default_factory=list)

    def walk(self) -> Iterator["Placed"]:
        yield self
        for child in self.children:
            yield from child.walk()


def place(tree: Node, measure: Measure, folded: Container[Route] = ()) -> Placed:
    """Branches run down the right side, then down the left. The root is at (0, 0)."""
    root = _measured(tree, (), measure, folded)
    heights = [_height(branch) for branch in root.children]
    cuts = range(len(heights), -1, -1)
    cut = min(cuts, key=lambda at: abs(sum(heights[:at]) - sum(heights[at:])))
    _stack(root, root.children[:cut], 1)
    _stack(root, root.children[cut:], -1)
    return root


def _measured(node: Node, route: Route, measure: Measure, folded: Container[Route]) -> Placed:
    shown = () if route in folded else node.children
    children = [_measured(child, (*route, n), measure, folded) for n, child in enumerate(shown)]
    return Placed(node, route, *measure(node), children=children)


def _height(placed: Placed) -> float:
    gap = BRANCH_GAP if len(placed.route) == 1 else LEAF_GAP
    return max(placed.height, sum(map(_height, placed.children))) + gap


def _stack(parent: Placed, children: list[Placed], side: int) -> None:
    top = parent.y - sum(map(_height, children)) / 2
    for child in children:
        child.side = side
        child.x = parent.x + side * (parent.width / 2 + COLUMN_GAP + child.width / 2)
        child.y = top + _height(child) / 2
        top += _height(child)
        _stack(child, child.children, side)
