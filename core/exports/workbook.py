"""An Excel workbook as bytes. `Workbook.save` would pass each sheet through a temporary file."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter


def workbook_bytes(book: Workbook) -> bytes:
    archive = ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED)

    class InMemory(ExcelWriter):
        def write_worksheet(self, ws: Worksheet) -> None:
            writer = WorksheetWriter(ws, io.BytesIO())
            writer.write()
            archive.writestr(ws.path[1:], writer.read())
            self.manifest.append(ws)

    InMemory(book, archive).save()
    return saved.getvalue()
