import json

import msgspec
import pytest

from core.domains.catalogue import domain_names, load_domain
from core.domains.schema import EntityRule
from core.errors import InputError
from core.extraction.entities import without_names
from core.extraction.passages import passages
from core.readers import read_text
from tests.support.extraction import find, sure

GARDEN = """domain: garden
extends: transcript
keywords: [compost, seedlings, slugs]
entity_definitions:
  pest:
    title: Pests
    attributes:
      - {name: crop}
      - {name: extent, values: [mild, severe]}
    extraction_patterns:
      - "slugs have got into {{crop}}"
"""


def test_all_nine_load_with_what_they_extend():
    assert len(domain_names()) == 9
    assert {"mention", "decision", "threat"} <= {
        *load_domain("security-engineering").entity_definitions
    }
    assert [load_domain(name).name for name in domain_names()] == domain_names()


def test_a_users_file_adds_a_domain_and_is_suggested(home):
    (home / "domains").mkdir(parents=True)
    (home / "domains" / "garden.yaml").write_text(GARDEN, "utf-16")
    talk = "Ana: The slugs have got into the lettuce, it's severe.\nBen: Compost the seedlings.\n"
    [pest] = sure(find(talk, "garden"), "pest")
    assert pest.attributes == {"crop": "the lettuce", "extent": "severe"}
    assert find(talk).suggested_domain == "garden"


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("title: Pests", "titel: Pests", 6),
        ("extends: transcript", "extends: transcrip", 2),
        ("extends: transcript", "extends: garden", 2),
        ("{name: crop}", "{name: crop, pattern: '('}", 8),
        ("{name: crop}", "{name: crop, source: guess}", 8),
        ("{name: crop}", "{name: crop, pattern: '{{verb}}'}", 8),
        ("{name: crop}", "{name: crop, source: related}", 8),
        ("{name: crop}", "{name: crop, source: related, kinds: [spray]}", 8),
        ("{name: crop}", "{name: crop, skip: '('}", 8),
        ("    title: Pests", "\ttitle: Pests", 6),
        ("title: Pests", "like: bloker", 6),
        ("title: Pests", "same_as: action", 5),
        ("title: Pests", "relationships: [{type: eats, target: plant}]", 6),
    ],
)
def test_a_faulty_file_gets_its_line(right, wrong, line, tmp_path):
    (tmp_path / "garden.yaml").write_text(GARDEN.replace(right, wrong), "utf-8")
    with pytest.raises(InputError, match=f"garden.yaml, line {line}:"):
        load_domain(str(tmp_path / "garden.yaml"))


def test_a_cause_blames_nobody_but_its_quote_is_exact():
    said = "The root cause was that Ben skipped the checklist before the deploy."
    [cause] = sure(find(f"Ana: {said}\nBen: Fair enough.\n", "cloud-engineering"), "root_cause")
    assert ("Ben" in cause.text, cause.citation.quote) == (False, said)


@pytest.mark.parametrize(
    ("rating", "score"),
    [("CVSS 8.1", 8.1), ("CVSS 3.1 score is 9.8", 9.8), ("it's pretty bad", None)],
)
def test_a_cvss_score_appears_only_if_spoken(rating, score):
    talk = f"Ana: The pen test found an SQL injection in the login form, {rating}.\nBen: Ouch.\n"
    [found] = sure(find(talk, "security-engineering"), "vulnerability")
    assert found.attributes.get("cvss_score") == score


def test_a_threat_gets_its_stride_category():
    talk = "Ana: An attacker could tamper with the firmware in transit.\nBen: True.\n"
    [threat] = sure(find(talk, "security-engineering"), "threat")
    assert threat.attributes["stride_category"] == "Tampering"


@pytest.mark.parametrize(("limit", "expiry"), [(" until June", "June"), ("", "not stated")])
def test_an_accepted_risk_shows_its_approver_and_expiry(limit, expiry):
    talk = f"Ben: The old VPN can't be patched.\nAna: Fine. We accept the risk on the VPN{limit}.\n"
    [decision] = sure(find(talk, "security-engineering"), "security_decision")
    assert (decision.attributes["approver"], decision.attributes["expiry"]) == ("Ana", expiry)


def test_a_users_quote_keeps_its_fillers_and_hides_the_name(tmp_path):
    (tmp_path / "ux.yaml").write_text(
        "domain: ux\nextends: user-experience\nentity_definitions:\n  saying:\n"
        "    verbatim: true\n    extraction_patterns: [like a maze]\n"
        "    attributes: [{name: participant, source: participant}]\n"
        "extraction_rules: [{entity_type: saying, priority: 1}]\n"
    )
    said = "Um, it's, it's like a maze, you know?"
    [quote] = sure(find(f"Ana: How was it?\nBen: {said}\n", tmp_path / "ux.yaml"), "saying")
    assert (quote.text, quote.attributes) == (said, {"participant": "P02"})


def test_a_blocker_is_linked_to_the_work_that_it_blocks():
    talk = """Ana: I commit to the refunds screen this sprint.
Ben: How is the rest going?
Ana: Well, I'm blocked on the bank's sandbox keys, so the refunds screen can't be tested.
"""
    found = find(talk, "software-engineering")
    [blocker], [commitment] = sure(found, "blocker"), sure(found, "commitment")
    assert [(link.type, link.target) for link in blocker.relationships] == [
        ("blocks", commitment.id)
    ]


def test_a_day_that_does_not_exist_is_a_fault_of_the_file(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("domain: mine\ndisplay_name: 2026-13-01\n", "utf-8")
    with pytest.raises(InputError, match="month must be in"):
        load_domain(str(path))


def test_a_score_belongs_to_its_own_vulnerability():
    talk = """Ana: The pen test found an open redirect on the help page.
Ana: And the pen test found an SQL injection in the login form, CVSS 9.8.
"""
    found = sure(find(talk, "security-engineering"), "vulnerability")
    assert [item.attributes.get("cvss_score") for item in found] == [None, 9.8]


def test_the_approver_is_who_is_said_to_have_approved():
    talk = "Ben: The old VPN can't be patched.\nAna: Dana approved it, so we accept the risk.\n"
    [decision] = sure(find(talk, "security-engineering"), "security_decision")
    assert decision.attributes["approver"] == "Dana"


def test_a_pattern_may_end_in_a_colon(tmp_path):
    (path := tmp_path / "garden.yaml").write_text(GARDEN.replace("slugs have got into", "Pest:"))
    [pest] = sure(find("Ana: One more pest: the lettuce.\n", path), "pest")
    assert pest.attributes == {"crop": "the lettuce"}


def noted(tmp_path, domain, kind, talk):
    """The first line's entity under a built-in kind's rules, whatever the labeller thinks."""
    rule = msgspec.to_builtins(load_domain(domain).entity_definitions[kind])
    rule |= {"extraction_patterns": ["noted"], "relationships": []}
    path = tmp_path / "mine.yaml"
    path.write_text(json.dumps({"domain": "mine", "entity_definitions": {"note": rule}}), "utf-8")
    return sure(find(f"{talk}\nWill Hart: Right.\nMay: Yes.\nBen: Fine.\n", path), "note")[0]


PRODUCT, CLOUD, DESIGN = "product-management", "cloud-engineering", "software-architecture"


@pytest.mark.parametrize(
    ("domain", "attribute", "said", "value"),
    [
        (PRODUCT, "competitive_insight.competitor", "Ben says Zentro has it.", "Zentro"),
        (PRODUCT, "competitive_insight.competitor", "Customers have seen it since March.", None),
        (PRODUCT, "feature_request.requester", "The vets keep asking for exports.", "vets"),
        (PRODUCT, "feature_request.requester", "They want exports.", None),
        (PRODUCT, "stakeholder_feedback.sentiment", "She loves it, but it's too dear.", None),
        (PRODUCT, "roadmap_item.dependencies", "It depends on the new API.", ["the new API"]),
        (CLOUD, "metric.current_value", "Uptime’s at 99.2%, the goal is 99.9%.", "99.2%"),
        (
            CLOUD,
            "metric.target_value",
            "The goal is ninety-nine point nine.",
            "ninety-nine point nine",
        ),
        (CLOUD, "incident.duration", "Mail came forty minutes late.", None),
        (DESIGN, "technical_debt.impact", "We forked it, so we can't upgrade.", "we can't upgrade"),
        (DESIGN, "technical_debt.impact", "We forked it, so we can't take the", None),
        (DESIGN, "technical_debt.impact", "We forked it.\nAna: Right, so lunch is at one.", None),
        ("user-experience", "usability_issue.success_rate", "Four of six gave up.", None),
        (
            "user-experience",
            "usability_issue.task",
            "We asked them to pay Ben back.",
            "pay P04 back",
        ),
    ],
)
def test_an_attribute_holds_what_was_said_or_nothing(domain, attribute, said, value, tmp_path):
    kind, name = attribute.split(".")
    assert noted(tmp_path, domain, kind, f"Ana: Noted. {said}").attributes.get(name) == value


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Will Hart skipped the check", "Someone skipped the check"),
        ("May told Will the disk was full", "Someone told someone the disk was full"),
        ("The fault was in May's script", "The fault was in someone's script"),
        ("Will we ever know why", "Will we ever know why"),
        ("Will backups cover it?", "Will backups cover it?"),
        ("It lapsed in May and broke on May 30", "It lapsed in May and broke on May 30"),
    ],
)
def test_will_and_may_are_hidden_only_as_names(said, shown):
    talk = passages(read_text("Will Hart: Hello.\nMay: Hello.\n", "talk.txt").segments)
    assert without_names(said, EntityRule(blameless=True), talk) == shown


def test_a_speaker_labelled_in_lower_case_is_not_blamed_either():
    talk = passages(read_text("ben: Hello.\nAna: Hi.\n", "talk.txt").segments)
    shown = without_names("The outage came from ben's push", EntityRule(blameless=True), talk)
    assert shown == "The outage came from someone's push"
