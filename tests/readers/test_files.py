"""Archives, folders, videos, encodings and limits."""

import json
import zipfile

import av
import docx
import pytest

from core.errors import InputError
from core.readers import read_text, read_transcript
from core.readers.limits import MAX_BYTES, MAX_SEGMENT_CHARACTERS

CHAT = "[14/03/26, 18:05:09] Ana: We ship on Friday.\n"
SLACK = {
    "users.json": [{"id": "U1", "profile": {"real_name": "Ana Ruiz"}}, {"id": "U2", "name": "bo"}],
    "shop/2026-03-10.json": [{"type": "message", "user": "U2", "ts": "20.1", "text": "Yes <@U1>"}],
    "shop/2026-03-09.json": [{"type": "message", "user": "U1", "ts": "10.1", "text": "Ready?"}],
}


def said(path):
    return [(s.speaker, s.text) for s in read_transcript(path).segments]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_zipped_whatsapp_chat_among_its_attachments(tmp_path):
    files = {"_chat.txt": CHAT, "photo.jpg": b"\xff\xd8", "list.txt": "eggs"}
    transcript = read_transcript(zipped(tmp_path / "WhatsApp Chat - Shop.zip", files))
    assert (transcript.title, transcript.segments[0].text) == ("Shop", "We ship on Friday.")


def test_slack_export_as_a_zip_a_folder_a_channel_and_a_day(tmp_path):
    path = zipped(tmp_path / "slack.zip", {name: json.dumps(v) for name, v in SLACK.items()})
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "export")
    both = [("Ana Ruiz", "Ready?"), ("bo", "Yes @Ana Ruiz")]
    assert said(path) == said(tmp_path / "export") == said(tmp_path / "export" / "shop") == both
    assert said(tmp_path / "export" / "shop" / "2026-03-10.json") == both[1:]


def test_word_notes_keep_their_tables(tmp_path):
    document = docx.Document()
    document.add_paragraph("We met in the hall.")
    document.add_table(1, 1).cell(0, 0).text = "Ana books the van."
    document.save(tmp_path / "notes.docx")
    assert said(tmp_path / "notes.docx") == [
        (None, "We met in the hall."),
        (None, "Ana books the van."),
    ]


@pytest.mark.parametrize(
    ("name", "subtitles"),
    [
        ("a.srt", "1\n00:00:01,500 --> 00:00:03,000\nAna: We ship, <i>today</i>,\nat noon.\n"),
        ("a.vtt", "WEBVTT\n\n00:01.500 --> 00:03.000\n<v Ana>We ship, today,\nat noon.\n"),
    ],
)
def test_subtitles_inside_a_video(tmp_path, name, subtitles):
    (tmp_path / name).write_text(subtitles, encoding="utf-8")
    with av.open(tmp_path / name) as source, av.open(tmp_path / "talk.mkv", "w") as video:
        track = video.add_stream_from_template(source.streams[0])
        for packet in source.demux():
            if packet.size:
                packet.stream = track
                video.mux(packet)
    [s] = read_transcript(tmp_path / "talk.mkv").segments
    assert (s.speaker, s.text) == ("Ana", "We ship, today, at noon.")
    assert (s.start_ms, s.end_ms) == (1500, 3000)


def test_a_code_page_that_cannot_be_told_is_refused_not_garbled(tmp_path):
    (tmp_path / "a.txt").write_bytes("Иван: Привет всем, начинаем встречу.".encode("cp1251"))
    with pytest.raises(InputError, match="save it again as UTF-8"):
        read_transcript(tmp_path / "a.txt")


def test_limits_refuse_before_reading(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="the limit is 200 MB"):
        read_transcript(tmp_path / "huge.txt")
    with pytest.raises(InputError, match="nested too deeply"):
        read_text('{"a":' * 100_000, "deep.json")
    monkeypatch.setattr("core.readers.limits.MAX_BYTES", 10_000)
    with pytest.raises(InputError, match="the limit is"):
        read_transcript(zipped(tmp_path / "bomb.zip", {"_chat.txt": CHAT * 1000}))


def test_one_enormous_line_is_cut_and_loses_nothing():
    words = [f"word{n}" for n in range(30_000)]
    segments = read_text("Ana: " + " ".join(words), "t").segments
    assert " ".join(s.text for s in segments).split() == words
    assert max(len(s.text) for s in segments) <= MAX_SEGMENT_CHARACTERS
    assert {s.speaker for s in segments} == {"Ana"}
