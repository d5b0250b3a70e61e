"""PDF and PNG, drawn by Qt. It needs no display, and any thread may use it."""

import sys

from PySide6.QtCore import (
    QBuffer,
    QByteArray,
    QEventLoop,
    QIODevice,
    QLocale,
    QLoggingCategory,
    QMarginsF,
    QRectF,
    Qt,
)
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QImageWriter,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
    QTextLayout,
)
from PySide6.QtSvg import QSvgRenderer

from core.errors import DependencyError
from core.exports.document import INK, MUTED
from core.packet.markup import shorten
from ui.send.pagination import Strip, paginate

DPI = 96  # so that a pixel of the HTML is what it is in a browser
FOOTER = 36  # pixels
PNG_SCALE, LONGEST_SIDE = 2, 16_000
FAMILIES = ["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]


class QtPainter:
    def pdf(self, html: str, title: str) -> bytes:
        _start_qt()
        _require_letters(html)
        saved = QBuffer()
        saved.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = _writer(saved, title)
        width, height = writer.width(), writer.height() - FOOTER
        document = QTextDocument()
        document.documentLayout().setPaintDevice(writer)
        document.setUseDesignMetrics(True)
        document.setDefaultFont(_font(10))
        document.setDocumentMargin(0)
        document.setIndentWidth(20)
        document.setHtml(html)
        document.setTextWidth(width)
        pages = paginate(document, height)
        with QPainter(writer) as painter:
            for page, strips in enumerate(pages, 1):
                if page > 1:
                    writer.newPage()
                _draw_page(painter, document, strips)
                painter.setFont(_font(8))
                painter.setPen(QColor(f"#{MUTED}"))
                foot, low = QRectF(0, height, width, FOOTER), Qt.AlignmentFlag.AlignBottom
                painter.drawText(foot, low, shorten(title, 60))
                painter.drawText(foot, low | Qt.AlignmentFlag.AlignRight, f"{page} / {len(pages)}")
        return bytes(saved.data().data())

    def png(self, svg: str) -> bytes:
        _start_qt()
        _require_letters(svg)
        drawing = QSvgRenderer(QByteArray(svg.encode()))
        size = drawing.defaultSize()
        scale = min(PNG_SCALE, LONGEST_SIDE / max(size.width(), size.height()))
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            drawing.render(painter)
        saved = QBuffer()
        writer = QImageWriter(saved, b"png")
        writer.setCompression(35)  # of 100: a tenth larger than Qt's own level, in 2/3 of its time
        writer.write(image)
        return bytes(saved.data().data())


def _start_qt() -> None:
    if QGuiApplication.instance() is None:
        # On Windows the offscreen platform finds no fonts, and the usual one always starts.
        platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
        QLoggingCategory.setFilterRules("qt.text.font.db=false")  # it names each font passed over
        QGuiApplication(["minutebook", *platform])
    QEventLoop()  # lets a thread of Python's have timers, which a long document's layout starts


def _font(points: float) -> QFont:
    font = QFont(FAMILIES)
    font.setPointSizeF(points)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # or a search of the PDF would miss "fi"
    return font


def _require_letters(text: str) -> None:
    """Qt would draw empty boxes and say nothing."""

    def is_missing(letter: str) -> bool:
        layout = QTextLayout(letter, _font(10))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return any(0 in run.glyphIndexes() for run in layout.glyphRuns())

    if lacking := next(filter(is_missing, filter(str.isalpha, dict.fromkeys(text))), None):
        raise DependencyError(
            f"No font on this computer can draw '{lacking}'. Install one for that script, such as "
            "Noto, or export to DOCX, HTML or SVG, which use the reader's fonts."
        )


def _writer(device: QIODevice, title: str) -> QPdfWriter:
    writer = QPdfWriter(device)
    writer.setTitle(title)
    writer.setCreator("Minutebook")
    writer.setResolution(DPI)
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(20, 20, 20, 12), QPageLayout.Unit.Millimeter)
    return writer


def _draw_page(painter: QPainter, document: QTextDocument, strips: list[Strip]) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()  # the window's may be a dark one
    palette.setColor(QPalette.ColorRole.Text, QColor(f"#{INK}"))
    context.palette = palette
    filled = 0.0
    for top, bottom in strips:
        part = QRectF(0, top, document.textWidth(), bottom - top)
        context.clip = part.adjusted(0, 2, 0, -2)  # or its neighbours would be there, unseen
        painter.save()
        painter.translate(0, filled - top)
        painter.setClipRect(part)
        document.documentLayout().draw(painter, context)
        painter.restore()
        filled += part.height()
