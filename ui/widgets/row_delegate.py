"""Paints a list's row as selected, under the mouse, lit or focused."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ui.style.theme import colours

if TYPE_CHECKING:
    from ui.widgets.row_list import RowList


class RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "RowList") -> None:
        super().__init__(view)
        self._view = view

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        view, look, state = self._view, colours(), option.state
        fill = outline = None
        by_tab = view.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if state & QStyle.StateFlag.State_Selected:
            fill = look.wash
        elif state & QStyle.StateFlag.State_MouseOver:
            fill = look.hover
        if index.row() == view.lit:
            outline = look.accent
        elif state & QStyle.StateFlag.State_HasFocus and (view.current is not None or by_tab):
            faint = QColor(look.accent)
            faint.setAlpha(90)
            outline = faint.name(QColor.NameFormat.HexArgb)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(option.rect, Qt.ClipOperation.IntersectClip)
        painter.translate(view.inset, option.rect.top())
        view.laid_out(index.row()).paint(painter, fill, outline)
        painter.restore()
