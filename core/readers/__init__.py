"""Reads a transcript or a chat, whichever product saved it."""

import re
from pathlib import Path

from core.errors import InputError, reading
from core.readers.text import decode
from core.transcript import Segment, Transcript, numbered


def read_transcript(path: Path, format: str | None = None) -> Transcript:
    with reading(path):
        data = path.read_bytes()
    return read_text(decode(data, path.name).text, path.name, format)


def read_text(text: str, name: str, format: str | None = None) -> Transcript:
    import srt
    import webvtt

    rows: list[tuple[int | None, int | None, str | None, str]]
    if text.startswith("WEBVTT"):
        format = "vtt"
        rows = [
            (c.start_in_seconds * 1000 + c.start_time.milliseconds,
             c.end_in_seconds * 1000 + c.end_time.milliseconds, c.voice, c.text)
            for c in webvtt.from_string(text)
        ]  # fmt: skip
    elif "-->" in text:
        format = "srt"
        rows = [
            (int(c.start.total_seconds() * 1000), int(c.end.total_seconds() * 1000), None, c.content)
            for c in srt.parse(text, ignore_errors=True)
        ]
    else:
        format = "plain"
        rows = [(None, None, None, line) for line in text.splitlines()]
    segments: list[Segment] = []
    speaker = None
    for start, end, voice, words in rows:
        if not voice and (label := re.match(r"([^:\n]{1,40}): ", words)):
            voice, words = label[1], words[label.end() :]
        speaker = voice or speaker
        if words := " ".join(words.split()):
            id = numbered("seg", len(segments) + 1)
            segments.append(Segment(id, words, start, end, speaker, "prefix_pattern"))
    if not segments:
        raise InputError(f"{name} is empty. Choose another file.")
    return Transcript(tuple(segments), format, name, duration_ms=segments[-1].end_ms)
