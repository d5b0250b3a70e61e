"""What is inside cues: markup, voices, labels, and the repeats of rolling captions."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.readers.draft import SENTENCE_ENDS, Draft, Turn
from core.readers.speakers import Label, looks_like_name, people, split_label

_VOICE = re.compile(r"<v(\.[^\s<>]{0,200})?(?:\s([^<>]{0,200}))?>", re.IGNORECASE)
# Only the tags that subtitles have: in "a <b and c> d" or "<script>" the brackets were typed.
_MARKUP = re.compile(
    r"</?(?:[bius]|v|c|em|strong|ruby|rt|lang|font|span)(?:\.[^\s<>]{0,200})?>"
    r"|<(?:lang|font|span) [^<>]{0,200}>|<[\d:]{3,12}\.\d{1,3}>|\{\\[^{}]{1,100}\}|\{/?[biu]\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# Without its semicolon an entity is more likely part of an address: "?a=1&copy=2".
_ENTITY = re.compile(r"&#?\w{1,12};")
_NAME_IN_IDENTIFIER = re.compile(r'\d+ "(.*)"(?: \(\d+\))?')  # Webex


@dataclass(slots=True)
class Cue:
    times: tuple[int, int] | None
    lines: list[str]
    identifier: str = ""
    timing: str = ""  # as written
    speaker: str | None = None


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def add_cues(draft: Draft, cues: list[Cue]) -> None:
    cues = _unrolled(draft, cues)
    _take_names(cues)
    labels = [None if cue.speaker else _first_label(cue) for cue in cues]
    names = people(labels)
    for cue in cues:
        times = _checked_times(draft, cue)
        raw = "\n".join(cue.lines)
        turns = list(_voices(draft, raw) if _VOICE.search(raw) else _labelled(cue, raw, names))
        if not any(turn.text.strip() for turn in turns):
            draft.skip(raw or cue.timing, "Cue without words", "SKIP-003" if raw else "SKIP-001")
            continue
        for turn in turns:
            turn.start_ms, turn.end_ms = times
            turn.raw_text = raw if len(turns) == 1 else None
            draft.turns.append(turn)


def _plain(text: str) -> str:
    if "<" in text or "{" in text:
        text = _MARKUP.sub("", _BREAK.sub("\n", text))
    return unescape(text).strip()


def _first_label(cue: Cue) -> Label | None:
    has_label = cue.lines and not _VOICE.search(cue.lines[0])
    return split_label(_plain(" ".join(cue.lines[:2]))) if has_label else None


def _checked_times(draft: Draft, cue: Cue) -> tuple[int | None, int | None]:
    if cue.times is None:
        draft.repair("WARN-001", "Unreadable time", cue.timing, "Used the time of the cue before")
        return None, None
    start, end = cue.times
    if end < start:
        draft.repair("WARN-002", "Cue ends before it starts", cue.timing, "Swapped the times")
    return min(start, end), max(start, end)


def _voices(draft: Draft, raw: str) -> Iterator[Turn]:
    before, *spans = _VOICE.split(raw)
    turn = Turn(_plain(before))
    for classes, name, text in zip(spans[::3], spans[1::3], spans[2::3], strict=True):
        speaker = unescape(name or "").strip()
        if classes:
            draft.repair("WARN-004", "Voice tag with a class", raw, "Ignored the class")
        if not speaker:
            draft.repair("ERR-001", "Voice tag without a name", raw, "Kept the previous speaker")
        if speaker == turn.speaker:
            turn.text += f" {_plain(text)}"
            continue
        if turn.text.strip("-> "):
            yield turn
        turn = Turn(_plain(text), speaker, detection="vtt_voice_tag")
    yield turn


def _labelled(cue: Cue, raw: str, names: set[str]) -> Iterator[Turn]:
    """One turn, or one for each line that opens with a speaker's label."""
    turn, words = Turn("", cue.speaker), list[str]()
    for line in _plain(raw).split("\n"):
        label = None if cue.speaker else split_label(line.strip())
        if label and (label.name in names or (names and _is_reply(label, line))):
            if words:
                turn.text = " ".join(words)
                yield turn
            turn, words = Turn("", label.name, detection=label.detection), [label.rest]
        else:
            words.append(line.removeprefix(">> "))
    turn.text = " ".join(words)
    yield turn


def _is_reply(label: Label, line: str) -> bool:
    return line.startswith(("-", ">>")) and looks_like_name(label.name)


def _take_names(cues: list[Cue]) -> None:
    """Finds speakers named in the cue's identifier, or on a line of their own above the words."""
    for cue in cues:
        if named := _NAME_IN_IDENTIFIER.fullmatch(cue.identifier):
            cue.speaker = named[1]
    identifiers = [cue.identifier for cue in cues]
    if len(set(identifiers)) < len(cues) and all(map(looks_like_name, set(identifiers))):
        for cue in cues:
            cue.speaker = cue.identifier
    elif _are_names([cue.lines[0].strip() if cue.lines[1:] else "" for cue in cues]):
        for cue in cues:
            if cue.lines[1:]:
                cue.speaker = _plain(cue.lines.pop(0))


def _are_names(lines: list[str]) -> bool:
    short = [line for line in lines if 0 < len(line) < 80 and not re.search("[<:]", line)]
    if len(short) < 0.7 * len(lines) or not short:
        return False
    distinct = set(short)
    if not all(any(map(str.isalpha, line)) for line in distinct):
        return False
    if any(line.endswith(SENTENCE_ENDS) and len(line.split()[-1]) > 4 for line in distinct):
        return False
    # Where capitals prove nothing, only names come round again and again.
    names = {n for n in distinct if looks_like_name(n) and n not in (n.upper(), n.lower())}
    return len(distinct) * 2 <= len(short) or sum(n in names for n in short) >= 0.7 * len(short)


def _unrolled(draft: Draft, cues: list[Cue]) -> list[Cue]:
    """Rolling captions show each line again above the next. It counts where it first appears."""
    if sum(len(cue.lines) > 1 for cue in cues) * 4 < len(cues):
        return cues
    shown = [[_plain(line) for line in cue.lines] for cue in cues]
    repeats = [0, *(_overlap(before, after) for before, after in pairwise(shown))]
    if sum(map(bool, repeats)) < max(2, 0.4 * len(cues)):
        return cues
    for cue, count in zip(cues, repeats, strict=True):
        # A line with word times is being said now, even if it was just said.
        cue.lines[:count] = [line for line in cue.lines[:count] if "<c>" in line.lower()]
    draft.skip("", f"{sum(repeats)} lines that rolling captions repeat", "SKIP-005")
    return [cue for cue in cues if cue.lines]


def _overlap(before: list[str], after: list[str]) -> int:
    return next((n for n in (3, 2, 1) if n <= len(after) and before[-n:] == after[:n]), 0)
