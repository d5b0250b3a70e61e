import re
import shutil

import pytest

from core.packet import names
from core.review.review import review_packet
from tests.support.cli import minutebook
from tests.support.meetings import meeting_of, write_packet

TRANSCRIPT, ACTIONS = "02-transcript.md", "04-action-items.md"
# A file, a pattern, its replacement, the criterion that must notice, and whether that is critical.
DAMAGE = {
    "lost line": (TRANSCRIPT, r'<a id="seg-006">.*\n', "", "INT-001", True),
    "lost word": (TRANSCRIPT, "still blocked", "blocked", "INT-001", True),
    "added word": (TRANSCRIPT, "for today.", "for today. Not.", "INT-001", True),
    "wrong speaker": (TRANSCRIPT, r"(00:00` \*\*)Dana", r"\1Sam", "INT-001", True),
    "false quote": (ACTIONS, "notes by Friday", "notes by Monday", "INT-002", True),
    "quote given to another": (ACTIONS, r"-- \[Priya Nair", "-- [Sam Okafor", "INT-002", True),
    "quote at another time": (ACTIONS, r"\[00:30\]", "[00:31]", "INT-002", True),
    "quote with no source": (ACTIONS, r"> -- .*\n", "", "INT-002", True),
    "false snippet": (names.REPORT, "Will do.", "Will not.", "INT-002", True),
    "dead anchor": ("01-summary.md", "#act-001", "#act-099", "INT-003", True),
    "dead file": ("00-index.md", "mindmap.mmd", "gone.mmd", "INT-003", True),
    "link out of the packet": ("00-index.md", r"\(_anchors.json", "(..", "INT-003", True),
    "stale registry": (names.ANCHORS, '"id": "act-001"', '"id": "act-042"', "INT-003", True),
    "broken JSON": (names.REPORT, "{", "", "INT-004", True),
    "wrong count": (names.REPORT, '"decisions": 1', '"decisions": 2', "INT-004", True),
    "wrong total": (names.CHUNK_INDEX, 'segments": 10', 'segments": 11', "INT-004", True),
    "anchor twice": (ACTIONS, "## To Do", '## <a id="act-002"></a>To Do', "INT-005", True),
    "oversize page": (ACTIONS, "## To Do", "## To Do\n" + "word 1 " * 20_000, "T-006", True),
    "out of order": (TRANSCRIPT, r"(<a.*001.*\n\n)(<a.*\n.*\n\n)", r"\2\1", "T-003", False),
    "no quote": ("05-decisions.md", r'> "we.*\n>\n.*\n', "", "T-004", False),
    "odd anchor": (ACTIONS, "## To Do", '## <a id="AI-1"></a>To Do', "SCHEMA-003", False),
    "no navigation": (ACTIONS, r"- \[Next.*\n", "", "SCHEMA-004", False),
    "canonical link": (ACTIONS, "## To Do", f"[x]({names.CANONICAL})", "SCHEMA-006", False),
    "no front matter": (ACTIONS, "generator.*\n", "", "SCHEMA-008", False),
    "shape in a node": (names.MERMAID, "Zephyr budget", "Zephyr (budget", "MM-001", False),
    "dead deep link": (names.MERMAID, "seg-004", "seg-404", "MM-002", False),
    "two roots": (names.MERMAID, "    Speakers", "  Speakers", "MM-003", False),
    "lost topic": (names.MERMAID, "    Zephyr budget\n", "", "MM-004", False),
    "lost symbol": (names.MERMAID, "! Launch", "Launch", "MM-005", False),
    "vast mindmap": (names.MERMAID, "Speakers", "x" * 50_000, "MM-007", False),
    "too wide": (names.ASCII, "Speakers", "x" * 81, "AM-001", False),
    "no legend": (names.ASCII, "Legend.*", "", "AM-002", False),
    "other strokes": (names.ASCII, "┴", "+", "AM-003", False),
    "off centre": (names.ASCII, " +┌", "┌", "AM-004", False),
    "unknown symbol": (names.ASCII, r"\[!\] Launch", "[x] Launch", "AM-005", False),
}


@pytest.fixture
def packet(tmp_path):
    return write_packet(tmp_path).path


def damage(packet, name, pattern, replacement):
    path = packet / name
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count
    path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("case", DAMAGE)
def test_damage_is_caught_and_located(packet, case):
    name, pattern, replacement, criterion, critical = DAMAGE[case]
    damage(packet, name, pattern, replacement)
    review = review_packet(packet, 0.9)
    issue = next(issue for issue in review.issues if issue.criterion == criterion)
    assert (issue.file, issue.critical) == (name, critical)
    assert review.quality_score < 1 and review.passed != critical


def test_a_false_quote_is_located_to_its_line(packet):
    damage(packet, *DAMAGE["false quote"][:3])
    (issue,) = review_packet(packet, 0.9).issues
    lines = (packet / ACTIONS).read_text(encoding="utf-8").split("\n")
    assert "Monday" in lines[issue.line - 1] and issue.segment_id == "seg-004"


@pytest.mark.parametrize(
    "name",
    [
        *(f"{page}.md" for page in names.PAGE_TITLES),
        *(names.ANCHORS, names.REPORT, names.CANONICAL, "canonical/chunks/chunk-001.json"),
    ],
)
def test_a_missing_file_fails_the_packet(packet, name):
    (packet / name).unlink()
    review = review_packet(packet, 0.0)
    assert not review.passed and name in [issue.file for issue in review.issues]


def test_a_line_lost_from_both_the_page_and_the_canonical_file_is_caught(packet):
    damage(packet, TRANSCRIPT, r'<a id="seg-005">.*\n', "")
    damage(packet, names.CANONICAL, r'{"id": ?"seg-005".*\n', "")
    assert "INT-004" in {issue.criterion for issue in review_packet(packet, 0.9).issues}


def test_a_page_that_does_not_belong_fails_the_packet(packet):
    (packet / "08-timeline.md").write_text("x", encoding="utf-8")
    review = review_packet(packet, 0.9)
    assert not review.passed and [issue.file for issue in review.issues] == ["08-timeline.md"]


def test_what_editors_and_systems_do_is_no_fault(packet):
    damage(packet, TRANSCRIPT, "Good morning, ", "Good morning,\n")
    for page in packet.glob("0*.md"):
        page.write_text(page.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    (packet / "._00-index.md").write_bytes(b"\0")
    shutil.rmtree(packet / "_state")
    assert review_packet(packet, 0.9).issues == ()


def test_many_lines_without_a_speaker_lower_the_score(tmp_path):
    path = write_packet(tmp_path, meeting_of([(None, "Hi")] * 60 + [("Ann", "Hello")])).path
    review = review_packet(path, 0.99)
    assert not review.passed and not any(issue.critical for issue in review.issues)
    assert review.issues[-1].message == "There are 10 more faults of this kind."


def run(*arguments):
    ran = minutebook(*arguments, "--json")
    return ran.code, ran.envelope


def test_the_command_reports_and_does_not_mend(packet):
    code, reply = run("review", packet)
    assert (code, reply["data"]["passed"], reply["data"]["issues"]) == (0, True, [])
    damage(packet, *DAMAGE["lost line"][:3])
    for _ in range(2):
        code, reply = run("review", "--packet-path", packet)
        assert (code, reply["data"]["passed"]) == (6, False)
        assert reply["data"]["issues"][0]["segment_id"] == "seg-006"
    assert "seg-006 is missing" in (packet / names.REVIEW).read_text(encoding="utf-8")


def test_the_commands_refuse_what_is_no_packet(tmp_path):
    for verb in ("review", "mindmap"):
        assert run(verb, tmp_path)[0] == run(verb, tmp_path / "missing")[0] == 3
        assert run(verb)[0] == 2


def test_the_mindmap_command_draws_again(packet):
    shutil.rmtree(packet / "08-mindmap")
    assert run("review", packet)[0] == 6
    assert run("mindmap", "--format", "mermaid", "--packet-path", packet)[0] == 0
    assert run("review", packet)[0] == 0
