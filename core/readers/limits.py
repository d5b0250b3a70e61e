"""How much one source may hold. An all-day conference is 50,000 cues and 6 MB."""

from core.errors import InputError

MAX_BYTES = 200_000_000  # of a file, or of what is read from an archive or a folder
MAX_LINES = 3_000_000
MAX_SEGMENTS = 500_000
MAX_SEGMENT_CHARACTERS = 20_000  # a longer cue is cut into several, so that it fits a page


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds {size // 1_000_000:,} MB of text, and the limit is "
            f"{MAX_BYTES // 1_000_000} MB. Split it into smaller files."
        )


def check_count(count: int, limit: int, what: str, name: str) -> None:
    if count > limit:
        raise InputError(
            f"{name} has {count:,} {what}, and the limit is {limit:,}. Split it into smaller files."
        )
