"""The jobs that are still to run, kept on disk so that they outlast a restart."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.control import Control, Stage
from core.engines import Engines, Shelf
from core.jobs.job import Job, Outcome
from core.storage.files import read_stamped, write_stamped
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from core.transcript import Transcript


class Entry(Struct, frozen=True):
    id: str
    job: Job
    collection: str | None = None  # of the library, for its packet to join
    fault: str | None = None  # why it failed; such an entry waits for the user


class Backlog(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    paused: bool = False

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fault is None]


@dataclass(frozen=True)
class StoredQueue:
    """A running job keeps its entry until it ends. Each change returns the backlog after it."""

    path: Path

    def load(self) -> Backlog:
        cure = "Delete it and add the waiting files again."
        return read_stamped(self.path, Backlog, cure) or Backlog()

    def add(self, jobs: Sequence[Job], collection: str | None = None) -> Backlog:
        """A job that is waiting is not added twice, and a new try replaces a failed one."""

        def added(entries: tuple[Entry, ...]) -> Iterable[Entry]:
            sources = {job.source for job in jobs}
            kept = [e for e in entries if e.fault is None or e.job.source not in sources]
            there = {entry.job for entry in kept}
            new = (job for job in dict.fromkeys(jobs) if job not in there)
            return [*kept, *(Entry(os.urandom(8).hex(), job, collection) for job in new)]

        return self._change_entries(added)

    def remove(self, entry_id: str) -> Backlog:
        return self._change_entries(lambda entries: (e for e in entries if e.id != entry_id))

    def fail(self, entry_id: str, fault: str) -> Backlog:
        return self._change_entries(
            lambda entries: (replace(e, fault=fault) if e.id == entry_id else e for e in entries)
        )

    def set_paused(self, paused: bool) -> Backlog:
        return self._change(lambda backlog: replace(backlog, paused=paused))

    def _change_entries(self, change: Callable[[tuple[Entry, ...]], Iterable[Entry]]) -> Backlog:
        def changed(backlog: Backlog) -> Backlog:
            after = replace(backlog, entries=tuple(change(backlog.entries)))
            return replace(after, paused=after.paused and bool(after.waiting))

        return self._change(changed)

    def _change(self, change: Callable[[Backlog], Backlog]) -> Backlog:
        with lock_for(self.path, "queue"):
            backlog = change(self.load())
            write_stamped(self.path, backlog)
        return backlog


def packet_to_redo(job: Job) -> PacketFolder | None:
    """A job whose source is a packet finds that packet's items again."""
    folder = PacketFolder(Path(job.source.path))
    return folder if folder.is_whole else None


def expected_for(job: Job, shelf: Shelf) -> dict[Stage, float]:
    """Seconds by stage."""
    from core.jobs.pace import expected_seconds, workload
    from core.sources.contents import Contents
    from core.sources.preview import preview

    if packet := packet_to_redo(job):
        contents = Contents(None, packet.require("transcript", Transcript))
        plan = shelf.plan(job.options.models, speech=False)
        return expected_seconds(workload(contents, job, plan))
    return preview(job, shelf).seconds


def run_queued(job: Job, engines: Engines, control: Control, allow_download: bool) -> Outcome:
    from core.jobs.process import extract_again, process

    if packet := packet_to_redo(job):
        models, domain = job.options.models, job.options.domain
        return extract_again(
            packet, models, domain, engines, control, allow_download=allow_download
        )
    return process(job, engines, control, allow_download=allow_download)
