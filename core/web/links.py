"""Telling a link from a path, and the form of a link that may be shown or stored."""

import re

_SCHEME = r"(?i)[a-z][a-z0-9+.-]{1,30}://"


def is_link(text: str) -> bool:
    return bool(re.match(_SCHEME, text))


def redact(text: str) -> str:
    """A link without its credentials, query and fragment. Anything else stays as it is."""
    parts = re.match(rf"{_SCHEME}()(?:[^/?#]*@)?([^?#;]*)", text)
    return text[: parts.start(1)] + parts[2] if parts else text


def redact_within(message: str) -> str:
    return re.sub(rf"{_SCHEME}\S*", lambda link: redact(link[0]), message)
