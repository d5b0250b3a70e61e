"""Ways of telling the user something without stopping them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from ui.style.icons import icon
from ui.style.theme import colours
from ui.widgets.basics import Handler, across, button, down, frame, label, picture, set_look

TOAST_MS = 5000


class EmptyState(QWidget):
    """What a list says while it has nothing to show."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._symbol = label(centre=True)
        self.title = label("", "heading", wrap=True, centre=True)
        self._advice = label("", "muted", wrap=True, centre=True)
        self.setLayout(down(None, self._symbol, self.title, self._advice, None, 40, margins=20))

    def say(self, symbol: str, title: str, advice: str = "") -> None:
        self._symbol.setPixmap(icon(symbol).pixmap(32, 32))
        self.title.setText(title)
        self._advice.setText(advice)


def banner(text: str, *answers: tuple[str, Handler], caution: bool = False) -> QFrame:
    words = label(text, wrap=True)
    words.setMinimumHeight(28)
    buttons = [button(name, handler, "quiet") for name, handler in answers]
    symbol = picture("warning" if caution else "question", 16)
    layout = across(symbol, words, *buttons, margins=(12, 4, 6, 4), grow=words)
    return frame(layout, "caution" if caution else "offer")


class Toast(QFrame):
    """A line at the foot of the window. A fault stays until it is closed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        set_look(self, "toast")
        self._symbol, self.words = label(), label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._offer: Handler | None = None
        self._answer = button("", self._take_offer)
        close = button("Dismiss", self.hide, "icon", "close")
        parts = (self._symbol, self.words, self._answer, close)
        self.setLayout(across(*parts, gap=10, margins=(14, 8, 8, 8), grow=self.words))
        self._timer = QTimer(self, singleShot=True, interval=TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, offer: tuple[str, Handler] | None = None) -> None:
        self._show(text, "passed", colours().accent, offer)
        self._timer.start()

    def hold(self, text: str, offer: tuple[str, Handler]) -> None:
        """Stays until the next message, for work that takes a while."""
        self.say(text, offer)
        self._timer.stop()

    def warn(self, text: str) -> None:
        self._show(text, "warning", colours().danger, None)
        self._timer.stop()

    def place(self) -> None:
        area = self.parentWidget()
        if area is None or self.isHidden():
            return
        extra = 110 + (self._answer.sizeHint().width() if self._offer else 0)
        width = min(640, self.words.fontMetrics().horizontalAdvance(self.words.text()) + extra)
        height = max(46, self.heightForWidth(width))
        self.setGeometry((area.width() - width) // 2, area.height() - height - 124, width, height)

    def _show(self, text: str, symbol: str, ink: str, offer: tuple[str, Handler] | None) -> None:
        self._symbol.setPixmap(icon(symbol, ink).pixmap(18, 18))
        self.words.setText(text)
        self._offer = offer[1] if offer else None
        self._answer.setText(offer[0] if offer else "")
        self._answer.setVisible(offer is not None)
        self.show()
        self.place()
        self.raise_()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _take_offer(self) -> None:
        self.hide()
        if self._offer:
            self._offer()
