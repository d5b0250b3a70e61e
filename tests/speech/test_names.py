import pytest

from core.speech.names import suggest_names
from core.transcript import Segment


def suggested(*lines):
    segments = [
        Segment(f"seg-{at}", line[3:], at * 3000, at * 3000 + 2500, line[0])
        for at, line in enumerate(lines)
    ]
    return {suggestion.speaker: suggestion.name for suggestion in suggest_names(segments)}


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["A: Hi, I'm Priya from finance."], {"A": "Priya"}),
        (["A: Hello everyone, this is Jean-Luc."], {"A": "Jean-Luc"}),
        (["A: Guten Tag, ich heiße Jürgen Maier."], {"A": "Jürgen Maier"}),
        (["A: Okay, Tom, can you start?", "B: Sure."], {"B": "Tom"}),
        (["A: What do you think, Mei?", "B: I like it."], {"B": "Mei"}),
        (["A: Morning, all.", "B: Good morning, Anna."], {"A": "Anna"}),
        (["A: It is done.", "B: Thanks, Olu."], {"A": "Olu"}),
        (["A: I'm Sam.", "B: Sam, are you there?", "C: He left."], {"A": "Sam"}),
    ],
)
def test_introductions_and_plain_address_give_names(lines, names):
    assert suggested(*lines) == names


@pytest.mark.parametrize(
    "lines",
    [
        ["A: I'm Sorry.", "B: I'm German, so no."],
        ["A: I'm Anna's manager."],
        ["A: This is Kubernetes.", "B: Right."],
        ["A: Actually, can you start?", "B: Sure."],
        ["A: Tom, can you start?", "A: He is not here."],
        ["A: I asked Tom about it.", "B: Good."],
        ["A: Done.", "B: Thanks, Everyone."],
    ],
)
def test_a_mention_is_not_a_name(lines):
    assert suggested(*lines) == {}
