import base64
import re

import docx
import openpyxl
import pytest

from core.corrections.desk import Desk
from core.corrections.edits import TakeOffRecord
from core.corrections.load import load_meeting
from tests.support.cli import minutebook
from tests.support.meetings import write_packet_with_slides


@pytest.fixture
def folder(tmp_path):
    folder = write_packet_with_slides(tmp_path)
    Desk(folder).apply(TakeOffRecord(("seg-004",)))  # spoken over the second of three slides
    return folder


@pytest.fixture
def export(folder, tmp_path, qapp):
    def export(name, *options):
        assert minutebook("export", folder.path, "--output", tmp_path / name, *options).code == 0
        return tmp_path / name

    return export


def picture(folder, number):
    return (folder.state / f"slides/slide-00{number}.jpg").read_bytes()


def test_html_has_each_slide_on_the_record_beside_its_lines(folder, export):
    page = export("m.html").read_text("utf-8")
    rows = re.findall(r'base64,([^"]+)"(.*?)</tr>', page)
    assert [base64.b64decode(data) for data, _ in rows] == [picture(folder, 1), picture(folder, 3)]
    assert "The staging" in rows[1][1] and "The staging" not in rows[0][1]
    assert "<img" not in export("bare.html", "--no-slides").read_text("utf-8")


def test_with_the_transcript_every_line_is_there_once(folder, export):
    page = export("m.md", "--with-transcript").read_text("utf-8").partition("## Transcript")[2]
    assert page.count("*Slide") == 2
    assert all(page.count(line.text) == 1 for line in load_meeting(folder).transcript.segments)


def test_word_and_pdf_hold_the_same_slides(export):
    row = docx.Document(export("m.docx")).tables[-1].rows[0]
    assert row.cells[0]._tc.xpath(".//w:drawing") and "Slide 3" in row.cells[0].text
    assert "The staging" in row.cells[1].text
    assert export("m.pdf").read_bytes().count(b"/Subtype /Image") == 2


def test_the_workbook_lists_them(export):
    rows = list(openpyxl.load_workbook(export("a.xlsx"))["Slides"].values)
    assert [row[:3] for row in rows[1:]] == [
        (1, "00:00:00", "00:00:30"),
        (3, "00:00:40", "00:01:00"),
    ]


def test_a_sent_packet_holds_no_withheld_slide_anywhere(folder, export):
    sent = {path.read_bytes() for path in export("sent", "--to", "packet").rglob("*.jpg")}
    assert sent == {picture(folder, 1), picture(folder, 3)}
