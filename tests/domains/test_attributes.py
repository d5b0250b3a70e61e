import pytest

from core.domains.catalogue import domain_names, load_domain
from core.domains.schema import SLOT
from core.extraction.borrowing import borrow
from core.extraction.drafts import Draft
from core.extraction.entities import entities
from core.extraction.labels import LineLabels
from core.extraction.passages import passages
from core.findings import Topic
from core.readers import read_text
from tests.support.extraction import find, sure

DOMAINS = [load_domain(name) for name in domain_names()]


def filled(attribute, *said, title="Conversation"):
    """The entity is the line marked `*`, or the first. Lines take turns, Ana and Ben.

    A line may end in ` || label`, and an action's in ` || action || due`.
    """
    kind, name = attribute.split(".")
    domain = next(domain for domain in DOMAINS if kind in domain.entity_definitions)
    rows = [row.removeprefix("*").split(" || ") for row in said]
    text = "".join(f"{('Ana', 'Ben')[i % 2]}: {row[0]}\n" for i, row in enumerate(rows))
    talk = passages(read_text(f"{text}Cy: Okay.\nAna: Okay.\nBen: Okay.\n", "talk.txt").segments)
    main = next((i for i, row in enumerate(said) if row.startswith("*")), 0)
    drafts = []
    for i, (line, *labels) in enumerate(rows):
        talk[i].labels = LineLabels(dict.fromkeys([kind] if i == main else labels[:1], 1.0))
        if labels[:1] in (["action"], ["decision"]):
            drafts.append(Draft(labels[0], i, [i], 0.9, line, due=next(iter(labels[1:]), None)))
    found = entities(talk, domain, names=False)
    topic = Topic("top-1", title, tuple(passage.segment.id for passage in talk))
    borrow(drafts + found, domain, talk, [topic])
    return next(draft for draft in found if draft.main == main).attributes.get(name)


def test_every_built_in_attribute_has_a_way_to_be_filled():
    assert not [
        (kind, each.name)
        for domain in DOMAINS
        for kind, rule in domain.entity_definitions.items()
        for each in rule.attributes
        if not (each.source or each.pattern or each.cues or each.values)
        and each.name not in SLOT.findall(" ".join(rule.extraction_patterns))
    ]


SAID = {
    "incident.services_affected": [
        ("Checkout was down and the search API was timing out.", ["Checkout", "search API"]),
        ("Orders were down about ten percent.", None),
    ],
    "root_cause.contributing_factors": [
        (
            "The disk filled. It didn't help that Ben had muted alerts.|The slow restore made it "
            "worse.",
            ["someone had muted alerts", "The slow restore"],
        ),
        ("The disk filled.|Do you think the slow restore made it worse?", None),
    ],
    "root_cause.five_whys": [
        (
            "Why did it stop?|*The disk filled up.|And why was that?|Ana turned off log rotation.",
            ["The disk filled up", "someone turned off log rotation"],
        ),
        ("Why did it stop?|*The disk filled up.|Why?|I don't know, ask the storage team.", None),
    ],
    "root_cause.preventable": [
        ("The key expired.|That was entirely preventable.", "yes"),
        ("The key expired.|That wasn't preventable.", "no"),
        ("The key expired.|I don't think it was preventable.", None),
        ("The key expired.|Was that preventable?", None),
    ],
    "feature_request.target_persona": [
        ("They want a page where nurses can swap shifts.", "nurses"),
        ("They want a page where totals appear.", None),
    ],
    "user_need.pain_point": [
        ("Vets need results, and right now the lab posts them.", "the lab posts them"),
        ("Vets need results right now.", None),
    ],
    "stakeholder_feedback.key_points": [
        (
            "The bank said setup was smooth, but they want clearer statements.",
            ["setup was smooth", "they want clearer statements"],
        ),
        ("The bank rang, and I think we should visit them.", None),
    ],
    "competitive_insight.source": [
        ("Zentro has exports, I saw it on their blog.", "their blog"),
        ("Zentro has exports on their tablets.", None),
    ],
    "mitigation.cost": [
        ("Hardware keys stop that.|They cost about $4,000 a year.", "about $4,000 a year"),
        ("Keys expire after two weeks, and fraud is forty grand.", None),
    ],
    "compliance_gap.current_state": [
        ("PCI wants a year of logs, and we keep thirty days.", "we keep thirty days"),
        ("It's one flat network, and there's no way that passes.", None),
    ],
    "architectural_decision.consequences": [
        ("We go with the queue.|That means reads can be stale.", "reads can be stale"),
        ("We go with the queue.|Next, hiring. || topic|That means two more desks.", None),
    ],
    "alternative.cons": [
        ("Polling is simple, but it floods the database.", ["it floods the database"]),
        ("Polling came up, but I never tried it out.", None),
    ],
    "quality_attribute.trade_offs": [
        ("No write may be lost, even if it means slower saves.", "slower saves"),
        ("No write may be lost, even if the disk dies.", None),
    ],
    "component.constraints": [
        ("The signer holds keys, and it can only run in Zurich.", "can only run in Zurich"),
        ("The relay helps when phones can't connect directly.", None),
    ],
    "technical_debt.cost": [
        ("We forked the parser.|It's about three weeks to undo.", "about three weeks"),
        ("We forked the parser three weeks ago.", None),
    ],
    "pain_point.impact": [
        ("It logs me out, which means I retype the whole form.", "I retype the whole form"),
        ("We moved the kettle, so it's by the bread now.", None),
    ],
    "user_insight.context": [
        ("When the shop is busy, staff skip the tip screen.", "When the shop is busy"),
        ("What's that you're drinking, soup?|*Nobody found us by search.", None),
    ],
    "user_quote.context": [
        ("Ben, how was the export? || q|*Like a maze.", "P02, how was the export?"),
        ("How was the export? || q|Fine.|Okay.|*It's like a maze.", None),
    ],
}


@pytest.mark.parametrize(
    ("attribute", "said", "value"),
    [(attribute, *case) for attribute, cases in SAID.items() for case in cases],
)
def test_a_value_is_what_was_said_or_nothing(attribute, said, value):
    lines = said.replace(" || ", "\t").split("|")
    assert filled(attribute, *(line.replace("\t", " || ") for line in lines)) == value


PROBLEM, REMEDY = "The export queue overflows at night.", "Split the export queue"


@pytest.mark.parametrize(
    "attribute",
    [
        "capacity_concern.mitigation",
        "competitive_insight.action",
        "compliance_gap.remediation",
        "design_feedback.action",
        "mitigation.implementation",
        "risk.mitigation",
        "technical_debt.remediation",
        "usability_issue.recommendation",
    ],
)
def test_a_remedy_is_the_task_that_follows_about_the_same_thing(attribute):
    task = f"{REMEDY} || action"
    assert filled(attribute, PROBLEM, "Order new chairs || action", task) == REMEDY
    assert filled(attribute, PROBLEM, "Order new chairs || action") is None
    assert filled(attribute, PROBLEM, "Next, billing. || topic", task) is None
    assert filled(attribute, PROBLEM, *["Hm."] * 6, task) is None
    assert filled(attribute, task, f"*{PROBLEM}") is None


def test_a_gap_is_due_when_its_remediation_is():
    told = "Tell legal about the export queue || action || today"
    assert filled("compliance_gap.due_date", PROBLEM, told) is None
    task = f"{REMEDY} || action || by June"
    assert filled("compliance_gap.due_date", PROBLEM, told, task) == "by June"


def test_a_choice_to_do_nothing_is_no_remedy():
    assert filled("risk.mitigation", PROBLEM, "We leave the queue alone || decision") is None


def test_a_borrowed_task_names_no_participant():
    task = "Show Ana the export queue || action"
    assert filled("design_feedback.action", PROBLEM, task) == "Show P01 the export queue"


@pytest.mark.parametrize(("title", "theme"), [("Monthly reports",) * 2, ("Reports, maze", None)])
def test_a_theme_is_a_title_that_was_said(title, theme):
    said = ("On to monthly reports. || topic", "*It's like a maze.")
    assert filled("user_quote.theme", *said, title=title) == theme


def test_a_borrowed_value_has_the_final_words_and_cites_their_line():
    talk = """Ana: The risk is the vendor's sandbox goes offline during the demo.
Ben: Action item: record a backup video of the sandbox demo.
"""
    found = find(talk, "software-engineering")
    [risk], [task] = sure(found, "risk"), sure(found, "action")
    assert risk.attributes["mitigation"] == task.text
    assert {*task.citations} <= {*risk.citations}
