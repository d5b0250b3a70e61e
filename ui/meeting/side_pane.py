"""Beside the tabs: the picture, and under it the lines or the speakers."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from ui.meeting.lines_view import LinesView
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.speakers_list import SpeakersList
from ui.widgets.basics import across, action_button, button, down, label, set_look


class Screen(QWidget):
    """Shows a video's frame, or any other picture of the moment."""

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setAccessibleName("Video")
        self.setFixedHeight(210)
        self.hide()

    def show_picture(self, image: QImage | None) -> None:
        self.image = image
        self.setVisible(image is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.image:
                size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                box = QRectF(0, 0, size.width(), size.height())
                box.moveCenter(QRectF(self.rect()).center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(box, self.image)


class SidePane(QFrame):
    dismissed = Signal()

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__()
        set_look(self, "side")
        self.setMinimumWidth(240)
        self.picture = Screen()
        self.lines = LinesView(meeting, inset=8, size=13)
        self.speakers = SpeakersList(meeting)
        self._title = label("", "strong")
        self._title.setMinimumHeight(30)
        self._close = button("Close", self.dismissed.emit, "icon", "close")
        self._rename = action_button(self.speakers.rename)
        self._new = action_button(self.lines.new_item)
        buttons = (self._new, self._rename, self._close)
        head = across(self._title, None, *buttons, gap=2, margins=(20, 8, 8, 2))
        self.setLayout(down(self.picture, head, self.lines, self.speakers, gap=0))

    def show_for(self, beside: str) -> None:
        of_speakers = beside == "speakers"
        self._title.setText("Speakers" if of_speakers else "What was said")
        self.lines.setHidden(of_speakers)
        self._new.setHidden(of_speakers)
        self.speakers.setVisible(of_speakers)
        self._rename.setVisible(of_speakers)
        self._close.setVisible(beside == "lines on demand")
