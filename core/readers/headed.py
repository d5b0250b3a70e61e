"""Turns that each open with a heading, in one of the `LAYOUTS`."""

import re
from collections import Counter
from dataclasses import dataclass

from core.readers.draft import Draft, Post, Turn
from core.readers.formats import CHATS
from core.readers.layouts import BOILERPLATE, LAYOUTS, Layout
from core.readers.speakers import Label, looks_like_name, people
from core.readers.times import clock_ms, offset_ms, since_first
from core.readers.titles import find_date, only_day

_SAMPLE = 30_000  # characters that are enough to choose a layout by
_FLAGS = re.IGNORECASE | re.MULTILINE


@dataclass(frozen=True)
class Fit:
    layout: Layout
    named: int  # headings with a speaker and words
    lines: int  # in the sample that was tried


def squeeze(lines: list[str]) -> str:
    """The text as layouts see it."""
    return "\n".join(filter(None, map(str.strip, lines)))


def best_layout(text: str, format: str | None) -> Fit | None:
    sample = text[:_SAMPLE]
    fits = [
        fit
        for layout in LAYOUTS
        if format in (None, layout.name, *layout.products) and (fit := _fit(layout, sample))
    ]
    return max(fits, key=lambda fit: (fit.layout.unmistakable, fit.named), default=None)


def _fit(layout: Layout, text: str) -> Fit | None:
    headings = _headings(layout, text)
    if not headings:
        return None
    pairs = zip(headings, _bodies(headings, text), strict=True)
    worded = [bool(body) for heading, body in pairs if heading["speaker"]]
    named, above = sum(worded), text.count("\n", 0, headings[0].start())
    # An agenda has headings without words, and notes may quote a message or two.
    if named < max(1, 0.7 * len(worded)) or above > (8 if named > 1 else 3) * named:
        return None
    speakers = [heading["speaker"] for heading in headings if heading["speaker"]]
    is_cast = len(set(speakers)) < len(speakers) or all(map(looks_like_name, speakers))
    if not (is_cast or layout.unmistakable or named > 3):
        return None
    return Fit(layout, named, text.count("\n") + 1)


def _headings(layout: Layout, text: str) -> list[re.Match[str]]:
    found = list(re.finditer(f"^(?:{layout.heading})", text, _FLAGS))
    if layout.unmistakable:
        return found
    names = people([Label(match["speaker"].strip(), "") for match in found if match["speaker"]])
    counts = Counter(match["speaker"] for match in found)
    headings: list[re.Match[str]] = []
    for match in found:
        # Right under a heading, "Call Bo 10:30" is what was said.
        is_under = bool(headings) and headings[-1].end() + 1 == match.start()
        speaker = match["speaker"]
        if not speaker or (speaker.strip() in names and not (is_under and counts[speaker] == 1)):
            headings.append(match)
    return headings


def _bodies(headings: list[re.Match[str]], text: str) -> list[str]:
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    return [text[heading.end() : end].strip() for heading, end in zip(headings, ends, strict=True)]


def read_headed(text: str, layout: Layout) -> Draft:
    draft = Draft(layout.name)
    headings = _headings(layout, text)
    fields = [heading.groupdict() for heading in headings]
    draft.take_front(_spoken_lines(draft, text[: headings[0].start()]))
    starts = _starts(layout, [field.get("time") or "" for field in fields])
    days = set()
    bodies = _bodies(headings, text)
    for heading, field, start, body in zip(headings, fields, starts, bodies, strict=True):
        words = re.sub(layout.clutter, "", body, flags=_FLAGS).strip() if layout.clutter else body
        is_notice = layout.unmistakable and _is_notice(layout, field["speaker"], words)
        if layout.name in CHATS:
            draft.posts.append(Post(field["speaker"], _stamp(heading), body, is_notice))
        if is_notice:
            draft.skip(body)
            continue
        if not layout.unmistakable:
            words = "\n".join(_spoken_lines(draft, words))
        end = offset_ms(field["end"]) if field.get("end") else None
        draft.turns.append(Turn(words, field["speaker"], start, end, raw_text=body))
        days.add(field.get("date") or field.get("day") or "")
    draft.date = only_day({find_date(day) for day in days}) or draft.date
    return draft


def _stamp(heading: re.Match[str]) -> str:
    parts = heading.groupdict()
    if parts.get("time"):
        return " ".join(filter(None, (parts.get("date"), parts["time"])))
    end = heading.start("speaker") if parts["speaker"] else heading.end()
    return heading.string[heading.start() : end].strip("[]-–~ \u200e\u200f")


def _is_notice(layout: Layout, speaker: str | None, words: str) -> bool:
    if not speaker or not words:
        return True
    return bool(layout.notice and re.fullmatch(layout.notice, words, _FLAGS | re.DOTALL))


def _spoken_lines(draft: Draft, text: str) -> list[str]:
    kept = []
    for line in filter(None, text.split("\n")):
        if is_boilerplate(line):
            draft.skip(line)
        else:
            kept.append(line)
    return kept


def is_boilerplate(line: str) -> bool:
    return len(line) < 300 and re.fullmatch(BOILERPLATE, line, re.IGNORECASE) is not None


def _starts(layout: Layout, times: list[str]) -> list[int] | list[None]:
    match layout.clock:
        case "offset":
            return [offset_ms(time) for time in times]
        case "time of day":
            return since_first([clock_ms(time) for time in times])
        case "none":
            return [None] * len(times)
