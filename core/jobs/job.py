"""One source on its way to one packet."""

from pathlib import Path

from msgspec import Struct

from core.options import Options
from core.review.result import Review
from core.sources.source import Source


class Job(Struct, frozen=True):
    """Plain data, so that a queue can be stored. Consent to download is never part of it."""

    source: Source
    output_dir: str
    options: Options = Options()
    notes: str = ""  # the user's rough notes, to add to the packet's


class Outcome(Struct, frozen=True):
    packet: Path
    review: Review
    warnings: tuple[str, ...] = ()
