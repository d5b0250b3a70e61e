"""Drives the window as a user would, with real mouse, key and drop events."""

import threading
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QPushButton

from app.examples import EXAMPLE_TRANSCRIPT
from core.speech.listener import Passage
from core.transcript import Word
from ui.window import MainWindow

PATIENCE_MS = 60_000  # only a failing test waits this long


class Gate:
    """Holds a fake engine in the middle of its work until the test lets it go on."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def wait(self, control):
        self.reached.set()
        while not self.opened.wait(0.01):
            control.check()


class GatedLabeller:
    def __init__(self, labeller):
        self._labeller, self.gate = labeller, Gate()
        self.gate.opened.set()

    def label(self, lines, control):
        self.gate.wait(control)
        return self._labeller.label(lines, control)

    def point(self, views, control):
        return self._labeller.point(views, control)


class GatedListener:
    """Hears one sentence, waits at its gate, then hears another."""

    def __init__(self):
        self.gate, self.hearing = Gate(), None

    def listen(self, recording, start_ms, end_ms, hearing, control):
        self.hearing = hearing
        yield _passage("Good morning to you all.", start_ms)
        self.gate.wait(control)
        yield _passage("I will send the Zorblat report by Friday.", start_ms + 5_000)


def _passage(text, start):
    words = tuple(
        Word(f" {word}", start + 400 * n, start + 400 * (n + 1), 0.2 if word == "Zorblat" else 0.95)
        for n, word in enumerate(text.split())
    )
    return Passage(start + 5_000, words, "en")


class User:
    def __init__(self, qtbot, engines):
        self._qtbot, self.engines = qtbot, engines
        self.window = None

    def start(self):
        self.window = MainWindow(lambda: (self.engines, self.engines.shelf), EXAMPLE_TRANSCRIPT)
        self.window.show()
        with self._qtbot.waitSignal(self.window.listing.changed, timeout=PATIENCE_MS):
            self.window.begin()
        self.settle()

    def quit(self):
        while dialog := QApplication.activeModalWidget():
            dialog.close()
        self.window.close()
        self.window.deleteLater()
        self._qtbot.wait(1)

    def restart(self):
        self.quit()
        self.start()

    @property
    def page(self):
        return self.window.page

    @property
    def meeting(self):
        return self.window.meeting.sheet.meeting

    @property
    def toast(self):
        toast = self.window.services.toast
        return toast.words.text() if toast.isVisible() else ""

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        front = QApplication.activeModalWidget() or self.window
        front.activateWindow()
        for _ in range(2):
            self._qtbot.wait(1)
            self.until(lambda: self.window.services.is_idle)

    def dialog(self):
        self.until(QApplication.activeModalWidget)
        self.settle()
        return QApplication.activeModalWidget()

    def drop(self, *paths, text=None):
        data = QMimeData()
        if text:
            data.setText(text)
        else:
            data.setUrls([QUrl.fromLocalFile(Path(path)) for path in paths])
        spot = QPointF(self.window.width() * 0.35, self.window.height() / 2)
        how = (Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.NoModifier)
        for event in (QDragEnterEvent(spot, *how), QDropEvent(spot, *how)):
            QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle()
        return event

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.LeftButton, pos=QPoint(8, widget.height() // 2))
        self.settle()

    def press_button(self, name):
        front = QApplication.activeModalWidget() or self.window
        buttons = [each for each in front.findChildren(QPushButton) if each.isVisible()]
        self.click(next(b for b in buttons if name in (b.text().strip(), b.accessibleName())))

    def confirm(self):
        dialog = self.dialog()
        self.until(dialog.confirm.isEnabled)
        self.click(dialog.confirm)

    def keys(self, *sequences):
        for sequence in sequences:
            front = QApplication.activeModalWidget() or self.window
            QTest.keySequence(front.windowHandle(), QKeySequence(sequence))
            self.settle()

    def type(self, text, into=None):
        """Over what is there."""
        widget = into or QApplication.focusWidget()
        widget.setFocus()
        QTest.keyClick(widget, Qt.Key_A, Qt.ControlModifier)
        self.type_on(text, widget)

    def type_on(self, text, into=None):
        QTest.keyClicks(into or QApplication.focusWidget(), text)
        self.settle()

    def click_row(self, rows, text, modifier=Qt.NoModifier, *, symbol=False):
        found = [
            (row.text.find(text), n) for n, row in enumerate(rows_of(rows)) if text in row.text
        ]
        number = min(found)[1]
        rows.reveal(number)
        box = rows.row_rect(number)
        spot = box.topLeft() + QPoint(20, 16) if symbol else box.center()
        QTest.mouseClick(rows.viewport(), Qt.LeftButton, modifier, spot)
        self.settle()

    def right_click(self, rows):
        spot = rows.row_rect(rows.current).center()
        event = QContextMenuEvent(QContextMenuEvent.Mouse, spot, rows.mapToGlobal(spot))
        QApplication.sendEvent(rows.viewport(), event)

    def choose(self, menu, text):
        """`menu` is None for the one that is open."""
        menu = menu or QApplication.activePopupWidget()
        for each in (menu, *menu.findChildren(QMenu)):
            for command in each.actions():
                if text in command.text().replace("&", "") and not command.menu():
                    assert command.isEnabled()
                    each.popup(QPoint(10, 10))
                    QTest.mouseClick(each, Qt.LeftButton, pos=each.actionGeometry(command).center())
                    self.settle()
                    return
        raise LookupError(text)

    def pick(self, path):
        picker = self.dialog()
        assert isinstance(picker, QFileDialog)
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        picker.accept()
        self.settle()

    def open(self, folder):
        self.drop(folder.path)
        assert self.window.is_on_meeting

    def finish_jobs(self):
        self.until(lambda: not self.window.runner.waiting)
        self.settle()


def rows_of(rows):
    return [rows.row(number) for number in range(rows.count)]


def sections_of(rows):
    """The rows' texts by heading."""
    sections = {}
    for row in rows_of(rows):
        if row.heading or not sections:
            section = sections.setdefault(row.heading, [])
        section.append(row.text)
    return sections
