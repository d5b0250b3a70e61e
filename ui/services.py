"""What every page may use: the engines, the settings, the background lanes and the toast."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import MinutebookError
from ui.tasks import Lane
from ui.widgets.notices import Toast

if TYPE_CHECKING:
    from core.control import Control
    from core.engines import Engines
    from core.settings import Settings
    from models.shelf import ModelShelf

Wiring = Callable[[], "tuple[Engines, ModelShelf]"]  # not called until the window is up


class Services(QObject):
    settings_changed = Signal()
    packet_changed = Signal(object)  # its path
    closing = Signal()  # long tasks must cancel themselves

    def __init__(self, window: QWidget, wire: Wiring) -> None:
        super().__init__(window)
        self._wire = cache(wire)
        self.toast = Toast(window)
        self.edits = Lane(self, self.toast.warn)  # the user's work: in order, and always finished
        self.reads = Lane(self, self.toast.warn)  # what a page is waiting for
        self.pages = Lane(self, self.toast.warn)  # writing and reviewing packets
        self.lookups = Lane(self, self.toast.warn)  # in the library: they may wait for the index
        self.indexing = Lane(self, self.toast.warn)
        self.chores = Lane(self, self.toast.warn)  # previews and exports
        self.thinking = Lane(self, self.toast.warn)  # may wait long for an engine or a download
        self.logs = Lane(self, self.toast.warn)  # an agent's log may take seconds to read
        self.downloads = Lane(self, self.toast.warn)  # of links that were dropped
        self.watching = Lane(self, self.toast.warn)  # the inbox, which may be on a slow disk
        self._lanes = self.findChildren(Lane)

    @cached_property
    def settings(self) -> "Settings":
        from core.settings import Settings, load_settings

        try:
            return load_settings()
        except MinutebookError as error:
            self.toast.warn(str(error))
            return Settings()

    @property
    def engines(self) -> "Engines":
        return self._wire()[0]

    @property
    def shelf(self) -> "ModelShelf":
        return self._wire()[1]

    @cached_property
    def until_closing(self) -> "Control":
        """For work that only the end of the program stops."""
        from core.control import Control

        control = Control()
        self.closing.connect(control.cancel)
        return control

    @property
    def is_idle(self) -> bool:
        return all(lane.is_idle for lane in self._lanes)

    def change_settings(self, settings: "Settings") -> None:
        from core.settings import save_settings

        self.settings = settings
        self.edits.submit(self, lambda: save_settings(settings))
        self.settings_changed.emit()

    def close(self) -> None:
        self.closing.emit()
        for lane in self._lanes:
            lane.close(finish=lane is self.edits)
