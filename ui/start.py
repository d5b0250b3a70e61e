"""Opens the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLoggingCategory, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

if TYPE_CHECKING:
    from ui.services import Wiring

# Painting takes the interpreter hundreds of times, and waits this long each time that a job has it.
SWITCH_SECONDS = 0.0002


class _MacApplication(QApplication):
    """The Finder hands files over as events, not as arguments."""

    file_given = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)


def prepare(app: QApplication) -> None:
    from ui.style.theme import app_icon, follow_system

    sys.setswitchinterval(SWITCH_SECONDS)
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    app.setApplicationName("Minutebook")
    app.setDesktopFileName("minutebook")
    app.setWindowIcon(app_icon())
    follow_system(app)


def run_window(wire: "Wiring", paths: Sequence[Path], example: Path) -> int:
    gc.disable()  # what start-up makes is kept, so collecting would only cost time
    from ui.window import MainWindow

    application = _MacApplication if sys.platform == "darwin" else QApplication
    app = application([sys.argv[0], "-style", "fusion"])  # quicker than setStyle
    prepare(app)
    window = MainWindow(wire, example)
    window.show()
    window.begin(paths)
    if isinstance(app, _MacApplication):
        app.file_given.connect(lambda path: window.intake.take_paths([path]))
    gc.freeze()
    gc.enable()

    def report_bug(
        kind: type[BaseException], error: BaseException, at: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, at)
        window.bug_met.emit(kind.__name__)

    sys.excepthook = report_bug
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app.aboutToQuit.connect(window.shut_down)
    return app.exec()
