"""What the core asks of the speech engines, and what they give back."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from core.control import Control
from core.transcript import Notice, Word

if TYPE_CHECKING:
    from core.tracks.spool import Spool

PRINT_SAMPLE_MS = 2000  # a voiceprint is made from at most this much of its stretch


class Hearing(Struct, frozen=True):
    """How to listen."""

    speech_model: Path
    speaker_model: Path | None = None
    language: str | None = None  # None: detect it throughout
    prompt: str | None = None
    expected: str = "en"  # what unclear speech is taken for, until more has been heard


class Voiceprint(Struct, frozen=True, array_like=True):
    """How a short stretch of speech sounds. One person's prints point the same way."""

    start_ms: int
    end_ms: int
    vector: bytes  # float16, of unit length


class Passage(Struct, frozen=True, omit_defaults=True):
    """What was heard since the passage before. All times are those of the source."""

    until_ms: int  # everything before this has been listened to
    words: tuple[Word, ...] = ()
    language: str | None = None
    voiceprints: tuple[Voiceprint, ...] = ()
    notices: tuple[Notice, ...] = ()


class Listener(Protocol):
    def listen(
        self, recording: Path, start_ms: int, end_ms: int | None, hearing: Hearing, control: Control
    ) -> Iterator[Passage]:
        """The recording's passages in order, as they are heard."""

    def follow(
        self, spool: "Spool", start_ms: int, hearing: Hearing, control: Control
    ) -> Iterator[Passage]:
        """The same for sound that is still arriving, whose first sample lies at `start_ms`."""
