"""The action items, and any slides, as a spreadsheet."""

import csv
import datetime as dt
import io
import re
import textwrap
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from core.exports.document import ACCENT, RULE, plain
from core.exports.parts import Parts
from core.findings import ACTION, Item
from core.meeting import Meeting
from core.packet import phrases
from core.packet.markup import shorten
from core.slides import is_spoken_over, slides_by_line
from core.transcript import clock

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | dt.date | None
WIDTHS = {
    "ID": 10,
    "Action": 42,
    "Owner": 20,
    "Due": 13,
    "Due as said": 20,
    "Status": 12,
    "Quote": 54,
    "Said by": 20,
    "Time": 11,
    "Meeting": 26,
    "Meeting date": 15,
    "Context": 54,
}
SLIDE_WIDTHS = {"Slide": 9, "From": 11, "To": 11, "File": 24, "First line": 70, "Said by": 20}
TALLEST_ROW = 409
_FORMULA = re.compile(r"[=+\-@＝＋－＠]")
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def to_csv(meeting: Meeting, *, uncertain: bool) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(WIDTHS)
    for row in _rows(meeting, uncertain):
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(meeting: Meeting, *, uncertain: bool) -> bytes:
    from openpyxl import Workbook

    from core.exports.workbook import workbook_bytes

    book = Workbook()
    book.properties.creator = None
    book.worksheets[0].title = "Actions"
    _fill(book.worksheets[0], WIDTHS, _rows(meeting, uncertain))
    if meeting.slides:
        _fill(book.create_sheet("Slides"), SLIDE_WIDTHS, _slide_rows(meeting))
    return workbook_bytes(book)


def _fill(sheet: "Worksheet", widths: dict[str, int], rows: list[list[Cell]]) -> None:
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    wrapped = Alignment(horizontal="left", vertical="top", wrap_text=True)
    ruled = Border(bottom=Side("thin", RULE))
    titles: list[Cell] = list(widths)
    for number, row in enumerate([titles, *rows], 1):
        sheet.row_dimensions[number].height = _height(row, widths)
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.value = _EXCEL_ESCAPE.sub("_x005F_", value) if isinstance(value, str) else value
            cell.alignment, cell.border = wrapped, ruled
            if isinstance(value, str):
                cell.data_type = "s"  # else "=…" is a formula, and "#N/A" an error
                cell.quotePrefix = bool(_FORMULA.match(value))  # and it stays text when edited
    for column, width in enumerate(widths.values(), 1):
        cell = sheet.cell(1, column)
        cell.font = Font(name="Calibri", size=11, bold=True, color="ffffff")
        cell.fill = PatternFill("solid", fgColor=ACCENT)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_setup.fitToPage = True


def _height(row: list[Cell], widths: dict[str, int]) -> int:
    """In points. Not every reader fits a row to its wrapped text."""
    lines = max(
        len(textwrap.wrap("".join(c * (1 + (east_asian_width(c) == "W")) for c in text), width - 2))
        for text, width in zip((str(cell or "") for cell in row), widths.values(), strict=True)
    )
    return min(15 * lines + 6, TALLEST_ROW)


def _rows(meeting: Meeting, uncertain: bool) -> list[list[Cell]]:
    parts = Parts(meeting, uncertain=uncertain)
    return [
        [plain(cell) if isinstance(cell, str) else cell for cell in _row(parts, item)]
        for item in parts.items(ACTION)
    ]


def _slide_rows(meeting: Meeting) -> list[list[Cell]]:
    lines = {line.id: line for line in meeting.transcript.segments}
    rows: list[list[Cell]] = []
    for name, slides in slides_by_line(meeting.slides, meeting.transcript.segments).items():
        for slide in slides:
            line = lines[name]
            said = (
                (shorten(line.text, 400), line.speaker or "")
                if is_spoken_over(line, slide)
                else ("", "")
            )
            times = (_with_hours(clock(ms)) for ms in (slide.start_ms, slide.end_ms))
            rows.append([slide.number, *times, slide.file, *map(plain, said)])
    return rows


def _with_hours(moment: str) -> str:
    """A spreadsheet would take minutes and seconds for hours and minutes."""
    return f"00:{moment}" if moment.count(":") == 1 else moment


def _row(parts: Parts, item: Item) -> list[Cell]:
    record, said = parts.meeting.record, parts.quote(item.citation)
    time = _with_hours(said.moment)
    return [
        *(item.id, item.text, item.person, parts.meeting.due_on(item), item.due),
        *(parts.status(item) or "open", said.quote, said.speaker, time, record.title, record.date),
        phrases.context(item),
    ]
