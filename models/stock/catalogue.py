"""The models that Minutebook knows where to get, and the profiles that use them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from core.options import Profile

Kind = Literal["speech", "language", "writer", "speakers"]
MEGABYTE = 1_000_000


class Source(Struct, frozen=True):
    repo: str
    megabytes: int
    files: tuple[str, ...]
    revision: str = "main"
    sha256: dict[str, str] = {}

    @property
    def is_checkpoint(self) -> bool:
        return any(name.endswith(".safetensors") for name in self.files)


class Listing(Struct, frozen=True):
    name: str
    title: str
    kind: Kind
    licence: str
    memory_megabytes: int
    sources: tuple[Source, ...] = ()  # none for a model of the user's own
    aliases: tuple[str, ...] = ()

    @property
    def memory_bytes(self) -> int:
        return self.memory_megabytes * MEGABYTE


class Candidates(Struct, frozen=True):
    speech: tuple[str, ...]
    language: tuple[str, ...] = ()


class Catalogue(Struct, frozen=True):
    speakers: str
    writer: str
    profiles: dict[Profile, Candidates]
    unasked: Candidates
    models: tuple[Listing, ...]

    def listings(self, names: Iterable[str]) -> list[Listing]:
        by_name = {listing.name: listing for listing in self.models}
        return [by_name[name] for name in names]

    def profiles_using(self, name: str) -> tuple[Profile, ...]:
        return tuple(
            profile
            for profile, candidates in self.profiles.items()
            if name in (*candidates.speech, *candidates.language, self.speakers)
            or (name == self.writer and candidates.language)
        )


@cache
def load_catalogue() -> Catalogue:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Catalogue)


def find_listing(name: str, listings: Iterable[Listing]) -> Listing | None:
    """Whatever the case, and "faster-whisper-small" or "whisper-small" for "small"."""
    for listing in sorted(listings, key=lambda listing: listing.name != name):
        if _plain(name) in map(_plain, (listing.name, *listing.aliases)):
            return listing
    return None


def _plain(name: str) -> str:
    return name.casefold().removeprefix("faster-").removeprefix("whisper-")
