"""A document as DOCX, with real styles so that it can be restyled and navigated in Word."""

import datetime as dt
import io
from collections.abc import Sequence
from itertools import count
from typing import assert_never

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.table import _Row
from docx.text.paragraph import Paragraph as WordParagraph
from lxml.etree import SubElement

from core.exports.document import (
    ACCENT,
    INK,
    MUTED,
    RULE,
    WASH,
    Block,
    Bullets,
    Document,
    Entry,
    Heading,
    Paragraph,
    Picture,
    Table,
    is_right_to_left,
    plain,
)
from core.packet.markup import shorten

PAGE_MM, MARGIN_MM, PICTURE_MM = (210, 297), 22, 85
# By style: size, colour, and space before and after, in points.
_PARAGRAPHS = {
    "Normal": (10.5, INK, 0, 6),
    "Title": (22, INK, 0, 6),
    "Subtitle": (10.5, MUTED, 0, 1),
    "Heading 1": (14, ACCENT, 16, 6),
    "Heading 2": (11, INK, 10, 4),
    "List Bullet": (10.5, INK, 0, 6),
    "Footer": (8.5, MUTED, 0, 0),
}
_TABLE_STYLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Minutes">
<w:name w:val="Minutes"/><w:tblPr><w:tblBorders>
<w:bottom w:val="single" w:sz="4" w:color="{RULE}"/>
<w:insideH w:val="single" w:sz="4" w:color="{RULE}"/></w:tblBorders>
<w:tblCellMar><w:top w:w="90" w:type="dxa"/><w:left w:w="110" w:type="dxa"/>
<w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr>
<w:tcPr><w:shd w:val="clear" w:fill="{WASH}"/></w:tcPr></w:tblStylePr></w:style>"""


def to_docx(document: Document) -> bytes:
    file = _blank(plain(document.title))
    writer = _Writer(file)
    writer.paragraph("Title", Entry(document.title))
    for line in document.byline:
        writer.paragraph("Subtitle", Entry(line))
    for block in document.blocks:
        writer.block(block)
    file.save(saved := io.BytesIO())
    return saved.getvalue()


def _blank(title: str) -> WordFile:
    file = docx.Document()
    about = file.core_properties
    about.title, about.author, about.comments = shorten(title, 255), "", ""
    about.created = about.modified = dt.datetime.now(dt.UTC)
    page = file.sections[0]
    page.page_width, page.page_height = map(Mm, PAGE_MM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN_MM)
    for name, (size, colour, before, after) in _PARAGRAPHS.items():
        style = file.styles[name]
        for unwanted in style.element.xpath(
            ".//w:rFonts | .//w:pBdr | .//w:contextualSpacing | w:rPr/w:spacing | .//w:iCs"
        ):
            unwanted.getparent().remove(unwanted)
        style.font.name, style.font.size, style.font.italic = "Calibri", Pt(size), False
        style.font.color.rgb = RGBColor.from_string(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
    file.styles["Title"].font.bold = True
    file.styles["List Bullet"].paragraph_format.keep_together = True
    for name, colour in {"Detail": MUTED, "Time": ACCENT}.items():
        font = file.styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.size, font.color.rgb = Pt(9.5), RGBColor.from_string(colour)
    file.styles.element.append(parse_xml(_TABLE_STYLE))
    footer = page.footer.paragraphs[0]
    footer.add_run(f"{shorten(title, 80)} · ")
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return file


class _Writer:
    """Works below python-docx's usual calls, each of which searches all styles or all the body."""

    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._end = file.add_paragraph()
        self._shape_ids = count(1)

    def paragraph(self, style: str, entry: Entry, run_style: str | None = None) -> None:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = style.replace(" ", "")
        _fill(paragraph, entry, run_style)

    def block(self, block: Block) -> None:
        match block:
            case Heading(text, level):
                self.paragraph(f"Heading {level - 1}", Entry(text))
            case Paragraph(entry, muted):
                self.paragraph("Normal", entry, "Detail" if muted else None)
            case Bullets(entries):
                for entry in entries:
                    self.paragraph("List Bullet", entry)
            case Table():
                self._table(block)
            case Picture():
                self._picture(block)
            case _:
                assert_never(block)

    def _grid(self, percents: Sequence[int]) -> WordTable:
        grid = WordTable(CT_Tbl.new_tbl(0, len(percents), Mm(0)), self._file)
        grid._tbl.tblStyle_val = "Minutes"
        self._end._p.addprevious(grid._tbl)
        grid.autofit = False
        for column, percent in zip(grid.columns, percents, strict=True):
            column.width = Mm((PAGE_MM[0] - 2 * MARGIN_MM) * percent / 100)
        return grid

    def _picture(self, picture: Picture) -> None:
        grid = self._grid((54, 46))
        for look in grid._tbl.xpath("w:tblPr/w:tblLook"):  # its one row is no row of titles
            look.set(qn("w:firstRow"), "0")
            look.set(qn("w:val"), "0000")
        row = _whole_row(grid)
        shown, said = row.cells
        shading = {qn("w:val"): "clear", qn("w:fill"): WASH}
        shown._tc.get_or_add_tcPr().append(OxmlElement("w:shd", shading))
        link, image = self._file.part.get_or_add_image(io.BytesIO(picture.jpeg))
        size = image.scaled_dimensions(Mm(PICTURE_MM))
        inline = CT_Inline.new_pic_inline(next(self._shape_ids), link, image.filename, *size)
        inline.docPr.set("descr", picture.caption)
        inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice shifts it
        shown.paragraphs[0].add_run()._r.add_drawing(inline)
        _fill(shown.add_paragraph(), Entry(picture.caption), "Detail")
        for place, entry in enumerate(picture.entries):
            _fill(said.add_paragraph() if place else said.paragraphs[0], entry)

    def _table(self, table: Table) -> None:
        grid = self._grid([percent for _, percent in table.columns])
        titles = tuple(Entry(title) for title, _ in table.columns)
        for entries in (titles, *table.rows):
            row = _whole_row(grid)
            for cell, entry in zip(row.cells, entries, strict=True):
                _fill(cell.paragraphs[0], entry)
            if entries is titles:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
                row.cells[0].paragraphs[0].paragraph_format.keep_with_next = True


def _whole_row(grid: WordTable) -> _Row:
    """One that no page break cuts."""
    row: _Row = grid.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    return row


def _fill(paragraph: WordParagraph, entry: Entry, style: str | None = None) -> None:
    def add(text: str, style: str | None, *, bold: bool = False, italic: bool = False) -> None:
        run = SubElement(paragraph._p, qn("w:r"))  # python-docx adds a run's text letter by letter
        look = SubElement(run, qn("w:rPr"))
        if style:
            SubElement(look, qn("w:rStyle"), {qn("w:val"): style})
        # Word does not work the direction out from the letters.
        for tag, is_on in (("w:b", bold), ("w:i", italic), ("w:rtl", is_right_to_left(text))):
            if is_on:
                SubElement(look, qn(tag))
        if text.startswith("\n"):
            SubElement(run, qn("w:br"))
        SubElement(run, qn("w:t"), {qn("xml:space"): "preserve"}).text = text.lstrip("\n")

    if is_right_to_left(f"{entry.lead or ''}{entry.text}"):
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    if entry.lead:
        add(plain(entry.lead) + ": " * bool(entry.text), style, bold=True)
    add(plain(entry.text), style)
    for mark in entry.marks:
        add(f" [{mark.moment}]", "Time")
    start = "\n" if entry.lead or entry.text else ""
    for place, (label, value) in enumerate(entry.facts):
        add(f"{' · ' if place else start}{label}: ", "Detail", bold=True)
        add(plain(value), "Detail")
    for place, quote in enumerate(entry.quotes):
        gap = "\n" if place or entry.facts else start
        add(f"{gap}“{plain(quote.quote or '')}”", "Detail", italic=True)
        add(f" {plain(quote.credit)}", "Detail")
        add(f" [{quote.moment}]", "Time")
