"""What the user handed in: a file, or a recording with its transcript."""

from msgspec import Struct


class Source(Struct, frozen=True):
    path: str
    transcript: str | None = None  # read in place of listening to the recording at `path`
