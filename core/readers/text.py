"""Bytes to text."""

from typing import NamedTuple

from core.errors import InputError


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, name: str) -> Decoded:
    from charset_normalizer import from_bytes

    # Left to guess among all it knows, the library misreads short Windows-1252 files. Its
    # threshold for "mess" would refuse real chats, which are full of emoji and code.
    best = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best):
        raise InputError(
            f"{name} is not a text file, or not in UTF-8, UTF-16 or Windows-1252. "
            "Choose a transcript, or save it again as UTF-8."
        )
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding.replace("_", "-"))
