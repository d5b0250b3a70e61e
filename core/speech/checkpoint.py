"""Passages on disk as they are heard, so that a cancelled or killed run can go on."""

from pathlib import Path

import msgspec

from core.errors import reading
from core.speech.listener import Hearing, Passage
from core.storage.files import Damaged, digest, read_stamped, write_stamped


class Checkpoint:
    """Other settings or a changed recording start afresh."""

    def __init__(
        self, folder: Path, recording: Path, start_ms: int, end_ms: int | None, hearing: Hearing
    ) -> None:
        with reading(recording):
            facts = recording.stat()
        run = (facts.st_size, facts.st_mtime_ns, start_ms, end_ms, hearing)
        self._stem = folder / f"heard-{digest(msgspec.json.encode(run, enc_hook=str))[:16]}"
        self.passages: list[Passage] = []
        while passage := self._read_next():
            self.passages.append(passage)

    def add(self, passage: Passage) -> None:
        write_stamped(self._next_path(), passage)
        self.passages.append(passage)

    def _next_path(self) -> Path:
        return self._stem / f"{len(self.passages):05d}.json"

    def _read_next(self) -> Passage | None:
        try:
            return read_stamped(self._next_path(), Passage, "")
        except Damaged:
            # What follows belongs to windows that may now be cut differently.
            for later in sorted(self._stem.glob("*.json"))[len(self.passages) :]:
                later.unlink()
            return None
