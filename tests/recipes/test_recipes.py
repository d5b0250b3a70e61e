import pytest

from core.exports.document import Table
from core.exports.markdown import to_markdown
from core.findings import Citation, Item
from core.notes.summary import notes_summary
from core.recipes.catalogue import RECIPES
from tests.support.meetings import meeting_of, sample_meeting


def meeting(*rows):
    """A row is (speaker, text), or has a kind and the item's fields after them."""
    items = [
        Item(f"ent-{n:03d}", row[2], row[1], 0.9, Citation(f"seg-{n:03d}", row[1]), **row[3])
        for n, row in enumerate(rows, 1)
        if len(row) > 2
    ]
    return meeting_of([row[:2] for row in rows], items)


def made(name, held):
    return to_markdown(RECIPES[name].make(held))


def sections(text):
    return dict(part.split("\n", 1) for part in text.split("\n## ")[1:])


@pytest.mark.parametrize("name", RECIPES)
def test_a_meeting_with_no_findings_says_so(name):
    text = made(name, meeting((None, "Hello.")))
    assert "None" in text or "No pain point" in text


def test_the_email_thanks_then_lists_decisions_and_owners():
    text = made("follow-up-email", sample_meeting())
    assert text.split("\n\n")[1].startswith("Thank you")
    assert "Launch on March 9 [00:10]" in sections(text)["Agreed Decisions"]
    assert "**Priya Nair:** Write the release notes (due Fri 6 Mar)" in text
    assert "invoices" not in text


def test_the_email_stays_under_200_words_and_says_what_it_left_out():
    rows = [
        ("Ana", f"Do {'it and ' * (n % 9)}task {n}", kind, {"person": "Ana B", "due": "by Friday"})
        for n in range(40)
        for kind in ("action", "decision")
    ]
    text = made("follow-up-email", meeting(*rows))
    assert 120 < len(text.split()) < 200
    for part in sections(text).values():
        assert f"And {40 - part.count('task')} more in the minutes." in part


def test_pain_points_are_raw_words_and_ideas_are_left_out():
    held = meeting(
        ("Uma", "Exporting takes forever, um, every single month."),
        ("Ian", "How do you cope? Is it frustrating?"),
        ("Uma", "I end up copying the rows. I just need the totals."),
        ("Uma", "A dark mode would be cool.", "feature_request", {}),
        ("Ian", "The search is not confusing at all."),
        ("Ian", "If we moved it, that would be annoying."),
        ("Uma", "The labels are tiny.", "pain_point", {}),
        ("Uma", "Another thing, I send invoices by hand."),
    )
    (table,) = (b for b in RECIPES["pain-points"].make(held).blocks if isinstance(b, Table))
    assert [[cell.text for cell in row] for row in table.rows] == [
        [
            "“Exporting takes forever, um, every single month.”",
            "“I end up copying the rows.”",
            "“I just need the totals.”",
        ],
        ["“The labels are tiny.”", "Not stated", "Not stated"],
    ]


def test_the_audit_flags_missing_owners_and_timelines():
    held = meeting(
        ("Ana", "Book the venue", "action", {"due": "by Friday"}),
        ("Bo", "Order badges", "action", {"person": "Bo", "due": "at some point"}),
        ("Bo", "Print flyers", "action", {"person": "Bo", "due": "tomorrow"}),
        ("Bo", "Call the caterer", "action", {"done": True}),
    )
    text = made("risk-audit", held)
    found = sections(text)
    assert "venue" in found["No clear owner"] and "badges" not in found["No clear owner"]
    assert "badges" in found["No timeline"] and "venue" not in found["No timeline"]
    assert "flyers" not in text and "caterer" not in text


@pytest.mark.parametrize(
    ("reply", "flag"),
    [
        (("Bo", "Ship the beta on March 16", "decision", {}), "different dates or figures"),
        (("Bo", "Don't ship the beta on March 9", "decision", {}), "the opposite"),
        (("Bo", "Well. I don’t agree with that."), "spoke against"),
        (("Bo", "No, it was the sixteenth."), "spoke against"),
        (("Bo", "Ship the beta on March 9", "decision", {}), "None found"),
        (("Bo", "Ship the docs on March 16", "decision", {}), "None found"),
        (("Bo", "I don't disagree."), "None found"),
        (("Bo", "That is not a bad idea."), "None found"),
    ],
)
def test_the_audit_flags_conflicts_between_people(reply, flag):
    held = meeting(("Ana", "Ship the beta on March 9", "decision", {}), reply)
    assert flag in sections(made("risk-audit", held))["Conflicting statements"]


def test_two_people_taking_one_task_is_a_conflict():
    rows = [(who, "Send the invoice", "action", {"person": who}) for who in ("Ana", "Bo")]
    assert "two owners, Ana and Bo" in made("risk-audit", meeting(*rows))


def test_only_those_who_said_so_agreed():
    held = meeting(
        ("Ana", "We ship on Monday.", "decision", {}),
        ("Bo", "Yep, works for me."),
        ("Cy", "Sounds good, but I would rather wait."),
    )
    assert "**Agreed:** Bo [00:10]  \n" in to_markdown(notes_summary(held, ""))
