"""What the tabs of a meeting have in common."""

from typing import ClassVar, Literal

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.meeting.open_meeting import OpenMeeting


class Tab(QWidget):
    """It catches up with the meeting only while it is seen."""

    title: ClassVar[str]
    beside: ClassVar[Literal["lines", "speakers", "lines on demand"]] = "lines on demand"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__()
        self.meeting = meeting
        self._is_other = self._is_stale = True
        meeting.opened.connect(self._note_other)
        meeting.changed.connect(self.go_stale)

    def start_over(self) -> None:
        """Forgets the place in the meeting before."""

    def fill(self) -> None:
        raise NotImplementedError

    def go_stale(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self.catch_up()

    def catch_up(self) -> None:
        if self._is_other:
            self._is_other = False
            self.start_over()
        if self._is_stale:
            self._is_stale = False
            self.fill()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def _note_other(self) -> None:
        self._is_other = True
