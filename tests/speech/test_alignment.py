import hashlib

import pytest

from core.errors import InputError
from core.speech.alignment import align, read_reference
from core.speech.lines import cut_lines
from core.speech.phrases import text_of
from core.transcript import Transcript
from tests.support.speech import said


def aligned(path, script, *lines, threshold=0.8):
    path.write_text(script, "utf-8")
    words = [word for at, line in enumerate(lines) for word in said(line, at * 3_700_000)]
    return align(Transcript(cut_lines(words), "audio", "a.ogg"), read_reference(path), threshold)


def test_matching_lines_take_the_scripts_words_and_keep_their_times(tmp_path):
    script = "Skipped title\n\nWe meet Dr. Zephyr on\nFriday. Bring the plans! All of them."
    transcript, record = aligned(
        tmp_path / "s.txt",
        script,
        *("we meet dr zefir on friday.", "Something else.", "bring the plans all them."),
    )
    assert [(r.timestamp, r.text, r.source, r.reference_indices) for r in record.segments] == [
        ("[00:00]", "We meet Dr. Zephyr on Friday.", "aligned", (1,)),
        ("[61:40]", "Something else.", "faster-whisper", ()),
        ("[123:20]", "Bring the plans! All of them.", "aligned", (2, 3)),
    ]
    assert record.mismatch_count == 1
    assert record.reference_sha256 == hashlib.sha256((tmp_path / "s.txt").read_bytes()).hexdigest()
    first = transcript.segments[0]
    assert first.raw_text == "we meet dr zefir on friday."
    assert (first.words[3].text, first.words[3].start_ms) == (" Zephyr", 960)
    assert all(text_of(line.words) == line.text for line in transcript.segments)


def test_cues_are_units_and_the_threshold_decides(tmp_path):
    script = "1\n00:00:01,000 --> 00:00:02,000\nOne two three four\n"
    for threshold, mismatches in ((0.75, 0), (0.76, 1)):
        _, record = aligned(tmp_path / "s.srt", script, "one two three five", threshold=threshold)
        assert record.mismatch_count == mismatches


@pytest.mark.parametrize(("skipped", "mismatches"), [(7, 0), (8, 1)])
def test_it_looks_eight_units_ahead(tmp_path, skipped, mismatches):
    script = "Nothing like this at all. " * skipped + "Here it is."
    assert aligned(tmp_path / "s.txt", script, "here it is")[1].mismatch_count == mismatches


@pytest.mark.parametrize(
    ("name", "script"),
    [("s.pdf", "Hi."), ("s.txt", " ... "), ("s.txt", "a " * 2001), ("s.txt", "Hi. " * 10_001)],
    ids=["kind", "empty", "long sentence", "many sentences"],
)
def test_an_unusable_reference_is_refused(tmp_path, name, script):
    with pytest.raises(InputError, match=name):
        aligned(tmp_path / name, script, "hi")
