"""QtMultimedia. Importing this fails where the system lacks its libraries."""

from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtMultimedia import QAudioOutput, QMediaDevices, QMediaPlayer, QVideoFrame, QVideoSink


class Playback(QObject):
    moved = Signal(int)
    length_known = Signal(int)
    playing_changed = Signal(bool)
    picture = Signal(object)  # a QImage
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted_ms: int | None = None
        self._media = QMediaPlayer(self)
        self._sink = QVideoSink(self)
        self.has_speaker = bool(QMediaDevices.audioOutputs())
        if self.has_speaker:
            self._media.setAudioOutput(QAudioOutput(self))
        self._media.setVideoSink(self._sink)
        self._sink.videoFrameChanged.connect(self._show_frame)
        self._media.positionChanged.connect(self._report_position)
        self._media.durationChanged.connect(lambda ms: self.length_known.emit(ms))
        self._media.playingChanged.connect(self.playing_changed)
        self._media.mediaStatusChanged.connect(self._seek_if_ready)
        self._media.errorOccurred.connect(lambda _, reason: self.failed.emit(reason))

    @property
    def is_playing(self) -> bool:
        return self._media.isPlaying()

    def play(self, recording: Path, from_ms: int) -> None:
        source = QUrl.fromLocalFile(recording)
        if self._media.source() != source:
            self._media.setSource(source)
        self.seek(from_ms)
        self._media.play()

    def seek(self, ms: int) -> None:
        self._wanted_ms = ms
        self._seek_if_ready()

    def pause(self) -> None:
        self._media.pause()

    def set_speed(self, rate: float) -> None:
        self._media.setPlaybackRate(rate)

    def release(self) -> None:
        """Lets go of the file, which Windows would otherwise keep locked."""
        self._wanted_ms = None
        self._media.setSource(QUrl())

    def _seek_if_ready(self) -> None:
        """The player ignores a seek while it is still loading."""
        status = QMediaPlayer.MediaStatus
        loading = self._media.mediaStatus() in (status.NoMedia, status.LoadingMedia)
        if self._wanted_ms is not None and not loading:
            wanted, self._wanted_ms = self._wanted_ms, None
            self._media.setPosition(wanted)

    def _report_position(self, ms: int) -> None:
        if self._wanted_ms is None and self.is_playing:
            self.moved.emit(ms)

    def _show_frame(self, frame: QVideoFrame) -> None:
        if frame.isValid():
            self.picture.emit(frame.toImage())
