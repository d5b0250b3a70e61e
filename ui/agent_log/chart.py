"""Context size, reply by reply. Replies are evenly spaced, so that idle hours take no room."""

import datetime as dt
import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from core.agent_logs.overview import Point
from ui.agent_log.rows import local_time
from ui.style.theme import SMALL, colours, font

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ContextChart(QWidget):
    chosen = Signal(int)  # a message's number

    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[Point] = ()
        self._top = 1
        self._current: int | None = None
        self._hovered: int | None = None
        self.setFixedHeight(190)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Context size over time. The arrow keys go from reply to reply.")

    def show_points(self, points: Sequence[Point]) -> None:
        self.points, self._current, self._hovered = points, None, None
        peak = max((point.context for point in points), default=1)
        unit = 2 * 10 ** max(0, len(str(peak // 4)) - 1)
        self._top = math.ceil(peak / unit) * unit
        self.update()

    def spot(self, number: int) -> QPointF:
        box, last = self._box, len(self.points) - 1
        x = box.left() + box.width() * (number / last if last else 0.5)
        return QPointF(x, box.bottom() - box.height() * self.points[number].context / self._top)

    @property
    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(84, 42, -28, -28)

    def _nearest(self, event: QMouseEvent) -> int | None:
        last = len(self.points) - 1
        share = (event.position().x() - self._box.left()) / max(1, self._box.width())
        return min(last, max(0, round(share * last))) if self.points else None

    def _choose(self, number: int | None) -> None:
        if number is not None:
            self._current, self._hovered = number, None
            self.chosen.emit(self.points[number].message)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._nearest(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._nearest(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.points and (step := _STEPS.get(Qt.Key(event.key()))):
            number = 0 if self._current is None else self._current + step
            self._choose(min(len(self.points) - 1, max(0, number)))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, box = colours(), self._box
        shown = self._current if self._hovered is None else self._hovered
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            head = QRectF(28, 12, self.width() - 56, 20)
            painter.setFont(font(SMALL + 1, 600))
            painter.setPen(QColor(look.accent if self.hasFocus() else look.text))
            painter.drawText(head, _LEFT, "Context size")
            painter.setFont(font(SMALL))
            painter.setPen(QColor(look.muted))
            painter.drawText(head, _RIGHT, self._reading(shown))
            if not self.points:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "No reply has token counts.")
                return
            self._paint_axes(painter)
            self._paint_curve(painter)
            for number in {self._current, self._hovered}:
                if number is not None:
                    painter.setPen(QPen(QColor(look.page), 2))
                    painter.setBrush(QColor(look.accent))
                    painter.drawEllipse(self.spot(number), 5, 5)

    def _reading(self, number: int | None) -> str:
        if number is None:
            return "Dashes mark compactions" if any(p.compacted for p in self.points) else ""
        point = self.points[number]
        return " · ".join(filter(None, (f"{point.context:,} tokens", _when(point))))

    def _paint_axes(self, painter: QPainter) -> None:
        look, box = colours(), self._box
        for half in range(3):
            y = round(box.bottom() - box.height() * half / 2) + 0.5
            painter.setPen(QColor(look.line))
            painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
            painter.setPen(QColor(look.muted))
            painter.drawText(
                QRectF(0, y - 8, box.left() - 8, 16), _RIGHT, f"{self._top * half // 2:,}"
            )
        foot = QRectF(box.left(), box.bottom() + 6, box.width(), 16)
        painter.drawText(foot, _LEFT, _when(self.points[0]))
        painter.drawText(foot, _RIGHT, _when(self.points[-1]))

    def _paint_curve(self, painter: QPainter) -> None:
        look, box = colours(), self._box
        spots = [self.spot(number) for number in range(len(self.points))]
        floor = [QPointF(spot.x(), box.bottom()) for spot in (spots[-1], spots[0])]
        wash = QColor(look.accent)
        wash.setAlpha(32)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF([*spots, *floor]))
        for number, (point, spot) in enumerate(zip(self.points, spots, strict=True)):
            if point.compacted:
                painter.setPen(QPen(QColor(look.warning), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(spot.x(), box.top()), QPointF(spot.x(), box.bottom()))
            # Each sub-agent has a context of its own, so no line joins two of them.
            joined = number and self.points[number - 1].thread == point.thread
            painter.setPen(QPen(QColor(look.accent), 1.8, c=Qt.PenCapStyle.RoundCap))
            if joined:
                painter.drawLine(spots[number - 1], spot)
            else:
                painter.drawEllipse(spot, 1, 1)


def _when(point: Point) -> str:
    return local_time(dt.datetime.fromtimestamp(point.time, dt.UTC)) if point.time else ""
