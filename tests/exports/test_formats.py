import csv
import datetime as dt
import html
import io
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import docx
import markdown
import openpyxl
import pytest
import srt
from msgspec.structs import replace
from PIL import Image

from core.corrections import edits
from core.corrections.desk import Desk
from core.errors import DependencyError, InputError
from core.exports.export import export, suggested_name
from core.exports.formats import FORMATS, Include
from core.findings import Citation, Item, Sentence
from core.notes.store import write_notes
from core.readers import read_transcript
from tests.support.meetings import LINES, cite, meeting_of, sample_meeting, write_packet
from ui.send.painter import QtPainter

MINUTES = ("markdown", "html", "docx", "pdf")
READABLE = (*MINUTES, "xlsx", "csv", "txt", "srt", "vtt", "svg")
HOSTILE = (
    "<script>alert(1)</script>",
    "=SUM(A1)",
    "![a](file:///etc/x) [b](file:c)",
    "a | b ** c_ `d` &amp; 100%s",
    "#N/A",
)


@pytest.fixture
def save(tmp_path, qapp):
    def save(folder, format, **include):
        target = tmp_path / f"out{FORMATS[format].suffix}"
        return export(folder, format, target, QtPainter(), Include(**include), overwrite=True)

    return save


def without_tags(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def shown(path):
    """What a reader of the file sees, on one line."""
    match path.suffix:
        case ".pdf":
            if not shutil.which("pdftotext"):
                pytest.skip("pdftotext is not installed")
            command = ["pdftotext", "-raw", path, "-"]
            text = subprocess.run(command, capture_output=True, check=True).stdout.decode()
        case ".docx":
            text = " ".join(p.text for p in docx.Document(path).element.xpath("//w:p"))
        case ".xlsx":
            rows = openpyxl.load_workbook(path).active.values
            text = " ".join(str(cell) for row in rows for cell in row)
        case ".svg":
            text = " ".join(ElementTree.parse(path).getroot().itertext())
        case ".md":
            text = without_tags(markdown.markdown(path.read_text("utf-8"), extensions=["tables"]))
        case ".html" | ".vtt":
            text = without_tags(path.read_text("utf-8"))
        case _:
            text = path.read_text("utf-8-sig")
    return " ".join(text.split())


def saying(*texts, person="Ana"):
    items = [
        Item(f"{kind[:3]}-{n:03d}", kind, text, 0.9, Citation(f"seg-{n:03d}", text), person=person)
        for kind in ("action", "decision")
        for n, text in enumerate(texts, 1)
    ]
    return meeting_of([(person, text) for text in texts], items, title=texts[0])


@pytest.mark.parametrize("format", MINUTES)
def test_minutes_give_each_sure_item_with_its_quote_and_time(tmp_path, save, format):
    folder = write_packet(tmp_path)
    write_notes(folder, "Dana seemed gloomy")
    text = shown(save(folder, format))
    assert "“we decided to launch on March 9.” — Sam Okafor [00:10]" in text
    for part in ("Write the release notes", "6 March 2026", "Blockers", "second designer"):
        assert part in text
    assert "invoices" not in text and "gloomy" not in text

    fuller = shown(save(folder, format, uncertain=True, notes=True, transcript=True))
    for part in ("Look at the old invoices", "Status: uncertain", "gloomy", LINES[-1][1]):
        assert part in fuller


def test_a_summary_does_not_smuggle_in_an_uncertain_item(tmp_path, save):
    meeting = sample_meeting()
    claim = Sentence("Next steps: Look at the old invoices.", (cite(9),))
    meeting = replace(meeting, findings=replace(meeting.findings, summary=(claim,)))
    text = shown(save(write_packet(tmp_path, meeting), "html"))
    assert "invoices" not in text and "Decided: Launch on March 9" in text


@pytest.mark.parametrize("format", READABLE)
def test_what_was_taken_out_is_in_no_export(tmp_path, save, format):
    desk = Desk(write_packet(tmp_path))
    assert "release" in shown(save(desk.folder, format))
    desk.apply(edits.TakeOffRecord(("seg-003", "seg-004")))
    desk.apply(edits.RejectItem("act-002"))
    text = shown(save(desk.folder, format, uncertain=True))
    assert "release" not in text and "Send the cost sheet" not in text


@pytest.mark.parametrize("format", READABLE)
def test_spoken_markup_stays_text(tmp_path, save, format):
    meeting = saying(*HOSTILE, "bell\x07 null\x00 odd\uffff end", person="=Ana <i>")
    text = shown(save(write_packet(tmp_path, meeting), format))
    for said in (*HOSTILE, "bell null odd end"):
        assert said in text


def test_pages_and_pictures_load_and_run_nothing(tmp_path, save):
    folder = write_packet(tmp_path, saying(*HOSTILE))
    rendered = markdown.markdown(save(folder, "markdown").read_text("utf-8"), extensions=["tables"])
    for markup in (rendered, *(save(folder, to).read_text("utf-8") for to in ("html", "svg"))):
        assert not re.search(r"<(script|img|image|a|link)\b", markup)


def test_spreadsheets_hold_no_formula(tmp_path, save):
    folder = write_packet(tmp_path, saying("=1+1", "+1", "-1", "@SUM(A1)", "\t=2", person="=A1"))
    with zipfile.ZipFile(save(folder, "xlsx")) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    rows = list(csv.reader(io.StringIO(save(folder, "csv").read_text("utf-8-sig"))))
    assert len(rows) == 6
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]


def test_the_tracker_has_real_dates_and_ticks(tmp_path, save):
    meeting = sample_meeting()
    first, *rest = meeting.findings.items
    findings = replace(meeting.findings, items=(replace(first, done=True), *rest))
    path = save(write_packet(tmp_path, replace(meeting, findings=findings)), "xlsx")
    titles, *rows = openpyxl.load_workbook(path).active.values
    rows = [dict(zip(titles, row, strict=True)) for row in rows]
    assert [(row["Owner"], row["Due"], row["Status"], row["Time"]) for row in rows] == [
        ("Priya Nair", dt.datetime(2026, 3, 6), "done", "00:00:30"),
        ("Sam Okafor", dt.datetime(2026, 3, 3), "open", "00:01:10"),
    ]


@pytest.mark.parametrize("format", ["txt", "srt", "vtt"])
def test_a_transcript_reads_back(tmp_path, save, format):
    lines = [*LINES, ("Sam Okafor", "Is 1 < 2 & 3 --> 4?")]
    back = read_transcript(save(write_packet(tmp_path, meeting_of(lines)), format)).segments
    assert [(line.speaker, line.text) for line in back] == lines
    assert [line.start_ms for line in back] == [10_000 * n for n in range(len(lines))]


def test_subtitles_need_starts_but_not_ends(tmp_path, save):
    with pytest.raises(InputError, match="no times"):
        save(write_packet(tmp_path / "a", meeting_of(LINES, timed=False)), "srt")
    meeting = meeting_of([("Ana", r"Type <b> or {\an8} there."), ("Bo", "Yes.")])
    starts = zip(meeting.transcript.segments, (3_600_000, 3_600_500), strict=True)
    lines = tuple(replace(line, start_ms=ms, end_ms=None) for line, ms in starts)
    meeting = replace(meeting, transcript=replace(meeting.transcript, segments=lines))
    cues = list(srt.parse(save(write_packet(tmp_path, meeting), "srt").read_text("utf-8")))
    assert [cue.end.total_seconds() for cue in cues] == [3600.5, 3601.5]
    assert "<b>" not in cues[0].content and "{\\" not in cues[0].content
    assert cues[0].content.replace("\u2060", "") == r"Ana: Type <b> or {\an8} there."


def test_the_png_is_the_svg_at_twice_the_size(tmp_path, save):
    folder = write_packet(tmp_path)
    width = int(ElementTree.parse(save(folder, "svg")).getroot().get("width"))
    with Image.open(save(folder, "png")) as image:
        assert image.width == 2 * width
        assert image.convert("L").getextrema()[0] < 60  # the ink of its words


def test_a_pdf_keeps_other_alphabets_and_whole_rows(tmp_path, save):
    texts = [f"start{n} Привет Ελλάδα {'and so on, ' * 12}stop{n}" for n in range(24)]
    path = save(write_packet(tmp_path, saying(*texts)), "pdf")
    assert "Привет Ελλάδα" in shown(path)
    actions = shown(path).partition("Action items")[2]
    assert actions.count("stop7 ") == actions.count("stop7”") == 1  # nothing hidden off a page
    pages = re.split(r"\d+ / \d+", actions.partition("Topics")[0])
    assert all("Target date" in page and "Unspecified" in page for page in pages[:-1])
    assert len(pages) > 3
    for page in pages:
        assert set(re.findall(r"start(\d+)", page)) - {"0"} == set(
            re.findall(r"stop(\d+)", page)
        ) - {"0"}


def test_letters_with_no_font_are_not_drawn_as_boxes(tmp_path, save):
    with pytest.raises(DependencyError, match="No font"):
        save(write_packet(tmp_path, saying("\U00030000\U00030001\U00031000")), "pdf")


def test_suggested_names_suit_any_system():
    meeting = sample_meeting(title="../Q3: plan/review?")
    assert suggested_name(meeting, "pdf") == "2026-03-02 Q3 plan review minutes.pdf"
