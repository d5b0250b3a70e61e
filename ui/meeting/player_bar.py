"""Play, skip, speed and the timeline. Without a recording, the timeline still finds lines."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.transcript import clock
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.timeline import Timeline
from ui.style.icons import icon
from ui.widgets.basics import across, button, choice, frame, label, set_look
from ui.widgets.pickers import pick_file

if TYPE_CHECKING:
    from ui.meeting.playback import Playback

SKIP_MS = 10_000
LONGEST_MS = 2**31 - 1 - SKIP_MS  # Qt's sliders; captions stamped by the calendar go far beyond
SPEEDS = (0.75, 1.0, 1.25, 1.5, 2.0)


class PlayerBar(QFrame):
    moved = Signal(int)
    picture = Signal(object)  # a QImage, or None when there is no video any more

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__()
        set_look(self, "bottom")
        self._meeting = meeting
        self.playback: Playback | None = None
        self._unavailable = False
        self._length_ms = 0
        self.timeline = Timeline()
        self.play = button("Play or pause (Space)", self.toggle, "round", "play")
        self.speed = choice("Speed", [(f"{rate:g}×", rate) for rate in SPEEDS], 1.0)
        self.speed.setFixedWidth(84)
        self.time = label("", "small")
        self.locate = button("Find the recording…", self.find_recording, symbol="search")
        self._controls = frame(
            across(
                button("Back 10 seconds", partial(self.skip, -SKIP_MS), "icon", "back"),
                self.play,
                button("Forward 10 seconds", partial(self.skip, SKIP_MS), "icon", "forward"),
                gap=4,
            )
        )
        parts = (self.locate, self._controls, self.timeline, self.time, self.speed)
        self.setLayout(across(*parts, gap=14, margins=(20, 8, 20, 8)))
        self.timeline.valueChanged.connect(self._seek)
        self.speed.currentIndexChanged.connect(self._set_speed)
        meeting.opened.connect(self.stop)
        meeting.changed.connect(self._fill)
        meeting.line_wanted.connect(self._go_to_line)

    def toggle(self) -> None:
        if self.playback and self.playback.is_playing:
            self.playback.pause()
        else:
            ended = self.timeline.value() >= self.timeline.maximum() - 200
            self._play_from(0 if ended else self.timeline.value())

    def skip(self, ms: int) -> None:
        self.timeline.setValue(self.timeline.value() + ms)

    def pause(self) -> None:
        if self.playback:
            self.playback.pause()

    def stop(self) -> None:
        if self.playback:
            self.playback.release()
        self._length_ms = 0
        self._mark(0)
        self.picture.emit(None)

    def find_recording(self) -> None:
        pick_file(self, "Find the recording", self._relocate)

    def _relocate(self, recording: Path) -> None:
        from core.media.relocate import relocate_recording

        def found(warning: str | None) -> None:
            self._meeting.refresh()
            if warning:
                self._meeting.services.toast.warn(warning)

        self.stop()
        work = partial(relocate_recording, self._meeting.sheet.folder, recording)
        self._meeting.services.edits.submit(self, work, found)

    def _fill(self) -> None:
        sheet = self._meeting.sheet
        has_moved = bool(sheet.meeting.record.recording and not sheet.recording)
        self.locate.setVisible(has_moved)
        self._controls.setVisible(bool(sheet.recording))
        self.speed.setVisible(bool(sheet.recording))
        length = max(sheet.length_ms, self._length_ms) if sheet.length_ms < LONGEST_MS else 0
        self.timeline.show_meeting(length, sheet.topics, sheet.voices)
        self.setVisible(bool(length or sheet.meeting.record.recording))
        self._mark(self.timeline.value())

    def _go_to_line(self, segment_id: str, _quote: str, play: bool) -> None:
        sheet = self._meeting.sheet
        start = sheet.lines[sheet.row_of[segment_id]].start_ms
        if start is not None and start < LONGEST_MS:
            self._mark(start)
            if play or (self.playback and self.playback.is_playing):
                self._play_from(start)

    def _play_from(self, ms: int) -> None:
        recording = self._meeting.sheet.recording
        if recording and (playback := self._ready()):
            playback.play(recording, ms)

    def _ready(self) -> "Playback | None":
        toast = self._meeting.services.toast
        if self.playback or self._unavailable:
            return self.playback
        try:
            from ui.meeting.playback import Playback
        except ImportError as error:
            self._unavailable = True
            toast.warn(f"Recordings cannot be played here ({error}). Install that library.")
            return None
        self.playback = Playback(self)
        self.playback.moved.connect(self._follow)
        self.playback.length_known.connect(self._take_length)
        self.playback.playing_changed.connect(
            lambda playing: self.play.setIcon(icon("pause" if playing else "play", "#ffffff"))
        )
        self.playback.picture.connect(self.picture)
        self.playback.failed.connect(self._complain)
        self._set_speed()
        if not self.playback.has_speaker:
            toast.warn("There is no sound device, so the recording plays silently.")
        return self.playback

    def _complain(self, reason: str) -> None:
        self.stop()
        self._meeting.services.toast.warn(
            f"The recording cannot be played ({reason}). "
            "If it has moved, choose Meeting, Find the recording."
        )

    def _take_length(self, ms: int) -> None:
        self._length_ms = ms
        self._fill()

    def _set_speed(self) -> None:
        if self.playback:
            self.playback.set_speed(self.speed.currentData())

    def _follow(self, ms: int) -> None:
        if not self.timeline.isSliderDown():
            self._mark(ms)
            self.moved.emit(ms)

    def _seek(self, ms: int) -> None:
        if self.playback:
            self.playback.seek(ms)
        self._mark(ms)
        self.moved.emit(ms)

    def _mark(self, ms: int) -> None:
        self.timeline.blockSignals(True)
        self.timeline.setValue(ms)
        self.timeline.blockSignals(False)
        self.time.setText(f"{clock(ms)} / {clock(self.timeline.maximum())}")
        widest = f"{clock(self.timeline.maximum())} / " * 2
        self.time.setFixedWidth(self.time.fontMetrics().horizontalAdvance(widest))
