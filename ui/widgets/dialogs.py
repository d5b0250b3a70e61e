"""Dialogs. None of them blocks: each takes what to do with its answer."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QLayout,
    QPlainTextEdit,
    QWidget,
)

from ui.widgets.basics import Handler, Part, across, action, button, down, field, label


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, width: int = 480) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(width)
        self.heading = label(title, "heading", wrap=True)
        self.confirm = button(verb, self.accept, "primary")
        self.confirm.setDefault(True)
        self.dismiss = button("Cancel", self.reject)
        self.fault = label("", "danger", wrap=True)
        self.fault.hide()
        action(self, verb, self.confirm.click, "Ctrl+Return")

    def hold(
        self,
        *parts: Part,
        grow: Part = None,
        aside: tuple[Part, ...] = (),
        beside: tuple[Part, ...] = (),
    ) -> None:
        """Among the buttons, `aside` is at the far left and `beside` next to the last."""
        buttons = across(*aside, None, self.dismiss, *beside, self.confirm)
        everything = (self.heading, *parts, self.fault, 4, buttons)
        self.setLayout(down(*everything, gap=12, margins=22, grow=grow))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._make_room()
        return handled

    def _make_room(self) -> None:
        """Qt lets a window be too low for its wrapped text, and grow over the screen's edge."""
        screen = self.screen().availableGeometry()
        border = self.frameGeometry().height() - self.height()
        wanted = min(self.heightForWidth(self.width()), screen.height() - border)
        if wanted > self.height():
            self.resize(self.width(), wanted)
        if (over := self.y() + self.height() + border - screen.bottom() - 1) > 0:
            self.move(self.x(), max(screen.top(), self.y() - over))

    def complain(self, text: str) -> None:
        self.fault.setText(text)
        self.fault.setVisible(bool(text))


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(10)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, part in rows:
        caption = label(name, "muted")
        caption.setMinimumWidth(76)
        caption.setFixedHeight(30 if name else 0)
        layout.addRow(caption, part)
    return layout


class _OneLine(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)


def text_box(
    name: str, text: str = "", placeholder: str = "", *, one_line: bool = False
) -> QPlainTextEdit:
    """With `one_line` the text still wraps, and Enter presses the dialog's button."""
    box = _OneLine() if one_line else QPlainTextEdit()
    box.setPlainText(text)
    box.setAccessibleName(name)
    box.setPlaceholderText(placeholder)
    box.setTabChangesFocus(True)
    box.setAcceptDrops(False)
    return box


def ask_text(
    parent: QWidget, title: str, text: str, then: Callable[[str], object], advice: str = ""
) -> None:
    dialog = Dialog(parent, title, "OK", 420)
    line = field(title, text=text)
    line.selectAll()
    dialog.hold(line, *([label(advice, "small", wrap=True)] if advice else []))
    dialog.confirm.setEnabled(bool(text))
    line.textChanged.connect(lambda typed: dialog.confirm.setEnabled(bool(typed.strip())))
    dialog.accepted.connect(lambda: then(line.text().strip()))
    dialog.open()


def ask_consent(parent: QWidget, title: str, detail: str, verb: str, then: Handler) -> None:
    dialog = Dialog(parent, title, verb, 440)
    dialog.hold(label(detail, wrap=True))
    dialog.accepted.connect(then)
    dialog.open()
