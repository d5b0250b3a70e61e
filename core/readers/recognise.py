"""Tells which shape a text has, and hands it to that shape's reader."""

import json
import re
from collections.abc import Callable

from core.errors import InputError, UsageError
from core.readers import formats
from core.readers.cues import read_cues
from core.readers.draft import Draft
from core.readers.limits import MAX_LINES, check_count

Users = Callable[[], object]  # finds Slack's `users.json`, should the text turn out to need it
# A title or a comment may stand above the JSON.
_JSON_STARTS = re.compile(
    r'\s*+(?:[^\n{\[]{1,200}\n\s*+)?(?=(?:\[\s*+)*+\{\s*+"|\[\s*+[\[\]]\s*+[\[\]]|(?:\[\]|\{\})\s*$)'
)
_FENCED = re.compile(r"\s*+```\w*+ *\n(.*\n)```\s*", re.DOTALL)
_TIDYING = (
    ("\r\r?\n|[\r\x0b\x0c]", "\n"),
    ("\ufeff|\0|\x1b\\[[\\d;]{0,20}m", ""),  # with a terminal's colours
    ("[\u00a0\u202f]", " "),
)


def recognise(text: str, name: str, format: str | None, users: Users = lambda: None) -> Draft:
    if format not in (None, *formats.FORMAT_NAMES):
        raise UsageError(f"There is no format {format!r}. Use {', '.join(formats.FORMAT_NAMES)}.")
    if not text or text.isspace():
        raise InputError(f"{name} is empty. Choose a file that has a transcript in it.")
    check_count(max(text.count("\n"), text.count("\r")), MAX_LINES, "lines", name)
    text = _tidied(text)
    lines = text.split("\n")
    draft = None
    if format in (None, *formats.JSON) and (above := _JSON_STARTS.match(text)):
        draft = _read_json(text[above.end() :], name, format, users)
    elif format in (None, *formats.CUES):
        draft = read_cues(lines, forced=format is not None)
    if not draft and format not in (*formats.JSON, *formats.CUES):
        draft = _read_lines(lines, name, format)
    if not draft:
        raise InputError(f"{name} is not in the {format} format. Leave out --format to detect it.")
    return draft


def _tidied(text: str) -> str:
    """Without what saving, or copying from a page or a terminal, did to it."""
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced and "```\n" not in fenced[1] else text


def parse_json(text: str, name: str) -> tuple[object, list[str]]:
    """A document, or JSON Lines as a list with the lines that are broken."""
    try:
        try:
            # The standard library's parser takes the NaN and the lone surrogates of real exports.
            return json.loads(text, strict=False), []
        except ValueError as error:
            parsed, broken = _json_lines(text)
            if len(parsed) <= len(broken) - 1 or not parsed:
                raise InputError(
                    f"{name} is JSON that is damaged or cut short ({error}). Export it again."
                ) from error
            return parsed, broken
    except RecursionError as error:
        raise InputError(
            f"{name} is nested too deeply for a transcript. Choose another."
        ) from error


def _json_lines(text: str) -> tuple[list[object], list[str]]:
    parsed, broken = [], []
    for line in filter(str.strip, text.split("\n")):
        try:
            parsed.append(json.loads(line, strict=False))
        except ValueError:
            broken.append(line)
    return [value for value in parsed if isinstance(value, dict)], broken


def _read_json(text: str, name: str, format: str | None, users: Users) -> Draft | None:
    from core.readers.assistants import read_chatgpt, read_claude_code
    from core.readers.records import read_records
    from core.readers.slack import read_slack, slack_messages

    def read_day(document: object) -> Draft | None:
        messages = slack_messages(document)
        return read_slack([messages], users()) if messages else None

    readers = {
        "slack": read_day,
        "chatgpt": read_chatgpt,
        "claude-code": read_claude_code,
        "json": read_records,
    }
    document, broken = parse_json(text, name)
    for reader_name, read in readers.items():
        if format in (None, "json", reader_name) and (draft := read(document)):
            for line in broken:
                draft.repair("ERR-003", "Broken line of JSON", line, "Skipped the line")
            return draft
    if format:
        return None
    raise InputError(
        f"{name} is JSON with no cues or messages that Minutebook knows. "
        "Export the transcript as VTT, SRT or text."
    )


def _read_lines(lines: list[str], name: str, format: str | None) -> Draft | None:
    from core.readers import markdown
    from core.readers.headed import best_layout, read_headed, squeeze
    from core.readers.labelled import read_labelled, split_lines
    from core.readers.records import read_table

    if format in (None, "table") and ((table := read_table(lines, name)) or format):
        return table
    text = squeeze(lines)
    is_markdown = markdown.is_markdown(text)
    fit = None if format in ("plain", "notes") else best_layout(text, format)
    if is_markdown and format not in ("plain", "notes") and not (fit and fit.layout.unmistakable):
        text = squeeze([markdown.without_marks(line.strip()) for line in lines])
        fit = best_layout(text, format)
    if format in formats.HEADED or (fit and fit.layout.unmistakable):
        return read_headed(text, fit.layout) if fit else None
    split = split_lines(lines, is_markdown, with_speakers=format != "notes")
    if fit and fit.named >= sum(bool(n.label and n.label.rest) for n in split[: fit.lines]):
        return read_headed(text, fit.layout)
    return read_labelled(split)
