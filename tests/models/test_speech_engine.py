"""The real engine, with whisper-tiny."""

import threading
from contextlib import closing

import numpy as np
import pytest

from core.control import Control
from core.errors import DependencyError, UsageError
from core.media.audio import RATE, read_samples
from core.speech.listener import Hearing
from core.speech.phrases import plain_words, text_of
from models.host import EngineHost
from models.speech.engine import hear
from models.speech.listener import HostedListener
from models.speech.whisper import Fit, Whisper
from tests.support.cli import EXAMPLES

RECORDING = EXAMPLES / "stand-up.ogg"


@pytest.fixture
def tiny(small_models):
    return Hearing(small_models / "tiny")


def opening(seconds):
    return np.concatenate(list(read_samples(RECORDING, 0, seconds * 1000, print)))


def words_of(passages):
    return [word for passage in passages for word in passage.words]


def time_of(text, words):
    return next(word.start_ms for word in words if plain_words(word.text) == [text])


def test_a_part_has_the_times_of_the_whole(tiny):
    with closing(EngineHost()) as host:
        listener = HostedListener(host)
        whole = list(listener.listen(RECORDING, 0, None, tiny, Control()))
        part = words_of(listener.listen(RECORDING, 4000, 14_000, tiny, Control()))
    words = words_of(whole)
    assert "fix the payment page by thursday" in " ".join(plain_words(text_of(words)))
    assert "check the budget tomorrow" in text_of(words)
    assert {passage.language for passage in whole} == {"en"}
    assert 4000 <= part[0].start_ms < part[-1].end_ms <= 14_032
    assert time_of("payment", part) == pytest.approx(time_of("payment", words), abs=200)


def test_quiet_speech_after_a_long_silence_keeps_its_words_and_times(tiny):
    loud = words_of(hear([opening(12)], 0, tiny))
    quiet = words_of(hear([np.zeros(40 * RATE, np.float32), opening(12) / 200], 0, tiny))
    assert time_of("payment", quiet) == pytest.approx(40_000 + time_of("payment", loud), abs=200)


def test_squeezed_and_padded_windows_give_the_same_words_and_times(tiny, monkeypatch):
    monkeypatch.setattr("models.speech.whisper.HURRIED_WIDTH", 0)
    whisper = Whisper(tiny.speech_model)
    windows = [whisper.encode(opening(12), fit) for fit in Fit]
    assert len(windows[0].states) < len(windows[1].states) < len(windows[2].states)
    starts = []
    for window, draft in zip(windows, whisper.decode(windows, ["en"] * 3, None), strict=True):
        starts.append(time_of("payment", whisper.align(window, "en", draft.tokens)))
    assert max(starts) - min(starts) <= 200


def test_speech_under_loud_rumble_is_heard(tiny):
    speech = opening(12) / 30
    rumble = 0.2 * np.sin(2 * np.pi * 90 * np.arange(len(speech)) / RATE)
    assert "payment page" in text_of(words_of(hear([speech + rumble], 0, tiny)))


def test_silence_noise_and_music_give_no_words(tiny):
    clock = np.arange(RATE // 2) / RATE
    notes = [
        sum(np.sin(2 * np.pi * hertz * n * clock) / n for n in (1, 2, 3, 4))
        * np.exp(-4 * clock)
        / 5
        for hertz in [262, 330, 392, 523, 440, 349, 294, 247] * 4
    ]
    noise = np.random.default_rng(0).normal(0, 0.02, 10 * RATE)
    passages = list(hear([np.zeros(10 * RATE), noise, *notes], 0, tiny))
    assert (words_of(passages), passages[-1].until_ms) == ([], 36_000)


def test_live_sound_is_heard_before_it_ends(tiny):
    ended = threading.Event()

    def live():
        yield np.concatenate([opening(12), np.zeros(4 * RATE, np.float32)])
        ended.wait()

    with closing(hear(live(), 0, tiny, patience_ms=8000)) as passages:
        assert "website" in text_of(next(passages).words)
    ended.set()


def test_an_unknown_language_is_named(tiny):
    with pytest.raises(UsageError, match="'translate'"):
        hear([], 0, Hearing(tiny.speech_model, language="translate"))


def test_damaged_models_are_named(tiny, tmp_path):
    (tmp_path / "model.bin").write_bytes(b"")
    with pytest.raises(DependencyError, match="speaker model"):
        hear([], 0, Hearing(tiny.speech_model, tmp_path / "model.bin"))
    with pytest.raises(DependencyError, match="speech model"):
        hear([], 0, Hearing(tmp_path))
