"""Telling a link from a path, and the form of a link that may be shown or stored."""

import re

_LINK = re.compile(r"(?i)\b(https?://)(?:[^\s/?#]*@)?([^\s?#;]*)\S*")


def is_link(text: str) -> bool:
    return bool(re.match(r"(?i)[a-z][a-z0-9+.-]+://", text))


def redact(text: str) -> str:
    """`text` with the credentials, query and fragment cut from every link in it."""
    return _LINK.sub(r"\1\2", text)
