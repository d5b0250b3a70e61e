import pytest

from core.exports.document import Heading
from core.exports.markdown import to_markdown
from core.findings import Citation
from core.notes.summary import notes_summary
from core.notes.support import follow_notes
from tests.support.meetings import meeting_of, sample_meeting

TALK = meeting_of(
    [
        ("Ana", "Next up is the contract."),
        ("Bo", "The contract is fifteen thousand dollars a year, with onboarding included."),
        ("Ana", "Legal wants the sign-up terms reviewed before the twenty-first of April."),
        *[("Bo", "Mm-hmm.")] * 8,
        ("Chen", "我们下周提交预算报告。"),
        ("Zoë", "Das Büro in Zürich wird renoviert."),
        ("Dev", "हम कल बजट भेजेंगे"),
    ]
)


def lines_of(note):
    return [(p if isinstance(p, Citation) else p.citation).segment_id for p in note.points]


def test_the_five_parts_are_there_with_or_without_notes():
    for notes in ("", "release notes"):
        blocks = notes_summary(sample_meeting(), notes).blocks
        assert [b.text for b in blocks if isinstance(b, Heading) and b.level == 2] == [
            "Executive Summary",
            "Key Decisions Made",
            "Discussion Points",
            "Action Items & Commitments",
            "Open Questions & Blockers",
        ]


def test_a_note_grows_into_findings_and_true_quotes():
    meeting = sample_meeting()
    said = {line.id: line.text for line in meeting.transcript.segments}
    notes = follow_notes(meeting, "- release notes\n\n* cost sheet finance\n1. old invoices\n---")
    assert [note.text for note in notes] == ["release notes", "cost sheet finance", "old invoices"]
    for note, line in zip(notes, ("seg-004", "seg-008", "seg-009"), strict=True):
        assert 2 <= len(note.points) <= 3 and line in lines_of(note)
        assert all(p.quote in said[p.segment_id] for p in note.points if isinstance(p, Citation))
    findings = [p.id for note in notes for p in note.points if not isinstance(p, Citation)]
    assert findings == ["act-001", "act-002"]  # and not the uncertain one about invoices


@pytest.mark.parametrize(
    ("note", "line"),
    [
        ("$15k/yr contract", "seg-002"),
        ("15,000", "seg-002"),
        ("Ana: signup terms pushback", "seg-003"),
        ("legal 21 Apr", "seg-003"),
        ("onbaording", "seg-002"),
        ("预算报告", "seg-012"),
        ("zurich buro", "seg-013"),
        ("बजट", "seg-014"),
    ],
)
def test_notes_are_found_as_people_jot_them(note, line):
    (found,) = follow_notes(TALK, note)
    assert line in lines_of(found) and not found.unsaid
    assert "seg-001" not in lines_of(found)


@pytest.mark.parametrize(
    "note", ["hire a CFO", "contract cancelled", "Ana resigns", "legal Zürich", "招聘", "so what"]
)
def test_an_unsupported_note_is_open_and_not_filled_in(note):
    assert follow_notes(TALK, note)[0].points == ()
    before, _, waiting = to_markdown(notes_summary(TALK, note)).partition("## Open Questions")
    assert note in waiting and note not in before


def test_a_figure_that_nobody_gave_is_open_beside_what_was_said():
    before, _, waiting = to_markdown(notes_summary(TALK, "contract 50k a year")).partition(
        "## Open"
    )
    assert "fifteen thousand" in before
    assert "no support was found in the transcript for “50k”" in waiting
