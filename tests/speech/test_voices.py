import numpy as np
import pytest

from core.speech.lines import cut_lines, voices_of
from core.speech.voices import group_voices
from tests.support.speech import said, voiceprint


def prints_of(people):
    return [voiceprint(person, at * 3000, at * 3000 + 2000) for at, person in enumerate(people)]


def in_order_of_appearance(people):
    numbers = {}
    return [numbers.setdefault(person, len(numbers) + 1) for person in people]


@pytest.mark.parametrize(("count", "turns"), [(1, 1), (1, 200), (2, 8), (5, 100), (12, 6000)])
def test_the_count_is_found_however_long_the_meeting(count, turns):
    shares = 1 / np.arange(1, count + 1)
    people = np.random.default_rng(1).choice(count, turns, p=shares / shares.sum()).tolist()
    assert group_voices(prints_of(people), None) == in_order_of_appearance(people)


@pytest.mark.parametrize("count", [None, 2])
def test_a_cough_is_not_a_person(count):
    people = [1] * 150 + [99] + [2] * 150
    found = group_voices(prints_of(people), count)
    assert (set(found[:150]), set(found[151:]), max(found)) == ({1}, {2}, 2)


def test_more_speakers_asked_for_than_were_heard():
    assert group_voices(prints_of([1, 2]), 5) == [1, 2]


def test_a_change_of_voice_cuts_a_sentence():
    words = said("so we could ship it no wait a moment")
    prints = [voiceprint(1, 0, 1600), voiceprint(2, 1920, 2880)]
    lines = cut_lines(words, voices_of(words, prints, [1, 2]))
    assert [line.speaker for line in lines] == ["Speaker 1", "Speaker 2"]
    assert " ".join(line.text for line in lines) == "so we could ship it no wait a moment"


def test_speech_without_full_stops_still_comes_in_short_lines():
    lines = cut_lines(said("and so on " * 300))
    assert max(line.end_ms - line.start_ms for line in lines) <= 20_000
    assert sum(len(line.words) for line in lines) == 900


def test_a_laugh_in_five_hours_is_not_a_person():
    people = [99] + [1, 1, 2] * 2200
    assert max(group_voices(prints_of(people), None)) == 2
