"""The listener that the core is given: it works in the engine process."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.control import Control
from core.speech.listener import Hearing, Passage
from core.transcript import Notice
from models.host import EngineHost
from models.speech.machine import prepare_process

if TYPE_CHECKING:
    from core.tracks.spool import Spool


class HostedListener:
    def __init__(self, host: EngineHost) -> None:
        self._host = host

    def listen(
        self, recording: Path, start_ms: int, end_ms: int | None, hearing: Hearing, control: Control
    ) -> Iterator[Passage]:
        return self._host.stream(control, _listen, recording.absolute(), start_ms, end_ms, hearing)

    def follow(
        self, spool: "Spool", start_ms: int, hearing: Hearing, control: Control
    ) -> Iterator[Passage]:
        return self._host.stream(control, _follow, spool, start_ms, hearing)


def _follow(spool: "Spool", start_ms: int, hearing: Hearing) -> Iterator[Passage]:
    prepare_process()
    from models.speech.engine import hear

    return hear(spool.blocks(), start_ms, hearing)


def _listen(
    recording: Path, start_ms: int, end_ms: int | None, hearing: Hearing
) -> Iterator[Passage]:
    prepare_process()
    from core.media.audio import read_samples
    from models.speech.engine import hear

    # Reading runs ahead of listening. A notice waits for its time, or resuming would repeat it.
    waiting: list[Notice] = []
    until_ms = start_ms
    for passage in hear(
        read_samples(recording, start_ms, end_ms, waiting.append), start_ms, hearing
    ):
        until_ms = passage.until_ms
        due = []
        while waiting and (waiting[0].start_ms or 0) < until_ms:
            due.append(waiting.pop(0))
        yield replace(passage, notices=(*due, *passage.notices))
    if waiting:
        yield Passage(until_ms, notices=tuple(waiting))
