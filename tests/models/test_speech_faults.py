"""Whisper's faults cannot be called up at will, so a scripted one commits them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.speech.phrases import phrases, text_of
from models.speech.languages import Habit
from models.speech.machine import share_cores
from models.speech.pipeline import Pipeline
from models.speech.recogniser import Recogniser
from models.speech.sound import FRAME_MS
from models.speech.squeeze import telling_frames
from models.speech.timing import place_words
from models.speech.whisper import STATE_MS, Draft, Encoding, Fit, Timed
from models.speech.windows import WINDOW, Window, pack
from tests.support.speech import said, sound_of

SENTENCE = "We will ship the new page on Monday."  # lasts 2560 ms


class ScriptedWhisper:
    multilingual, hurried = True, False

    def __init__(self, *answers):
        self._answers = list(answers)
        self.fits = []

    def encode(self, samples, fit):
        self.fits.append(fit := fit if self.hurried else Fit.PADDED)
        states = samples[:: STATE_MS * 16, None]
        return Encoding(fit, states, np.arange(len(states)) * STATE_MS, np.arange(len(states)))

    def decode(self, states, languages, prompt):
        return [self._answers.pop(0) for _ in states]

    def decode_with_care(self, states, language, prompt):
        return self._answers.pop(0)

    def align(self, states, language, tokens):
        return [Timed(w.text, w.start_ms, w.end_ms, w.probability) for w in tokens]


class HurriedWhisper(ScriptedWhisper):
    hurried = True


def draft(words, log_probability=-0.2, no_speech=0.0):
    return Draft(list(words), text_of(words), log_probability, no_speech)


def heard(sound, *answers, prompt=None):
    recogniser = Recogniser(ScriptedWhisper(*answers), "en", prompt)
    (passage,) = Pipeline(recogniser, lambda *_: (), 2).run([Window(sound, sound.end_ms)])
    return text_of(passage.words), [(n.code, n.start_ms // 1000) for n in passage.notices]


def test_a_loop_is_decoded_again():
    loop = draft(said("We will " * 12))
    assert heard(sound_of((2560, 1)), loop, draft(said(SENTENCE), -0.4)) == (SENTENCE, [])


def test_a_loop_that_stays_is_cut_and_the_speech_under_it_heard_alone():
    loop = draft(said("Fine. " + "Go on. " * 8))
    text, notices = heard(sound_of((3520, 1)), loop, loop, draft(said(SENTENCE)))
    assert (text, notices) == (f"Fine. Go on. {SENTENCE}", [("speech_loop", 0)])


def test_people_may_repeat_themselves():
    assert heard(sound_of((1600, 1)), draft(said("No, no, no, no, no."))) == (
        "No, no, no, no, no.",
        [],
    )


@pytest.mark.parametrize(
    "extra", ["Thanks for watching!", "Subtitles by Amara.org", "Zephyr, Oslo."]
)
@pytest.mark.parametrize("spoken", [True, False])
def test_stock_phrases_and_the_prompt_stay_only_over_speech(extra, spoken):
    sound = sound_of((2560, 1), (1280, 0.9 if spoken else 0.25))
    found = heard(sound, draft(said(f"{SENTENCE} {extra}")), prompt="Ada, Zephyr, Oslo")
    assert found == ((f"{SENTENCE} {extra}", []) if spoken else (SENTENCE, [("invented_text", 2)]))


def test_skipped_speech_is_put_in_its_place_without_repeating_its_edges():
    skipping = draft(said("First this.") + said("Last that.", 3840))
    again = draft(said(f"this. {SENTENCE}"))
    assert heard(sound_of((4480, 1)), skipping, again) == (f"First this. {SENTENCE} Last that.", [])


def test_speech_that_stays_unclear_is_listed_and_not_guessed():
    found = heard(sound_of((6000, 1)), draft(said(SENTENCE)), draft(said("Maybe so."), -1.4))
    assert found == (SENTENCE, [("transcription_gap", 2)])


@pytest.mark.parametrize(
    ("failures", "fits"),
    [
        ([draft(said(SENTENCE), -0.9)], [Fit.TRIMMED]),
        ([draft(())], [Fit.TRIMMED]),
        ([draft(()), draft(said("Maybe."), -0.9)], [Fit.TRIMMED, Fit.TRIMMED]),
    ],
)
def test_what_is_unsure_or_skipped_is_heard_again_unsqueezed(failures, fits):
    whisper = HurriedWhisper(*failures, draft(said(SENTENCE)))
    pipeline = Pipeline(Recogniser(whisper, "en", None), lambda *_: (), 1)
    (passage,) = pipeline.run([Window(sound_of((2560, 1)), 2560)])
    assert (text_of(passage.words), whisper.fits) == (SENTENCE, [Fit.SQUEEZED, *fits])


def test_indistinct_speech_is_not_squeezed():
    whisper = HurriedWhisper()
    Recogniser(whisper, "en", None).encode(sound_of((9000, 0.7)))
    assert whisper.fits == [Fit.PADDED]


@pytest.mark.parametrize(
    ("probability", "found"),
    [(0.8, (SENTENCE, [("unclear_speech", 0)])), (0.5, ("", [("invented_text", 0)]))],
)
def test_faint_speech_is_kept_only_where_whisper_is_sure(probability, found):
    assert heard(sound_of((800, 0.6), (1760, 0.3)), draft(said(SENTENCE, 0, probability))) == found


@pytest.mark.parametrize(("held", "least", "most"), [(1, 0.95, 1), (20, 0.35, 0.6)])
def test_only_sound_that_stands_still_is_squeezed(held, least, most):
    sounds = np.random.default_rng(0).random((80, 1000 // held), np.float32)
    kept = telling_frames(sounds.repeat(held, axis=1))
    assert least <= len(kept) / 1000 <= most
    assert set(np.diff(kept)) <= {1, 2, 3}


def test_each_language_in_a_window_is_decoded_as_itself():
    class Bilingual(ScriptedWhisper):
        def languages(self, stretches):
            shares = [np.mean(states[states != 0] > 0) for states in stretches]
            return [{"de": share, "en": 1 - share} for share in shares]

    sound = sound_of((9600, 0.4), (320, 0), (16_000, 0.4))
    sound.frames[:] = np.abs(sound.frames) * np.where(sound.starts_ms < 9600, -1, 1)[:, None]
    recogniser = Recogniser(Bilingual(draft(()), draft(())), None, None)
    first, second = Pipeline(recogniser, lambda *_: (), 2).run([Window(sound, 26_000)])
    assert (first.language, second.language) == ("en", "de")
    assert 9600 <= first.until_ms <= 9920


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(32, 70_000), st.sampled_from([0, 1])), min_size=1, max_size=6)
)
def test_all_speech_lands_in_exactly_one_window(stretches):
    sound = sound_of(*stretches)
    windows = list(pack(sound[at : at + 32] for at in range(0, len(sound), 32)))
    packed = np.concatenate([window.sound.starts_ms for window in windows])
    assert np.all(np.diff(packed) > 0)
    assert set(sound.starts_ms[sound.voiced]) <= set(packed)
    assert max(len(window.sound) for window in windows) <= WINDOW
    assert windows[-1].until_ms == sound.end_ms
    for at, window in enumerate(windows):
        assert (packed < window.until_ms).sum() == sum(len(w.sound) for w in windows[: at + 1])


def test_windows_are_full_and_end_in_pauses():
    windows = list(pack([sound_of(*[(2400, 1), (3200, 0)] * 40)]))
    assert all(len(window.sound) * FRAME_MS > 26_000 for window in windows[:-1])
    assert not any(window.sound.voiced[-1] for window in windows)


@pytest.mark.parametrize(
    ("cores", "free_mb", "shared"),
    [(1, 8000, (1, 1)), (2, 8000, (2, 1)), (6, 8000, (3, 2)), (16, 8000, (4, 4)), (4, 100, (1, 4))],
)
def test_workers_follow_cores_and_memory(cores, free_mb, shared):
    assert share_cores(cores, free_mb << 20) == shared


@pytest.mark.parametrize(
    ("expected", "chances", "language"),
    [
        ("en", {"de": 0.55, "en": 0.06}, "de"),
        ("en", {"cy": 0.4, "en": 0.2}, "en"),
        ("de", {"nl": 0.4, "de": 0.2, "en": 0.2}, "de"),
    ],
)
def test_an_unsure_opening_leans_only_a_little_to_the_expected_language(
    expected, chances, language
):
    assert Habit(expected).settle([(chances, 30_000)]) == [language]


def test_a_stop_within_a_word_ends_neither_word_nor_sentence():
    pieces = [" Send", " 3", ".5", " tons", " by", " 3", " p", ".m.", " on", " Friday", "."]
    timed = [Timed(text, 300 * at, 300 * at + 300, 0.9) for at, text in enumerate(pieces)]
    (sentence,) = phrases(place_words(timed, sound_of((3300, 0.9))), 2000)
    assert [word.text.strip() for word in sentence] == [
        "Send",
        "3.5",
        "tons",
        "by",
        "3",
        "p.m.",
        "on",
        "Friday.",
    ]


@pytest.mark.parametrize(
    ("speech", "fits"), [(0.95, [Fit.SQUEEZED, Fit.SQUEEZED]), (0.6, [Fit.PADDED])]
)
def test_a_full_window_is_halved_at_its_pause_only_if_distinct(speech, fits):
    sound = sound_of((12_800, speech), (320, 0.0), (16_000, speech))
    pieces = Recogniser(HurriedWhisper(), "en", None).encode(sound)
    assert [piece.encoding.fit for piece in pieces] == fits
    assert sum(len(piece.sound) for piece in pieces) == len(sound)
    assert all(piece.sound.speech[0] == 0 for piece in pieces[1:])
