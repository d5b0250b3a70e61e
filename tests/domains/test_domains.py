import pytest

from core.domains.catalogue import domain_names, load_domain
from core.errors import InputError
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
