"""Lines that may open with a time and a name; and notes, which are lines with neither."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.readers import markdown
from core.readers.draft import SENTENCE_ENDS, Draft, Turn, cut
from core.readers.headed import is_boilerplate
from core.readers.speakers import Label, looks_like_name, people, split_label
from core.readers.times import OFFSET, offset_ms
from core.readers.titles import find_date, tidy_title

_STAMP = re.compile(
    rf"(?:(?:[^|]{{1,16}}\| ?){{1,3}}(?={OFFSET}$))?(?P<open>[\[(])?(?P<time>{OFFSET})"
    rf"(?: ?[-–] ?(?P<end>{OFFSET}))?(?(open)[\])]:?\s*|(?:\s+(?![ap]\.?m\b)|$))(?:[-–|] )?",
    re.IGNORECASE,
)
_BOLD_NAME = re.compile(r"\*{2,3}([^*:]{1,60})\*\*(?:\s*[-–—]\s*|\s*$)")
_DASHED_NAME = re.compile(r"([^:]{1,40}?) [-–—] ")
_TRANSCRIPT_STARTS = re.compile(
    r"\W*(?:full )?(?:transcript(?:ion)?|transkript|transcripción|transcrição|文字起こし)\W*", re.I
)
_LONGEST_NOTE = 1200  # characters; a longer paragraph is cut, or no quote in it could be found
_WRAPPED = 50  # a shorter line was ended on purpose


@dataclass(slots=True)
class Line:
    raw: str
    text: str
    follows_blank: bool
    is_heading: bool = False
    is_bullet: bool = False
    start_ms: int | None = None
    end_ms: int | None = None
    label: Label | None = None


def split_lines(lines: list[str], is_markdown: bool, *, with_speakers: bool) -> list[Line]:
    """The lines that have words, with their times and their speakers' labels."""
    split = list(_lines(lines, is_markdown))
    if not with_speakers:
        return split
    _take_times(split)
    for line in split:
        line.label = _label(line)
    spoken = [line for line in split if line.text and not (line.is_heading and not line.label)]
    if sum(bool(line.label) for line in spoken) * 4 < len(spoken):
        _label_by_habit(spoken)
    is_list = all(line.label for line in spoken if line.is_bullet) and all(
        line.is_bullet for line in spoken[2:]
    )
    names = people([line.label for line in spoken if is_list or not line.is_bullet])
    if not _is_dialogue(spoken, names):
        names = set()
    for line in split:
        if line.label and line.label.name not in names:
            line.label = None
    return split


def _lines(lines: list[str], is_markdown: bool) -> Iterator[Line]:
    follows_blank = True
    for raw in map(str.strip, lines):
        if not raw.strip("-=_*|:` "):
            follows_blank = True
            continue
        bullet = markdown.BULLET.match(raw)
        text = raw[bullet.end() :] if bullet else raw
        is_heading = is_markdown and markdown.is_heading(raw)
        text = markdown.without_marks(text) if is_markdown else text
        yield Line(raw, text, follows_blank, is_heading, bullet is not None)
        follows_blank = is_heading


def _take_times(lines: list[Line]) -> None:
    """One "10:30 is the earliest" is speech. Times are a habit of the file, or stand apart."""
    stamps = [(line, found) for line in lines if (found := _STAMP.match(line.text))]
    is_habit = len(stamps) >= max(2, 0.4 * len(lines))
    if len(stamps) < 3 and len(lines) > 100:
        return  # too few to place the other lines by
    for line, stamp in stamps:
        rest = line.text[stamp.end() :]
        is_alone = not rest and (len(stamps) > 1 or stamp["time"].count(":") == 2)
        if is_habit or is_alone or (stamp["open"] and rest):
            line.text, line.start_ms = rest, offset_ms(stamp["time"])
            line.end_ms = offset_ms(stamp["end"]) if stamp["end"] else None


def _label(line: Line) -> Label | None:
    if (bold := _BOLD_NAME.match(line.raw)) and line.start_ms is None:
        return Label(bold[1].strip(), markdown.without_marks(line.raw[bold.end() :]))
    return None if line.is_heading else split_label(line.text)


def _label_by_habit(lines: list[Line]) -> None:
    """A name alone on a line, or before a dash, is a label only where that keeps happening."""
    alone = [
        (line, Label(line.text, ""))
        for line, following in pairwise(lines)
        if len(line.text) < 50
        and not (line.label or line.is_bullet or following.is_bullet)
        and not line.text.endswith((*SENTENCE_ENDS, ",", ":"))
        and looks_like_name(line.text)
    ]
    dashed = [
        (line, Label(found[1], line.text[found.end() :]))
        for line in lines
        if not line.is_bullet and (found := _DASHED_NAME.match(line.text))
        if looks_like_name(found[1])
    ]
    for labels, share in ((alone, 0.2), (dashed, 0.6)):
        is_repeated = len({label.name for _, label in labels}) < len(labels)
        if is_repeated and len(labels) >= share * len(lines):
            for line, label in labels:
                line.label = label


def _is_dialogue(lines: list[Line], names: set[str]) -> bool:
    """People speak again. In notes, each "Catering:" comes once, among lines without a label."""
    turns = Counter(line.label.name for line in lines if line.label and line.label.name in names)
    worded = sum(bool(line.label.rest if line.label else line.text) for line in lines)
    is_bare = all(line.label and line.label.rest for line in lines[1:])
    again = turns.total() - len(turns)
    if again * 4 >= turns.total() and turns.total() * 12 >= worded:
        return True
    return turns.total() >= (0.75 if is_bare or again else 0.8) * (worded - 1) and bool(turns)


def read_labelled(lines: list[Line]) -> Draft:
    draft = Draft("plain")
    first = next((place for place, line in enumerate(lines) if line.label), None)
    if first is None:
        _add_notes(draft, lines)
    else:
        _add_turns(draft, _after_front(draft, lines, first))
    return draft


def _after_front(draft: Draft, lines: list[Line], first_label: int) -> list[Line]:
    """Takes off the title and the like, and any generated notes above a "Transcript" line."""
    start = next(
        (n + 1 for n, line in enumerate(lines) if _TRANSCRIPT_STARTS.fullmatch(line.text[:40])), 0
    )
    labels = [bool(line.label) for line in lines]
    if start and sum(labels[start:]) > 3 * sum(labels[:start]):
        draft.take_front([line.text for line in lines[:start]], generated=True)
        lines, first_label = lines[start:], labels[start:].index(True)
    timed = (n for n, line in enumerate(lines[:first_label]) if line.start_ms is not None)
    start = next(timed, first_label)
    start = next((n for n, line in enumerate(lines[:start]) if _is_section(line, lines)), start)
    draft.take_front([line.text for line in lines[:start] if not _is_skipped(draft, line)])
    return lines[start:]


def _is_section(line: Line, lines: list[Line]) -> bool:
    """A title is the only heading of its level."""
    level = line.raw.partition(" ")[0] + " "
    return line.is_heading and any(n.raw.startswith(level) for n in lines if n is not line)


def _is_skipped(draft: Draft, line: Line) -> bool:
    if skipped := not line.label and is_boilerplate(line.text):
        draft.skip(line.text)
    return skipped


def _add_turns(draft: Draft, lines: list[Line]) -> None:
    groups: list[list[Line]] = []
    for line in lines:
        if _is_skipped(draft, line):
            continue
        if line.is_heading and line.text and not line.label:
            draft.skip(line.text, "Heading")
        elif groups and _runs_on(line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for first, *others in groups:
        words = [first.label.rest if first.label else first.text, *(line.text for line in others)]
        turn = Turn(" ".join(words), None, first.start_ms, first.end_ms)
        turn.raw_text = "\n".join(line.raw for line in (first, *others))
        if first.label:
            turn.speaker, turn.detection = first.label.name, first.label.detection
        _append(draft, turn)


def _runs_on(line: Line) -> bool:
    return not (line.label or line.follows_blank or line.is_bullet) and line.start_ms is None


def _append(draft: Draft, turn: Turn) -> None:
    """A time or a name that stood alone belongs to the words that follow it."""
    if draft.turns and not draft.turns[-1].text:
        waiting = draft.turns.pop()
        if not turn.speaker:
            turn.speaker, turn.detection = waiting.speaker, waiting.detection
        if turn.start_ms is None:
            turn.start_ms, turn.end_ms = waiting.start_ms, waiting.end_ms
    draft.turns.append(turn)


def _add_notes(draft: Draft, lines: list[Line]) -> None:
    """A segment for each line, bullet or wrapped paragraph."""
    lines = [line for line in lines if not _is_skipped(draft, line)]
    lines = _after_title(draft, lines)
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _runs_on(line) and _is_wrapped(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        for piece in cut(" ".join(line.text for line in group), _LONGEST_NOTE):
            _append(draft, Turn(piece, None, group[0].start_ms, group[0].end_ms))


def _is_wrapped(above: Line, line: Line) -> bool:
    is_open = len(above.text) >= _WRAPPED and not above.text.endswith(SENTENCE_ENDS)
    return is_open and line.text[:1].islower() and above.start_ms is None


def _after_title(draft: Draft, lines: list[Line]) -> list[Line]:
    """In notes only a heading is sure not to be a note, so any other title stays in the text."""
    top = [line for line in lines[:4] if len(line.text) < 80 and not line.is_bullet]
    captions = [line for line in top if not line.text.endswith(SENTENCE_ENDS)]
    # "Launch on 3 May 2026" is a note, not the day of the meeting.
    dated = (line.text for line in captions if line is lines[0] or len(line.text.split()) < 6)
    draft.date = next(filter(None, map(find_date, dated)), None)
    if len(lines) < 2 or not captions or captions[0] is not lines[0]:
        return lines
    first, second = lines[:2]
    if _is_section(first, lines):
        return lines
    is_above_times = first.start_ms is None and second.start_ms is not None
    if first.start_ms is None and (second.follows_blank or is_above_times):
        draft.title = tidy_title(first.text)
    if first.raw.startswith("# ") or is_above_times:
        draft.skip(first.text, "Title")
        return lines[1:]
    return lines
