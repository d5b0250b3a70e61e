import pytest

from core.engines import Wording
from tests.extraction.test_items import CHAT, REQUEST
from tests.support.extraction import ScriptedModel, ScriptedWriter, find, sure

BARE = f"{CHAT}Ana: The fire certificate has still not gone out.\nBen: I'll send it tomorrow.\n"


def written(talk, *lines, second_opinion="", small=True):
    writer = ScriptedWriter(*(Wording(line, 0.5) for line in lines))
    model = ScriptedModel(lambda prompt: second_opinion, small=small)
    return find(talk, model=model, writer=writer), writer, model


def test_its_line_is_kept_with_its_source_cited_and_the_language_model_is_spared():
    found, _, model = written(BARE, "Send the fire certificate tomorrow.")
    [action] = sure(found, "action")
    assert (action.text, action.person, action.due) == (
        "Send the fire certificate",
        "Ben",
        "tomorrow",
    )
    assert any("fire certificate" in citation.quote for citation in action.citations)
    assert not any("Action" in prompt.text for prompt in model.prompts)


@pytest.mark.parametrize(
    "line", ["Send the forecast for the weekend.", "Send it to Marsh.", "Send the fire and…"]
)
def test_a_line_that_is_not_backed_leaves_the_item_to_the_language_model(line):
    found, _, model = written(BARE, line)
    [action] = sure(found, "action")
    assert action.text == sure(find(BARE), "action")[0].text
    assert any("Action" in prompt.text for prompt in model.prompts)


@pytest.mark.parametrize("small", [True, False])
def test_only_a_large_language_model_words_an_item_that_the_writer_could_not(small):
    line = "Send the certificate"
    found, *_ = written(BARE, "Send the forecast.", second_opinion=line, small=small)
    assert sure(found, "action")[0].text == (sure(find(BARE), "action")[0].text if small else line)


def test_its_next_line_is_taken_when_its_first_is_not_backed():
    found, *_ = written(BARE, "Send the forecast.", "Send the fire certificate.")
    assert sure(found, "action")[0].text == "Send the fire certificate"


def test_it_changes_no_owner_date_or_confidence():
    def facts(found):
        return [(i.kind, i.citation, i.person, i.due, i.confidence) for i in found.items]

    found, *_ = written(REQUEST + CHAT, "Cy will send the certificate on Monday.", "Send it.")
    assert facts(found) == facts(find(REQUEST + CHAT))


def test_it_titles_a_topic_only_in_the_meetings_words():
    found, *_ = written(REQUEST, "Zanzibar paperwork.", "Signed certificate for the insurers.")
    assert [topic.title for topic in found.topics] == ["Signed certificate for the insurers"]


def test_only_the_items_own_words_are_between_stars():
    _, writer, _ = written(BARE.replace("still", "*still*"))
    assert writer.briefs[0].split("*")[1::2][-1].endswith("I'll send it tomorrow.")
    assert "*still*" not in writer.briefs[0]


def test_a_deadline_takes_its_preposition_with_it():
    talk = f"{CHAT}Ana: The export is broken.\nBen: I'll fix it next sprint.\n"
    found, *_ = written(talk, "Repair the export in the next sprint.")
    assert sure(found, "action")[0].text == "Repair the export"


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("send the fire certificate", "Do not send the fire certificate."),
        ("get the page load to < 200 ms", "Get the page load to 200 ms."),
        ("send Łukasz the fire certificate", "Send ukasz the fire certificate."),
        ("send Łukasz the fire certificate", "Send <unk>ukasz the fire certificate."),
    ],
)
def test_a_line_that_adds_a_not_or_loses_a_sign_is_thrown_away(said, line):
    talk = f"{CHAT}Ben: I'll {said} tomorrow.\n"
    assert sure(written(talk, line)[0], "action")[0].text == sure(find(talk), "action")[0].text


def test_the_line_that_a_digit_came_from_is_cited():
    found, *_ = written(f"{BARE}Cy: They asked for 5.\n", "Send 5 fire certificates.")
    [action] = sure(found, "action")
    assert action.text == "Send 5 fire certificates"
    assert "They asked for 5." in [citation.quote for citation in action.citations]


def test_a_guessed_subject_is_never_put_before_a_task():
    [action] = sure(find(f"{CHAT}Ben: I'll send the fire certificate tomorrow.\n"), "action")
    assert action.text == "Send the fire certificate"


def test_finished_work_is_not_made_a_task():
    talk = f"{CHAT}Ben: I painted the raffle signs yesterday. I'll hang them tomorrow.\n"
    found, *_ = written(talk, "Paint the raffle signs and hang them.", "Hang the raffle signs.")
    assert sure(found, "action")[0].text == "Hang the raffle signs"


def test_a_task_that_stands_alone_keeps_its_own_words():
    talk = f"{CHAT}Ben: I'll order two hundred raffle tickets for the summer fair tomorrow.\n"
    found, *_ = written(talk, "Order the summer fair.")
    assert sure(found, "action") == sure(find(talk), "action")
