"""One row of a list, as plain data, and how it is laid out and drawn."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QImageReader,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from ui.style.icons import drawing
from ui.style.theme import BODY, SMALL, colours, font

Tone = Literal["text", "muted", "accent", "warning", "danger"] | int  # a number is a speaker's
MAX_SHOWN = 12_000  # characters: laying out more at once would stall the window
PAD, GUTTER, MARKER, CHIP_LINE, HEADING = 12, 60, 28, 21, 40
PICTURE_WIDTH = 256
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


@dataclass(frozen=True)
class Chip:
    text: str
    tone: Tone = "muted"
    symbol: str | None = None
    strong: bool = False


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    kind: Literal["match", "doubt"]


@dataclass(frozen=True)
class Picture:
    path: str
    caption: str


@dataclass(frozen=True)
class Row:
    text: str
    key: object = None  # what the row stands for
    heading: str = ""  # starts a section above the row
    count: int | None = None  # of the section's rows
    above: tuple[Chip, ...] = ()
    below: tuple[Chip, ...] = ()
    aside: str = ""  # at the right of the first line
    detail: str = ""
    quote: str = ""
    gutter: str | None = None
    symbol: str | None = None
    symbol_tone: Tone = "muted"
    tone: Tone = "text"
    weight: int = 400
    struck: bool = False
    tight: bool = False
    marks: tuple[Mark, ...] = ()
    pictures: tuple[Picture, ...] = ()  # beside the text, or under it where the row is narrow
    tooltip: str = ""
    share: float | None = None  # drawn as a bar, in the symbol's tone

    @property
    def spoken(self) -> str:
        """For a screen reader."""
        chips = [chip.text for chip in (*self.above, *self.below)]
        parts = [self.heading, self.text[:MAX_SHOWN], *chips, self.aside, self.gutter]
        parts += [picture.caption for picture in self.pictures]
        return ". ".join(filter(None, parts))


def under_heading(heading: str, rows: list[Row], *, counted: bool = False) -> list[Row]:
    count = len(rows) if counted else None
    return [replace(rows[0], heading=heading, count=count), *rows[1:]] if rows else []


def ink(tone: Tone) -> str:
    return colours().speaker(tone) if isinstance(tone, int) else str(getattr(colours(), tone))


class LaidOut:
    """A row at one width."""

    def __init__(self, row: Row, width: int, size: int = BODY, padding: int = 8) -> None:
        self.row, self.width = row, width
        self._heading_tone: Tone = "text" if size >= BODY else "muted"
        self._heading_size = BODY + 1 if size >= BODY else SMALL
        self.top = HEADING if row.heading else 0
        self.left = PAD + (GUTTER if row.gutter is not None else MARKER if row.symbol else 0)
        self._room = max(40, width - self.left - PAD)
        is_beside = bool(row.pictures) and self._room >= 2 * PICTURE_WIDTH
        self._room -= is_beside * (PICTURE_WIDTH + PAD)
        padding = padding // 2 if row.tight else padding
        self._first = self.top + padding
        self._text_y = self._first + (CHIP_LINE if row.above else 0)
        aside = QFontMetricsF(font(SMALL)).horizontalAdvance(row.aside) + 10 if row.aside else 0
        face = font(size, row.weight)
        self._text, height = _wrapped(row.text, face, self._room - aside, _formats(row))
        self._below_y = self._text_y + height
        self._detail_y = self._below_y + (CHIP_LINE + 1 if row.below else 0)
        self._detail, height = _wrapped(row.detail, font(size - 1), self._room, [])
        self._quote_y = self._detail_y + height
        self._quote, self._quote_height = _wrapped(row.quote, font(size - 1), self._room - 11, [])
        extra = (self._quote_height + 4 if row.quote else 0) + (row.share is not None) * 10
        across = min(PICTURE_WIDTH, self._room)
        x = self.left + is_beside * (self._room + PAD)
        y = self._first if is_beside else self._quote_y + extra + 4
        self._pictures = []
        for picture in row.pictures:
            self._pictures.append((picture, QRectF(x, y, across, across * 9 // 16)))
            y += across * 9 // 16 + CHIP_LINE
        self.height = round(max(self._quote_y + extra, y if row.pictures else 0) + padding)

    def paint(self, painter: QPainter, fill: str | None, outline: str | None) -> None:
        row, look = self.row, colours()
        if fill or outline:
            painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
            painter.setPen(QColor(outline) if outline else QColor(0, 0, 0, 0))
            box = QRectF(0.5, self.top + 0.5, self.width - 1, self.height - self.top - 1)
            painter.drawRoundedRect(box, 8, 8)
        if row.heading:
            chips = (Chip(row.heading, self._heading_tone, strong=True), Chip(str(row.count or "")))
            self._chips(painter, chips, PAD, HEADING - CHIP_LINE - 4, self._heading_size)
        painter.setFont(font(SMALL))
        painter.setPen(QColor(look.muted))
        first_line = QRectF(PAD, self._first, self.width - 2 * PAD, CHIP_LINE)
        painter.drawText(first_line, _MIDDLE, row.gutter or "")
        painter.drawText(first_line, _MIDDLE | Qt.AlignmentFlag.AlignRight, row.aside)
        self._detail.draw(painter, QPointF(self.left, self._detail_y))
        if row.symbol:
            drawing(row.symbol, ink(row.symbol_tone)).render(
                painter, QRectF(PAD, self._first + 1, 18, 18)
            )
        self._chips(painter, row.above, self.left, self._first)
        painter.setPen(QColor(ink(row.tone)))
        self._text.draw(painter, QPointF(self.left, self._text_y))
        self._chips(painter, row.below, self.left, self._below_y + 1)
        if row.quote:
            rule = QRectF(self.left, self._quote_y + 5, 2, self._quote_height - 2)
            painter.fillRect(rule, QColor(look.border))
            painter.setPen(QColor(look.muted))
            self._quote.draw(painter, QPointF(self.left + 11, self._quote_y + 4))
        for picture, box in self._pictures:
            _draw_picture(painter, picture.path, box)
            self._chips(painter, (Chip(picture.caption),), box.left(), box.bottom())
        if row.share is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((look.line, 1.0), (ink(row.symbol_tone), row.share)):
                painter.setBrush(QColor(colour))
                bar = QRectF(self.left, self._quote_y + 3, max(5, self._room * share), 5)
                painter.drawRoundedRect(bar, 2.5, 2.5)

    def _chips(
        self, painter: QPainter, chips: tuple[Chip, ...], x: float, y: float, size: int = SMALL
    ) -> None:
        for chip in chips:
            if x > self.width - PAD - 30:
                return
            if chip.symbol:
                drawing(chip.symbol, ink(chip.tone)).render(painter, QRectF(x, y + 4, 13, 13))
                x += 17
            face = font(size, 600 if chip.strong else 400)
            metrics, room = QFontMetricsF(face), self.width - PAD - x
            text = metrics.elidedText(chip.text[:300], Qt.TextElideMode.ElideRight, room)
            painter.setFont(face)
            painter.setPen(QColor(ink(chip.tone)))
            painter.drawText(QRectF(x, y, room + 1, CHIP_LINE), _MIDDLE, text)
            x += metrics.horizontalAdvance(text) + 12


def _draw_picture(painter: QPainter, path: str, box: QRectF) -> None:
    ratio = painter.device().devicePixelRatioF()
    image = _scaled(path, round(box.width() * ratio), round(box.height() * ratio))
    shown = QRectF(box.topLeft(), image.size() / ratio) if image.width() else box
    painter.drawImage(shown, image)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QColor(colours().border))
    painter.drawRect(shown.adjusted(0.5, 0.5, -0.5, -0.5))


@lru_cache(maxsize=32)
def _scaled(path: str, width: int, height: int) -> QImage:
    reader = QImageReader(path, b"jpeg")
    reader.setScaledSize(reader.size().scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def _formats(row: Row) -> list[QTextLayout.FormatRange]:
    spans = []
    for mark in row.marks[:200]:
        style = QTextCharFormat()
        if mark.kind == "match":
            style.setBackground(QColor(colours().match))
        else:
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
            style.setForeground(QColor(colours().warning))
        spans.append((mark.start, mark.end, style))
    if row.struck:
        style = QTextCharFormat()
        style.setFontStrikeOut(True)
        spans.append((0, len(row.text), style))
    ranges = []
    for start, end, style in spans:
        span = QTextLayout.FormatRange()
        span.start, span.length = _units(row.text[:start]), _units(row.text[start:end])
        span.format = style
        ranges.append(span)
    return ranges


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _wrapped(
    text: str, face: QFont, width: float, formats: list[QTextLayout.FormatRange]
) -> tuple[QTextLayout, float]:
    if len(text) > MAX_SHOWN:
        text = text[:MAX_SHOWN] + "… (the rest is in the packet)"
    layout = QTextLayout(text.replace("\n", "\u2028"), face)
    if not text:
        return layout, 0
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    step, y = round(face.pixelSize() * 1.45), 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, y + (step - line.height()) / 2))
        y += step
    layout.endLayout()
    return layout, y
