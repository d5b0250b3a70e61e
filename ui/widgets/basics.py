"""Labels, buttons and layouts. Text given to them is always shown as plain text."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from ui.style.icons import NEUTRAL, icon

Part = QWidget | QLayout | int | None  # a number is a gap; None takes up the slack
Margins = int | tuple[int, int, int, int]
Keys = str | QKeySequence.StandardKey
Handler = Callable[[], object]
Box = TypeVar("Box", bound=QBoxLayout)


def set_look(widget: QWidget, look: str) -> None:
    """Chooses the widget's rule in the style sheet."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def tip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so plain text has to go in as escaped markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", look: str = "", *, wrap: bool = False, centre: bool = False) -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    if centre:
        result.setAlignment(Qt.AlignmentFlag.AlignCenter)
    set_look(result, look)
    return result


def picture(name: str, side: int = 18, colour: str = NEUTRAL) -> QLabel:
    result = label(centre=True)
    result.setPixmap(icon(name, colour).pixmap(side, side))
    return result


def button(
    text: str, handler: Handler | None = None, look: str = "", symbol: str | None = None
) -> QPushButton:
    """With the look `icon` or `round`, the text becomes the tooltip."""
    bare = look in ("icon", "round")
    result = QPushButton("" if bare else (" " if symbol else "") + literal(text))
    result.setAutoDefault(False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_look(result, look)
    if bare:
        result.setToolTip(text)
        result.setAccessibleName(text)
    if symbol:
        result.setIcon(icon(symbol, "#ffffff" if look in ("primary", "round") else NEUTRAL))
    if handler:
        result.clicked.connect(lambda: handler())
    return result


def field(name: str, placeholder: str = "", text: str = "", look: str = "") -> QLineEdit:
    result = QLineEdit(text)
    result.setAccessibleName(name)
    result.setPlaceholderText(placeholder)
    result.setAcceptDrops(False)  # a drop anywhere is for the window
    set_look(result, look)
    return result


def choice(name: str, options: Iterable[tuple[str, object]], chosen: object = None) -> QComboBox:
    result = QComboBox()
    result.setAccessibleName(name)
    result.setItemDelegate(QStyledItemDelegate(result))
    result.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    result.setMinimumContentsLength(6)
    result.setMaxVisibleItems(16)
    fill_choice(result, options, chosen)
    return result


def fill_choice(box: QComboBox, options: Iterable[tuple[str, object]], chosen: object) -> None:
    box.clear()
    for text, value in options:
        box.addItem(text, value)
        if value == chosen:
            box.setCurrentIndex(box.count() - 1)


def action(
    owner: QWidget, text: str, handler: Handler, *keys: Keys, local: bool = False
) -> QAction:
    """A command of `owner`. A `local` one's keys work only while the focus is inside `owner`."""
    result = QAction(text, owner)
    result.setShortcuts([QKeySequence(key) for key in keys])
    result.setShortcutVisibleInContextMenu(True)
    if local:
        result.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    result.triggered.connect(lambda: handler())
    owner.addAction(result)
    return result


def action_button(command: QAction) -> QPushButton:
    """A button that follows `command` and shows its key."""
    result = button(command.text(), command.trigger, "quiet")
    key = label(command.shortcut().toString(), "key", centre=True)
    key.setFixedSize(17, 17)
    result.setLayout(across(None, key, margins=(0, 0, 7, 0)))
    result.setProperty("keyed", True)

    def follow() -> None:
        result.setText(command.text())
        result.setEnabled(command.isEnabled())

    command.changed.connect(follow)
    follow()
    return result


def accept_as_copy(event: QDropEvent) -> None:
    """Never as a move, after which the sender would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def popup(owner: QWidget) -> QMenu:
    """A menu that is shown once."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def across(*parts: Part, gap: int = 8, margins: Margins = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins, grow)


def down(*parts: Part, gap: int = 8, margins: Margins = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins, grow)


def _filled(box: Box, parts: Iterable[Part], gap: int, margins: Margins, grow: Part) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def frame(layout: QLayout, look: str = "") -> QFrame:
    result = QFrame()
    set_look(result, look)
    result.setLayout(layout)
    return result


class Scrolling(QScrollArea):
    """As high as its contents where there is room, up to a share of the screen."""

    def __init__(self, contents: QLayout, share: float = 1.0) -> None:
        super().__init__(widgetResizable=True)
        self._contents, self._share = contents, share
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(frame(contents))

    def sizeHint(self) -> QSize:
        contents, width = self._contents, self.viewport().width()
        wraps = contents.hasHeightForWidth()
        height = contents.totalHeightForWidth(width) if wraps else contents.sizeHint().height()
        return QSize(0, min(height, round(self._share * self.screen().size().height())))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def empty_out(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
