from fractions import Fraction

import av
import numpy as np
import pytest

from core.errors import InputError
from core.media.audio import RATE, read_samples
from tests.support.media import write_silent_film
from tests.support.tones import seconds_heard, write_tones


def read(path, start_ms=0, end_ms=None):
    notices = []
    return np.concatenate(list(read_samples(path, start_ms, end_ms, notices.append))), notices


def tone(hertz, seconds=2):
    return (8000 * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)).astype(np.int16)


def strength(samples, hertz):
    return np.abs(np.fft.rfft(samples[:RATE]))[hertz] / RATE


def write_tracks(path, *tracks):
    """A track is its language and its runs; a run is its first second and its channels."""
    with av.open(str(path), "w") as container:
        streams = []
        for language, runs in tracks:
            layout = "stereo" if len(runs[0][1]) == 2 else "mono"
            streams.append(container.add_stream("pcm_s16le", RATE, layout=layout))
            streams[-1].metadata["language"] = language
        for stream, (_, runs) in zip(streams, tracks, strict=True):
            for second, channels in runs:
                packed = np.stack(channels, axis=1).reshape(1, -1)
                frame = av.AudioFrame.from_ndarray(packed, layout=stream.layout.name)
                frame.sample_rate, frame.time_base = RATE, Fraction(1, RATE)
                frame.pts = second * RATE
                container.mux(stream.encode(frame))
    return path


@pytest.mark.parametrize("suffix", [".wav", ".flac", ".ogg", ".mp3", ".m4a"])
def test_a_part_is_cut_on_the_sources_clock(tmp_path, suffix):
    path = write_tones(tmp_path / f"talk{suffix}", 14)
    whole, notices = read(path)
    assert (seconds_heard(whole), notices) == (list(range(14)), [])
    part, notices = read(path, 3000, 12_000)
    assert (seconds_heard(part), len(part), notices) == (list(range(3, 12)), 9 * RATE, [])


def test_both_sides_of_a_stereo_call_are_heard(tmp_path):
    samples, _ = read(write_tracks(tmp_path / "a.mka", ("und", [(0, [tone(300), tone(700)])])))
    assert min(strength(samples, 300), strength(samples, 700)) > 0.05


def test_opposite_channels_do_not_cancel(tmp_path):
    samples, _ = read(write_tracks(tmp_path / "a.mka", ("und", [(0, [tone(300), -tone(300)])])))
    assert strength(samples, 300) > 0.1


def test_microphone_tracks_are_mixed_and_a_dub_is_named_as_left_out(tmp_path):
    tracks = [(code, [(0, [tone(hz)])]) for code, hz in [("eng", 300), ("und", 500), ("ger", 700)]]
    samples, notices = read(write_tracks(tmp_path / "a.mka", *tracks))
    assert [strength(samples, hertz) > 0.05 for hertz in (300, 500, 700)] == [True, True, False]
    assert [notice.code for notice in notices] == ["track_left_out"]


def test_a_dropout_keeps_later_sound_at_its_time(tmp_path):
    runs = [(0, [tone(300)]), (9, [tone(700)])]
    samples, _ = read(write_tracks(tmp_path / "a.mka", ("und", runs)))
    assert not samples[3 * RATE : 8 * RATE].any()
    assert strength(samples[9 * RATE :], 700) > 0.05


@pytest.mark.parametrize("suffix", [".flac", ".mp3", ".m4a"])
def test_a_file_cut_short_gives_what_it_has_and_says_so(tmp_path, suffix):
    options = {"movflags": "faststart"} if suffix == ".m4a" else {}
    path = write_tones(tmp_path / f"talk{suffix}", 20, **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    samples, notices = read(path)
    assert seconds_heard(samples)[:7] == list(range(7))
    assert notices[-1].code == "cut_short"
    assert 7000 < notices[-1].start_ms < 12_000 < 19_000 < notices[-1].end_ms


def test_a_film_without_sound_is_refused(tmp_path):
    with pytest.raises(InputError, match="no sound"):
        read(write_silent_film(tmp_path / "film.mp4"))
