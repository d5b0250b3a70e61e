"""Timed cues: WebVTT, SubRip, SubViewer, and the text files that borrow their arrow.

webvtt-py and srt drop a damaged cue, or the words after a stray blank line, without a sign. So
the file is cut at its timing lines here, and the libraries read each cue's times.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from webvtt.errors import MalformedCaptionError
from webvtt.models import Timestamp

from core.readers.captions import Cue, add_cues
from core.readers.draft import SENTENCE_ENDS, Draft
from core.readers.titles import find_date

_STAMP = r"-?\w{1,10}:[\w:.,]{1,20}"
_TIMING = re.compile(
    rf"\s*\[?(?:(?P<start>{_STAMP}|\S{{0,20}}(?= --> \d+:\d))[ \t]*(?:[-–—] ?-? ?>|→)[ \t]*"
    rf"(?P<end>{_STAMP}|\S{{0,20}}$)\]?"
    r"|(?P<sbv>\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+)\s*$)"
)
_SETTINGS = re.compile(r"(?:\s*(?:align|position|line|size|vertical|region|[XY][12]):\S*)*", re.I)
_IDENTIFIER = re.compile(r'\d+(?: ".*)?|[\da-f-]{36}(?:/[\d-]+)?', re.IGNORECASE)
_NOT_A_CUE = re.compile(r"(?:NOTE|WEBVTT)(?:\s|$)|(?:STYLE|REGION)\s*$")
_HEADER_WITHIN = 12  # lines


def read_cues(lines: list[str], *, forced: bool) -> Draft | None:
    timings = {
        place: found
        for place, line in enumerate(lines)
        if (">" in line or "→" in line or line[:1].isdecimal()) and (found := _TIMING.match(line))
    }
    front = lines[: next(iter(timings), len(lines))]
    filled = [line.strip() for line in front if line.strip()]
    has_header = any(line[:6].upper() == "WEBVTT" for line in filled[:_HEADER_WITHIN])
    # Notes may hold a line such as "10:00 -> 10:30"; subtitles are made of them.
    exact = sum(
        bool(found["sbv"] or "-->" in found[0] or found[0].count(":") > 2)
        for found in timings.values()
    )
    is_common = exact * 25 > sum(map(bool, lines)) and len(filled) < max(exact, _HEADER_WITHIN)
    if not (has_header or is_common or (forced and timings)):
        return None
    is_sbv = any(found["sbv"] for found in timings.values())
    draft = Draft("vtt" if has_header else "sbv" if is_sbv else "srt")
    edges = [-1, *timings, len(lines)]
    blocks = [lines[above + 1 : below] for above, below in pairwise(edges)]
    identifiers = _take_identifiers(blocks)
    _read_header(draft, blocks[0])
    cues = [
        _cue(timing, identifier, block, is_vtt=has_header)
        for timing, identifier, block in zip(
            timings.values(), identifiers, blocks[1:], strict=False
        )
    ]
    add_cues(draft, cues)
    return draft


def _take_identifiers(blocks: list[list[str]]) -> list[str]:
    """Removes from the end of each block the line that names the next cue."""
    places = [
        next((place for place in reversed(range(len(block))) if block[place].strip()), -1)
        for block in blocks
    ]
    usual = [
        place >= 0 and _IDENTIFIER.fullmatch(block[place].strip()) is not None
        for block, place in zip(blocks, places, strict=True)
    ]
    is_numbered = sum(usual) * 2 >= len(blocks)
    identifiers = []
    for block, place, is_usual in zip(blocks, places, usual, strict=True):
        touches = 0 <= place == len(block) - 1 and block is not blocks[-1]
        set_off = not block[place - 1].strip() if place > 0 else block is blocks[0]
        # YouTube opens a cue with a line of one space, and the words follow it.
        is_apart = set_off and (is_usual or place > 1 or (place == 1 and not block[0]))
        is_named = touches and is_apart and not block[place].endswith(SENTENCE_ENDS)
        is_number = is_usual and is_numbered and (touches or set_off)
        identifiers.append(block.pop(place).strip() if is_named or is_number else "")
    return identifiers


def _read_header(draft: Draft, lines: Sequence[str]) -> None:
    front = []
    for line in (line.strip() for line in lines):
        if line[:6].upper() == "WEBVTT":
            front.append(line[6:].strip(" \t-–") if line[6:].lower() != " file" else "")
        elif language := re.fullmatch(r"language: ?([a-z]{2,3})\b.*", line, re.IGNORECASE):
            draft.language = language[1].lower()
        elif _NOT_A_CUE.match(line.upper()) and draft.format == "vtt":
            break
        elif not re.match(r"kind:|x-timestamp-map|region:|style:", line, re.IGNORECASE):
            front.append(line)
    draft.take_front([line for line in front if line])
    dated = (line for line in lines if re.match(r"(?:NOTE )?(?:meeting )?date\b", line, re.I))
    draft.date = draft.date or find_date(next(dated, "")[:200])


def _cue(timing: re.Match[str], identifier: str, block: list[str], *, is_vtt: bool) -> Cue:
    after = timing.string[timing.end() :]
    if after and (settings := _SETTINGS.match(after)):
        after = after[settings.end() :].strip()
    lines = [after] if after else []
    lines.extend(_without_comments(block) if is_vtt else filter(str.strip, block))
    start, end = timing["sbv"].split(",") if timing["sbv"] else (timing["start"], timing["end"])
    return Cue(_times(start, end), lines, identifier, timing[0])


def _without_comments(block: list[str]) -> Iterator[str]:
    after_blank = in_comment = False
    for line in block:
        if not line.strip():
            after_blank, in_comment = True, False
            continue
        in_comment = in_comment or (after_blank and _NOT_A_CUE.match(line) is not None)
        after_blank = False
        if not in_comment:
            yield line


def _times(start: str, end: str) -> tuple[int, int] | None:
    is_subrip = "." not in start + end and min(start.count(":"), end.count(":")) >= 2
    return (_subrip_times if is_subrip else _webvtt_times)(start, end)


def _webvtt_times(start: str, end: str) -> tuple[int, int] | None:
    try:
        return _webvtt_ms(start), _webvtt_ms(end)
    except MalformedCaptionError:
        return None


def _webvtt_ms(stamp: str) -> int:
    whole, _, fraction = stamp.replace(",", ".").partition(".")
    time = Timestamp.from_string(f"{whole}.{fraction[:3] or 0}")
    return int(((time.hours * 60 + time.minutes) * 60 + time.seconds) * 1000 + time.milliseconds)


def _subrip_times(start: str, end: str) -> tuple[int, int] | None:
    import srt

    try:
        [cue] = srt.parse(f"{start} --> {end}\n\n")
    except (srt.SRTParseError, ValueError, OverflowError):
        return None
    millisecond = dt.timedelta(milliseconds=1)
    return cue.start // millisecond, cue.end // millisecond
