"""Opens the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from core.engines import Engines
from models.shelf import ModelShelf
from ui.style.theme import app_icon, follow_system
from ui.window import MainWindow

# Painting takes the interpreter hundreds of times, and waits this long each time that a job has it.
SWITCH_SECONDS = 0.0002


def prepare(app: QApplication) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    app.setApplicationName("Minutebook")
    app.setDesktopFileName("minutebook")
    app.setWindowIcon(app_icon())
    follow_system(app)


def run_window(engines: Engines, shelf: ModelShelf, paths: Sequence[Path], example: Path) -> int:
    app = QApplication(sys.argv[:1])
    prepare(app)
    window = MainWindow(engines, shelf, example)
    window.show()
    window.begin(paths)
    gc.freeze()  # so that later collections need not walk through Qt's wrappers

    def report_bug(
        kind: type[BaseException], error: BaseException, at: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, at)
        window.bug_met.emit(kind.__name__)

    sys.excepthook = report_bug
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app.aboutToQuit.connect(window.shut_down)
    return app.exec()
