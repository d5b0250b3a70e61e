"""The player's slider: topics above, and who is speaking below."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from core.transcript import clock
from ui.meeting.sheet import Stretch, stretch_at
from ui.style.theme import colours, font
from ui.widgets.basics import tip

TOPICS_HEIGHT, VOICES_TOP, VOICES_HEIGHT = 20, 27, 9


class Timeline(QAbstractSlider):
    def __init__(self) -> None:
        super().__init__()
        self._topics: list[Stretch] = []
        self._voices: list[Stretch] = []
        self._backdrop: tuple[object, QPixmap] | None = None
        self.setAccessibleName("Timeline")
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(40)
        self.setSingleStep(5_000)
        self.setPageStep(60_000)

    def show_meeting(self, length_ms: int, topics: list[Stretch], voices: list[Stretch]) -> None:
        self._topics, self._voices, self._backdrop = topics, voices, None
        self.setMaximum(length_ms)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state = (self.size(), self.devicePixelRatio(), self.maximum(), colours())
        if self._backdrop is None or self._backdrop[0] != state:
            self._backdrop = (state, self._draw_backdrop())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().page))
            painter.setBrush(QColor(colours().accent if self.hasFocus() else colours().text))
            head = QRectF(self._x(self.sliderPosition()) - 2, 0, 4, self.height())
            painter.drawRoundedRect(head, 2, 2)

    def _draw_backdrop(self) -> QPixmap:
        look = colours()
        pixmap = QPixmap(self.size() * self.devicePixelRatio())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            track = QRectF(2, VOICES_TOP, self.width() - 4, VOICES_HEIGHT)
            painter.fillRect(track, QColor(look.line))
            for x in range(2, self.width() - 3, 2):  # by pixel, so that length costs nothing
                if voice := stretch_at(self._voices, self._ms(x + 1)):
                    colour = QColor(look.speaker(voice.colour))
                    painter.fillRect(x, VOICES_TOP, 2, VOICES_HEIGHT, colour)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(11))
            for topic in self._topics:
                left = self._x(topic.start_ms)
                box = QRectF(left, 3, max(1, self._x(topic.end_ms) - left - 2), TOPICS_HEIGHT)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(look.hover))
                painter.drawRoundedRect(box, 4, 4)
                if box.width() > 54:
                    title = painter.fontMetrics().elidedText(
                        topic.name, Qt.TextElideMode.ElideRight, round(box.width()) - 12
                    )
                    painter.setPen(QColor(look.muted))
                    painter.drawText(box.adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, title)
        return pixmap

    def _x(self, ms: int) -> float:
        return 2 + (self.width() - 4) * ms / max(1, self.maximum())

    def _ms(self, x: float) -> int:
        return round(min(1, max(0, (x - 2) / (self.width() - 4))) * self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setSliderPosition(self._ms(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            ms = self._ms(event.pos().x())
            found = (stretch_at(self._topics, ms), stretch_at(self._voices, ms))
            words = " · ".join([clock(ms), *(each.name for each in found if each)])
            QToolTip.showText(event.globalPos(), tip(words), self)
            return True
        return super().event(event)
