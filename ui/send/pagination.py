"""Cuts one long laid-out document into pages. Qt's own paging splits rows and strands headings."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument

Strip = tuple[float, float]  # top and bottom
KEPT_WHOLE = 0.4  # of a page: a taller paragraph or row may be cut between its lines


class _Cut(NamedTuple):
    at: float
    titles: Strip | None = None  # the table's first row, to repeat above it


def paginate(document: QTextDocument, height: float) -> list[list[Strip]]:
    """The strips of the document that make up each page."""
    end = document.size().height()
    cuts = sorted([*_cuts(document, height), _Cut(end)], key=lambda cut: cut.at)
    pages, start = [], _Cut(0)
    while start.at < end:
        titles = [start.titles] if start.titles else []
        limit = start.at + height - sum(bottom - top for top, bottom in titles)
        last = cuts[max(bisect_right(cuts, limit, key=lambda cut: cut.at) - 1, 0)]
        stop = last if start.at < last.at <= limit else _Cut(limit)
        pages.append([*titles, (start.at, stop.at)])
        start = stop
    return pages


def _cuts(document: QTextDocument, height: float) -> Iterator[_Cut]:
    layout, block = document.documentLayout(), document.begin()
    held = True  # to what came before: a heading, or a table's titles
    titles: Strip | None = None
    while block.isValid():
        box, cursor = layout.blockBoundingRect(block), QTextCursor(block)
        top, starts, holds = box.top(), True, bool(block.blockFormat().headingLevel())
        if table := cursor.currentTable():
            cell = table.cellAt(cursor)
            padding = cell.format().toTableCellFormat().topPadding()
            top, holds = top - padding, cell.row() == 0 and table.rows() > 1
            starts = cell.column() == 0 and block.position() == cell.firstPosition()
            if holds and starts:
                titles = (top, box.bottom() + padding + 1)
            elif table.rows() == 1:  # a picture with its lines
                titles = None
        else:
            titles = None
        if starts and not held and block.length() > 1:
            yield _Cut(top, None if holds else titles)
        if box.height() > KEPT_WHOLE * height:
            yield from (_Cut(box.top() + y, titles) for y in _line_tops(block)[2:-1])
        held, block = holds or (held and block.length() == 1), block.next()


def _line_tops(block: QTextBlock) -> list[float]:
    lines = block.layout()
    return [lines.lineAt(number).y() for number in range(lines.lineCount())]
