"""Words that several pages use."""

import datetime as dt
from collections.abc import Iterable

from core.control import Stage
from core.engines import Download
from core.sizes import size_text

STAGES: dict[Stage, str] = {
    "waiting": "Waiting for its turn",
    "download": "Downloading",
    "read": "Listening",
    "frames": "Looking for slides",
    "extract": "Finding decisions, actions and questions",
    "write": "Writing and checking the packet",
    "review": "Checking the packet",
}


def about(seconds: float) -> str:
    if seconds < 8:
        return "a few seconds"
    if seconds < 55:
        return f"about {round(seconds / 5) * 5} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"about {hours} h {minutes} min" if hours else f"about {minutes} min"


def short_day(date: dt.date) -> str:
    year = "" if date.year == dt.date.today().year else f" {date.year}"
    return f"{date:%a} {date.day} {date:%b}{year}"


def due_text(said: str, date: dt.date | None) -> str:
    if date is None:
        return said
    return short_day(date) if said == date.isoformat() else f"{said} ({short_day(date)})"


def spaced(name: str) -> str:
    """`software-engineering` as "Software engineering"."""
    return name.replace("-", " ").replace("_", " ").capitalize()


def download_terms(downloads: Iterable[Download]) -> str:
    """What a consent covers."""
    return "\n".join(
        f"{each.name}: {size_text(each.size_bytes)}, {each.licence} licence"
        + (f" (only if {each.instead_of} cannot be had)" if each.instead_of else "")
        for each in dict.fromkeys(downloads)
    )
