"""Spoken text as Markdown that shows it unchanged, on GitHub and in Python-Markdown alike."""

import html
import re

ELLIPSIS = "…"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufeff]")
# Only what could start markup where it stands, so that the source stays easy to read.
_MARKUP = re.compile(
    r"""(?P<entity>(?:&\#?\w{1,32};)+)
    | (?P<coded> <(?=\S|$) | (?<=[^\s(])~ | (?<=\()~(?!\w) | (?<=\S)\$(?!\d) )
    | ` | \\(?![^\W_]) | (?<!\ )\* | \*(?!\ ) | (?<![^\W_])_ | _(?![^\W_])
    | \](?=[(\[:]) | \#$ | ^[#>] | ^[-+](?=[-\ ]|$) | ^\[(?=[ xX]\]|!)""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?= |$)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`]*)`|(&#?\w{1,32};)")


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def shorten(text: str, limit: int, mark: str = ELLIPSIS) -> str:
    """One line of at most `limit` characters, cut between words where that loses little."""
    line = one_line(text)
    if len(line) <= limit:
        return line
    room = limit - len(mark)
    words = line[: room + 1].rpartition(" ")[0]
    return (words if len(words) > room * 0.6 else line[:room]).rstrip(" ,;:") + mark


def escape(text: str) -> str:
    """One line that is safe anywhere in a paragraph, a heading or a list."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(_defuse, one_line(text)))


def escape_label(text: str) -> str:
    """The same for the words of a link or a table's cell."""
    return re.sub(r"\\.|[\[\]|]", lambda found: _LABEL_FORMS.get(found[0], found[0]), escape(text))


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(lambda m: m[1] or m[2] or html.unescape(m[3] or ""), markdown)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


_LABEL_FORMS = {"[": r"\[", "]": r"\]", "|": "&#124;"}


def _defuse(found: re.Match[str]) -> str:
    text = found[0]
    if found["entity"]:
        return text if html.unescape(text) == text else f"`{text}`"
    if found["coded"]:  # Python-Markdown has no backslash form for these
        return "&lt;" if text == "<" else f"&#{ord(text)};"
    return f"\\{text}"
