"""Markdown's marks, taken off a line so that only its words are left."""

import re

BULLET = re.compile(r"(?:[-*+•◦▪‣–]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r"#{1,6}\s+")
_SIGNS = re.compile(r"^#{1,6} \S|(?<![\w*])\*\*\w[^*\n]{0,80}\*\*|\]\(https?:", re.MULTILINE)
_INLINE = (
    (r"\s?\{#[^{}]{1,80}\}$|^> |</?(?:br|b|i|u) ?/?>", ""),
    (r"!?\[([^\[\]]{0,300})\]\( ?[^\s()]{0,1000}(?:\([^\s()]{0,100}\))? ?\)", r"\1"),
    (r"(?<![\w\\])\*{2,3}(?=\S)|(?<=[^\s\\*])\*{2,3}(?!\w)|(?<=:)\*\*|(?<= )\*\*(?=:)", ""),
    (r"(?<![\w*\\])([*_]{1,2})(?=[^\s*_])([^*_]{1,300})(?<=\S)\1(?![\w*(])", r"\2"),
    (r"\\([-\\`*_{}\[\]()#+.!<>=~&|])", r"\1"),
)


def is_markdown(text: str) -> bool:
    return _SIGNS.search(text) is not None


def is_heading(line: str) -> bool:
    return _HEADING.match(line) is not None


def without_marks(line: str) -> str:
    if heading := _HEADING.match(line):
        line = line[heading.end() :]
    for pattern, replacement in _INLINE:
        line = re.sub(pattern, replacement, line)
    return line.strip()
