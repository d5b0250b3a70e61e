"""Each product's export, as it was saved and as people save it again."""

import json
import random
from pathlib import Path

import pytest

from core.canonical import render_canonical
from core.errors import InputError
from core.readers import read_text, read_transcript
from core.readers.text import decode

FOLDER = Path(__file__).with_name("cases")
EXPECTED = {
    Path(str(path).removesuffix(".expected.json")): json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(FOLDER.rglob("*.expected.json"))
}
GOOD = [path for path, expected in EXPECTED.items() if "error" not in expected]
TEXTS = [path for path in GOOD if path.suffix != ".docx"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def text_of(path):
    return decode(path.read_bytes(), path.name).text.replace("\r\n", "\n").replace("\r", "\n")


def said(transcript):
    return [(s.speaker, s.start_ms, s.text) for s in transcript.segments]


@each(GOOD)
def test_export_is_read(path):
    expected, transcript = EXPECTED[path], read_transcript(path)
    assert set(transcript.speakers) == set(expected["speakers"])
    assert sum(len(s.text.split()) for s in transcript.segments) == expected["words"]
    for wanted in expected["contains"]:
        assert any(
            wanted["text"] in text
            and speaker == wanted["speaker"]
            and wanted["start_ms"] in (None, start)
            for speaker, start, text in said(transcript)
        ), wanted
    assert [w for w in expected["absent"] if any(w in s.text for s in transcript.segments)] == []


@each([path for path in EXPECTED if path not in GOOD])
def test_bad_file_is_refused_with_its_cause(path):
    with pytest.raises(InputError, match=EXPECTED[path]["error"]):
        read_transcript(path)


SAVINGS = {
    "utf-16": lambda text: text.encode("utf-16"),
    "mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "double-spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "single-spaced": lambda text: text.replace("\n\n", "\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
    "title": lambda text: f"Weekly planning\n\n{text}".encode(),
    "fenced": lambda text: f"```\n{text}\n```\n".encode(),
}


@each(TEXTS)
def test_saving_again_changes_nothing(path, tmp_path):
    clean, copy = said(read_transcript(path)), tmp_path / "copy.TXT"
    for name, save in SAVINGS.items():
        if "spaced" in name and "note-style" in path.name:
            continue  # there, blank lines are all that tells a comment from speech
        copy.write_bytes(save(text_of(path)))
        assert said(read_transcript(copy)) == clean, name


@each([path for path in TEXTS if "json" not in path.suffix and "note-style" not in path.name])
@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_letter_case_changes_only_the_letters(path, recase):
    def folded(transcript):
        return [((who or "").casefold(), at, text.casefold()) for who, at, text in said(transcript)]

    assert folded(read_text(recase(text_of(path)), "copy")) == folded(read_transcript(path))


@each(GOOD)
def test_damage_gives_a_transcript_or_a_message(path, tmp_path):
    chance, original, copy = random.Random(path.name), path.read_bytes(), tmp_path / path.name
    pieces = [b"", b"\n", b":", b"-->", b"<", b'"', b"[", b"9" * 30, b"null", b"\\ud800", b"\xff"]
    for _ in range(25):
        data = bytearray(original)
        for _ in range(chance.randint(1, 6)):
            place = chance.randrange(len(data) + 1)
            data[place : place + chance.choice([0, 1, 3, 40])] = chance.choice(pieces)
        copy.write_bytes(data)
        try:
            transcript = read_transcript(copy)
        except InputError as error:
            assert path.name in str(error)
            continue
        assert all(segment.text for segment in transcript.segments)
        assert all(map(json.loads, render_canonical(transcript, 500, "").files.values()))
