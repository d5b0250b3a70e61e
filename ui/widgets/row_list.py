"""A list of wrapped rows that costs only what is on screen.

It is a one-column table, because a table can be told row heights one by one. Its model is Qt's
own and holds no rows, so that scrolling seldom needs Python while a job has the interpreter.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QEvent,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from ui.style.theme import BODY
from ui.widgets.basics import tip
from ui.widgets.notices import EmptyState
from ui.widgets.row import MARKER, PAD, LaidOut, Row
from ui.widgets.row_delegate import RowDelegate

WIDEST = 920  # longer lines are hard to read
KEPT_ROWS = 400


class RowList(QTableView):
    chosen = Signal(object)  # a row's key: clicked, or Enter
    reached = Signal(object)  # moved to with the keyboard
    opened = Signal(object)  # double-clicked
    ticked = Signal(object)  # its symbol was clicked
    menu_wanted = Signal(QPoint)

    def __init__(self, name: str, *, inset: int = 12, size: int = BODY, padding: int = 8) -> None:
        super().__init__()
        self.inset, self._size, self._padding = inset, size, padding
        self._row_at: Callable[[int], Row] = lambda _: Row("")
        self._laid: dict[int, LaidOut] = {}
        self._fitting = self._is_second_click = False
        self.lit: int | None = None  # outlined, such as the line being played
        self._model = QStandardItemModel(0, 1, self)
        self.setModel(self._model)
        self.setItemDelegate(RowDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setStyleSheet(
            "QTableView { selection-background-color: transparent; }"
            "QScrollBar::handle:disabled { background: transparent; }"
        )
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(60)
        self.empty = EmptyState(self.viewport())
        self.verticalScrollBar().actionTriggered.connect(self._measure_above)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        self.verticalScrollBar().rangeChanged.connect(
            lambda _, last: self.verticalScrollBar().setEnabled(last > 0)
        )
        self.verticalScrollBar().setEnabled(False)

    @property
    def count(self) -> int:
        return self._model.rowCount()

    def row(self, number: int) -> Row:
        return self._row_at(number)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.show_lazily(len(rows), rows.__getitem__)

    def show_lazily(self, count: int, row_at: Callable[[int], Row]) -> None:
        """Keeps the scroll position and the selection; `rewind` drops them."""
        self._fitting = True
        self._model.setRowCount(count)
        self._fitting = False
        self._row_at = row_at
        self.empty.setVisible(count == 0)
        self.refresh()

    def refresh(self) -> None:
        self._laid.clear()
        self._fit()
        self.viewport().update()

    def rewind(self) -> None:
        self.lit = None
        self.selectionModel().clear()
        self.scrollToTop()

    @property
    def current(self) -> int | None:
        selected = self.selectionModel().hasSelection() and self.currentIndex().isValid()
        return self.currentIndex().row() if selected else None

    @property
    def current_key(self) -> object:
        return None if self.current is None else self.row(self.current).key

    def selected_rows(self) -> list[int]:
        ranges = self.selectionModel().selection()
        spans = (ranges.at(n) for n in range(ranges.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def select(self, number: int, *, centre: bool = False) -> None:
        flag = self.selectionModel().SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self._model.index(number, 0), flag)
        self.reveal(number, centre=centre)

    def select_key(self, is_wanted: Callable[[object], bool]) -> bool:
        """Selects the first row whose key is wanted, and says whether there was one."""
        number = next((n for n in range(self.count) if is_wanted(self.row(n).key)), None)
        if number is not None and number != self.current:
            self.select(number)
        return number is not None

    def reveal(self, number: int, *, centre: bool = False) -> None:
        self._fitting = True
        self._measure_upwards(number, self.viewport().height())
        self.updateGeometries()
        hints = QAbstractItemView.ScrollHint
        hint = hints.PositionAtCenter if centre else hints.EnsureVisible
        self.scrollTo(self._model.index(number, 0), hint)
        self._fitting = False
        self._fit()

    def row_rect(self, number: int) -> QRect:
        """The row below its heading, in the viewport."""
        laid = self.laid_out(number)
        top = self.rowViewportPosition(number) + laid.top
        return QRect(self.inset, top, laid.width, laid.height - laid.top)

    def laid_out(self, number: int) -> LaidOut:
        if number not in self._laid:
            if len(self._laid) > KEPT_ROWS:
                self._laid.clear()
            width = min(WIDEST, self.viewport().width() - self.inset)
            self._laid[number] = LaidOut(self.row(number), width, self._size, self._padding)
        return self._laid[number]

    def _measure(self, number: int) -> int:
        fresh = number not in self._laid
        laid = self.laid_out(number)
        if fresh:
            told = {
                Qt.ItemDataRole.AccessibleTextRole.value: laid.row.spoken,
                Qt.ItemDataRole.ToolTipRole.value: tip(laid.row.tooltip),
            }
            self._model.setItemData(self._model.index(number, 0), told)
        self.setRowHeight(number, laid.height)
        return laid.height

    def _measure_upwards(self, number: int, distance: int) -> None:
        while number >= 0 and distance > 0:
            distance -= self._measure(number)
            number -= 1

    def _measure_above(self) -> None:
        """Before a short scroll upwards, so that rows do not jump as they come into view."""
        bar, first = self.verticalScrollBar(), self.rowAt(0)
        step = bar.value() - bar.sliderPosition()
        if first > 0 and step > 0 and not bar.isSliderDown():
            before = self.verticalHeader().sectionPosition(first)
            self._measure_upwards(first - 1, min(step, self.viewport().height()) + 1)
            grown = self.verticalHeader().sectionPosition(first) - before
            bar.setSliderPosition(bar.sliderPosition() + grown)

    def _fit(self) -> None:
        if self._fitting or not self.count or not self.isVisible():
            return
        self._fitting = True
        bar = self.verticalScrollBar()
        at_end = 0 < bar.maximum() == bar.value()
        number = max(0, self.rowAt(0))
        while number < self.count and self.rowViewportPosition(number) < self.viewport().height():
            self._measure(number)
            number += 1
        self.updateGeometries()
        if at_end and bar.isSliderDown():
            bar.setValue(bar.maximum())
        self._fitting = False

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.empty.setGeometry(self.viewport().rect())
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._laid.clear()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_second_click = False
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot = event.position().toPoint()
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if plain and not self._is_second_click and self.selected_rows() == [self.rowAt(spot.y())]:
            (self.ticked if self._is_on_box(spot) else self.chosen).emit(self.current_key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._is_second_click = True  # by now, the first may have put another row there
        spot = event.position().toPoint()
        if self.rowAt(spot.y()) == self.current and not self._is_on_box(spot):
            self.opened.emit(self.current_key)

    def _is_on_box(self, spot: QPoint) -> bool:
        number = self.rowAt(spot.y())
        corner = QRect(self.row_rect(number).topLeft(), QSize(PAD + MARKER - 4, 36))
        return self.row(number).symbol in ("box", "ticked") and corner.contains(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, before = event.key(), self.current
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and before is not None:
            self.chosen.emit(self.current_key)
            return
        if key == Qt.Key.Key_Space:
            event.ignore()  # it is the player's
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.count:
            self.select(0 if key == Qt.Key.Key_Home else self.count - 1)
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up) and before is None and self.count:
            self.select(max(0, self.rowAt(0)))
        else:
            super().keyPressEvent(event)
        if self.current is not None and self.current != before:
            self.reveal(self.current)
            self.reached.emit(self.current_key)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current is not None:
            by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
            self.menu_wanted.emit(event.globalPos() if by_mouse else self.menu_spot())

    def menu_spot(self) -> QPoint:
        return self.viewport().mapToGlobal(self.row_rect(self.current or 0).center())
