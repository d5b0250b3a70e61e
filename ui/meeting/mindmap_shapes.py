"""The mindmap's nodes and the curves between them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from core.mindmap.geometry import Placed
from core.mindmap.tree import Node
from ui.style.icons import drawing
from ui.style.theme import colours, font
from ui.widgets.basics import tip

SYMBOLS = {
    "action": "box",
    "decision": "decision",
    "question": "question",
    "follow_up": "check",
    "entity": "entity",
    "speaker": "person",
}
PAD, SYMBOL, KNOB = 10, 20, 9
_WRAP = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


def _face(node: Node) -> QFont:
    if node.kind == "root":
        return font(15, 600)
    return font(13, 600) if node.kind in ("topic", "speakers") else font(12)


def measure(node: Node) -> tuple[float, float]:
    indent = SYMBOL if node.kind in SYMBOLS else 0
    room = QRectF(0, 0, 190 if indent else 130, 0)
    text = QFontMetricsF(_face(node)).boundingRect(room, Qt.TextFlag.TextWordWrap, node.label)
    return text.width() + indent + 2 * PAD + 6, text.height() + (24 if node.kind == "root" else 14)


def curve(parent: Placed, child: Placed) -> QPainterPath:
    start = QPointF(parent.x + child.side * parent.width / 2, parent.y)
    end = QPointF(child.x - child.side * child.width / 2, child.y)
    middle = (start.x() + end.x()) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    return path


class NodeShape(QGraphicsItem):
    def __init__(self, placed: Placed, colour: str) -> None:
        super().__init__()
        self.placed, self._colour = placed, colour
        self.is_current = False
        self.box = QRectF(-placed.width / 2, -placed.height / 2, placed.width, placed.height)
        self.folds = bool(placed.route and placed.node.children)
        centre = placed.side * (placed.width / 2 + 2)
        self.knob = QRectF(centre - KNOB, -KNOB, 2 * KNOB, 2 * KNOB)
        self.setPos(placed.x, placed.y)
        self.setToolTip(tip(placed.node.detail[:600]))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def boundingRect(self) -> QRectF:
        return self.box.adjusted(-KNOB - 4, -2, KNOB + 4, 2)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        node, look = self.placed.node, colours()
        fill, edge, ink = {
            0: (look.solid, look.solid, "#ffffff"),
            1: (look.wash, look.wash, look.text),
        }.get(len(self.placed.route), (look.raised, look.line, look.text))
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(QColor(look.accent), 2) if self.is_current else QPen(QColor(edge)))
        painter.drawRoundedRect(self.box, 9, 9)
        words = self.box.adjusted(PAD + 2, 0, -PAD - 2, 0)
        if symbol := SYMBOLS.get(node.kind):
            drawing(symbol, self._colour).render(painter, QRectF(words.left() - 2, -7.5, 15, 15))
            words.adjust(SYMBOL, 0, 0, 0)
        painter.setFont(_face(node))
        painter.setPen(QColor(look.muted if node.kind == "more" else ink))
        painter.drawText(words, _WRAP, node.label)
        if self.folds:
            painter.setBrush(QColor(look.raised))
            painter.setPen(QColor(look.border))
            painter.drawEllipse(self.knob)
            painter.setFont(font(10, 600))
            painter.setPen(QColor(look.muted))
            sign = "–" if self.placed.children else str(len(node.children))
            painter.drawText(self.knob, Qt.AlignmentFlag.AlignCenter, sign)
