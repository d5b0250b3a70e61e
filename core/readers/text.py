"""Bytes to text."""

from typing import NamedTuple

from core.errors import InputError


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, name: str) -> Decoded:
    from charset_normalizer import from_bytes

    # Left to guess among all it knows, the library misreads short Windows-1252 files. At its
    # default threshold it refuses short French; far above this one it passes Russian as French.
    best = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.7, preemptive_behaviour=False
    ).best()
    if best is None or str(best).count("\0") * 100 > len(data):
        raise InputError(
            f"{name} is not a text file, or its encoding cannot be told. "
            "Choose a transcript, or save it again as UTF-8."
        )
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding.replace("_", "-"))
