from pathlib import Path
from types import SimpleNamespace

import pytest

from core.ask.ask import NOTHING_FOUND, ask
from core.control import Control
from core.engines import Engines, Model, ModelPlan
from core.findings import Citation, Item
from core.options import ModelOptions
from tests.support.meetings import meeting_of, write_packet


def asked(library, question, reply=None):
    plan = ModelPlan("balanced", extractor=Model("stand-in", Path()) if reply else None)
    shelf = SimpleNamespace(plan=lambda *_, **__: plan)
    engines = Engines(shelf, None, None, SimpleNamespace(reply=lambda *_: reply), None)
    return ask(library, question, engines, ModelOptions(), Control())


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What is blocking the staging server?", "firewall"),
        ("What decisions were there?", "March 9"),
        ("What did Priya say about a designer?", "afford"),
        ("日本語版はいつ完成しますか？", "金曜日"),
    ],
)
def test_without_a_model_the_best_passage_comes_first(library, question, words):
    answer = asked(library, question)
    assert answer.text is None
    assert any(words in line.text for line in answer.passages[0].lines)


@pytest.mark.parametrize(
    "question", ["Who won the football?", "When is the rocket launch in Peru?"]
)
def test_nothing_found_is_said_and_no_model_is_believed(library, question):
    answer = asked(library, question, "Dana did.")
    assert (answer.text, answer.passages, answer.remark) == (None, (), NOTHING_FOUND)


def test_an_answer_cites_its_lines(library):
    answer = asked(library, "Who writes the release notes?", "Priya will write them by Friday.")
    assert answer.text == "Priya will write them by Friday."
    assert [hit.line.segment_id for hit in answer.citations] == ["seg-004"]


@pytest.mark.parametrize(
    "reply",
    [
        "Marco will write the release notes by Friday.",
        "Priya will write the release notes by Monday.",
        "A contractor hired specially handles documentation.",
        "Priya will not write the release notes by Friday.",
        "Not said.",
    ],
)
def test_a_reply_that_goes_beyond_the_lines_is_not_shown(library, reply):
    answer = asked(library, "Who writes the release notes?", reply)
    assert (answer.text, answer.citations) == (None, ())
    assert answer.passages


def test_a_decision_comes_before_the_talk_that_it_overruled(library):
    talk = ["The picnic price could be ninety.", *["Hm."] * 8, "The picnic is twenty, then."]
    decision = Item("dec-001", "decision", talk[-1], 0.9, Citation("seg-010", talk[-1]))
    write_packet(library.folder, meeting_of([("Al", t) for t in talk], [decision], packet_id="p"))
    assert asked(library, "When is the picnic?").passages[0].lines[-1].text == talk[-1]
