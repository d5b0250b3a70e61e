"""Remakes the manual's screenshots from the example meeting.

xvfb-run -s "-screen 0 2800x1900x24" python docs/images/capture.py [MODELS_FOLDER]

With a models folder, the best profile that it holds words the items.
"""

import datetime as dt
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from app.examples import EXAMPLE_TRANSCRIPT
from app.wiring import engines, shelf
from core.corrections.edits import SetDate
from core.findings import Item
from ui.meeting.mindmap_tab import MindmapTab
from ui.meeting.transcript_tab import TranscriptTab
from ui.start import prepare
from ui.style.theme import wear
from ui.window import MainWindow


def settle(window: MainWindow) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if window.services.is_idle and not window.runner.waiting:
            return


def shoot(window: MainWindow, name: str) -> None:
    settle(window)
    front = QApplication.activeModalWidget() or window
    front.grab().save(str(Path(__file__).with_name(f"{name}.png")))


def capture(window: MainWindow) -> None:
    window.try_example()
    shoot(window, "preview")
    QApplication.activeModalWidget().accept()
    settle(window)
    window.meeting.apply(SetDate(dt.date.today()))
    settle(window)
    page = window.page
    minutes = page.tab.list
    minutes.select(next(n for n in range(minutes.count) if isinstance(minutes.row(n).key, Item)))
    minutes.chosen.emit(minutes.current_key)
    shoot(window, "window")
    page.send_menu.preview_minutes()
    shoot(window, "send")
    QApplication.activeModalWidget().reject()
    page.show_tab(MindmapTab)
    shoot(window, "mindmap")
    wear(Qt.ColorScheme.Dark)
    page.start_finding()
    page.show_tab(TranscriptTab).sought.setText("launch")
    shoot(window, "transcript")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"MINUTEBOOK_HOME": home, "QT_SCALE_FACTOR": "1.5"}
        if len(sys.argv) > 1:
            Path(home, "models").symlink_to(Path(sys.argv[1]).resolve())
        app = QApplication(["minutebook", "-style", "fusion"])
        prepare(app)
        window = MainWindow(lambda: (engines(), shelf()), EXAMPLE_TRANSCRIPT)
        window.show()
        window.activateWindow()
        window.begin()
        QCursor.setPos(window.screen().geometry().bottomRight())
        capture(window)
        window.close()


if __name__ == "__main__":
    main()
