from pathlib import Path

import pytest

from core.sources.gather import gather
from tests.support.media import write_silence

CUE = "WEBVTT\n\n00:00.000 --> {end}.000\n<v Ana>Hello there.\n"


def names(paths):
    return [(Path(s.path).name, s.transcript and Path(s.transcript).name) for s in gather(paths)]


@pytest.mark.parametrize(
    ("recording", "transcript"),
    [("a.flac", "a.vtt"), ("a.flac", "a.en.VTT"), ("Rec_1920x1080.mka", "Rec.transcript.vtt")],
)
def test_a_transcript_of_the_same_name_is_used_once(recording, transcript, tmp_path):
    write_silence(tmp_path / recording, 2)
    (tmp_path / transcript).write_text(CUE.format(end="00:02"))
    assert names([tmp_path / recording]) == names([tmp_path]) == [(recording, transcript)]


@pytest.mark.parametrize(
    ("end", "expected"),
    [("00:02", [("a.flac", "b.vtt")]), ("40:00", [("b.vtt", None), ("a.flac", None)])],
)
def test_two_files_dropped_together_pair_only_if_their_lengths_agree(end, expected, tmp_path):
    (tmp_path / "b.vtt").write_text(CUE.format(end=end))
    assert names([tmp_path / "b.vtt", write_silence(tmp_path / "a.flac", 2)]) == expected


def test_an_agenda_of_the_same_name_is_not_the_transcript(tmp_path):
    (tmp_path / "a.txt").write_text("Budget\nHiring\n")
    assert names([write_silence(tmp_path / "a.flac", 2)]) == [("a.flac", None)]


def test_a_folder_gives_its_meetings_but_not_our_packets(tmp_path):
    for name in ("week/a.vtt", ".hidden.vtt", "photo.png", "transcript-a/canonical/index.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert names([tmp_path]) == [("a.vtt", None)]


@pytest.mark.parametrize(
    ("own", "other"), [("a.vtt", "a.de.vtt"), ("a.transcript.vtt", "a.cc.vtt")]
)
def test_the_transcript_beats_captions_unless_those_were_chosen(own, other, tmp_path):
    recording = write_silence(tmp_path / "a.flac", 2)
    for name in (own, other):
        (tmp_path / name).write_text(CUE.format(end="00:02"))
    assert names([recording]) == [("a.flac", own)]
    assert names([recording, tmp_path / other]) == [("a.flac", other)]
