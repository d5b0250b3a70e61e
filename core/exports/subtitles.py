"""The transcript as plain text, SRT and WebVTT."""

import html
import re
from collections.abc import Iterator

from core.errors import InputError
from core.exports.document import plain
from core.transcript import Segment, Transcript, clock

CHARACTER_MS, SHORTEST_MS = 60, 1_000  # for a line whose end is not known
# SRT has no escapes. An invisible word joiner stops a player from obeying its few tags.
_SRT_MARKUP = re.compile(r"<(?=/?(?:[bisu]|br|font)\b)|\{(?=\\)|\\(?=[Nnh])", re.IGNORECASE)


def to_txt(transcript: Transcript) -> str:
    return "".join(
        f"{'' if line.start_ms is None else f'[{clock(line.start_ms)}] '}{_labelled(line)}\n"
        for line in transcript.segments
    )


def to_srt(transcript: Transcript) -> str:
    cues = []
    for number, (times, line) in enumerate(_cues(transcript, ","), 1):
        text = _SRT_MARKUP.sub("\\g<0>\u2060", _labelled(line))
        cues.append(f"{number}\n{times}\n{text}\n\n")
    return "".join(cues)


def to_vtt(transcript: Transcript) -> str:
    def safe(text: str) -> str:
        return html.escape(plain(text), quote=False)

    return "WEBVTT\n\n" + "".join(
        f"{times}\n{f'<v {safe(line.speaker)}>' if line.speaker else ''}{safe(line.text)}\n\n"
        for times, line in _cues(transcript, ".")
    )


def _labelled(line: Segment) -> str:
    return plain(f"{line.speaker}: {line.text}" if line.speaker else line.text)


def _cues(transcript: Transcript, point: str) -> Iterator[tuple[str, Segment]]:
    if not transcript.is_timed:
        raise InputError("This transcript has no times, which subtitles need. Export it as txt.")
    lines, start = transcript.segments, 0
    for line, following in zip(lines, [*(line.start_ms for line in lines[1:]), None], strict=True):
        start = start if line.start_ms is None else line.start_ms
        end = line.end_ms
        if end is None or end <= start:
            end = start + max(SHORTEST_MS, CHARACTER_MS * len(line.text))
            end = min(end, following) if following and following > start else end
        yield f"{_stamp(start, point)} --> {_stamp(end, point)}", line


def _stamp(ms: int, point: str) -> str:
    return f"{ms // 3_600_000:02d}:{clock(ms % 3_600_000)}{point}{ms % 1000:03d}"
