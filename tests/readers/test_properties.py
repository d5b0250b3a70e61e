import html
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.readers import read_text
from core.readers.text import decode

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
WORDS = [
    "we",
    "Ship",
    "Note:",
    "10:30",
    "https://a.example/b",
    "R&D",
    "<",
    "42",
    "naïve",
    "来週",
    "👍",
]
TURNS = st.lists(
    st.tuples(
        st.sampled_from(["Ana Ruiz", "Felix (Geth)", "森川 さくら", "O'Dwyer, Siobhán"]),
        st.integers(0, 30 * 3600),
        st.lists(st.sampled_from(WORDS), max_size=8).map(lambda words: " ".join([*words, "now."])),
    ),
    min_size=1,
    max_size=8,
).map(lambda turns: sorted(turns, key=lambda turn: turn[1]))


def stamp(seconds):
    return f"{seconds // 3600:02d}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"


WRITERS = (
    lambda who, s, text: f"{stamp(s)}.000 --> {stamp(s + 2)}.000\n<v {who}>{html.escape(text)}\n",
    lambda who, s, text: f"7\n{stamp(s)},000 --> {stamp(s + 2)},000\n{who}: {text}\n",
    lambda who, s, text: f"{who}  {stamp(s)}\n{text}\n",
    lambda who, s, text: f"[{stamp(s)}] {who}: {text}",
    lambda who, s, text: json.dumps({"speaker": who, "start": s, "end": s + 2, "text": text}),
)


@QUICK
@given(TURNS)
def test_writing_and_reading_back_keeps_every_word_and_time(turns):
    for write in WRITERS:
        segments = read_text("\n".join(write(*turn) for turn in turns), "t").segments
        assert [(s.speaker, s.start_ms / 1000, s.text) for s in segments] == turns


@QUICK
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_a_transcript_or_a_message(data):
    try:
        transcript = read_text(decode(data, "t.txt").text, "t.txt")
    except InputError as error:
        assert str(error).startswith("t.txt")
    else:
        assert all(segment.text.strip() for segment in transcript.segments)
