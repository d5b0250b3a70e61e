"""Listing and searching a large library, against reading every packet.

python -m benchmarks.library FOLDER_OF_VTT_FILES [--meetings 1000]
"""

import argparse
import datetime as dt
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.findings import ACTION, Citation, Findings, Item
from core.library.library import Library
from core.library.types import EVERYTHING, Scope
from core.meeting import Meeting, Record
from core.readers import read_transcript
from core.storage.folder import PacketFolder

QUERIES = ("the", "that", "think", "gas limit", "the zebra", "i think we should", "devn")


def fill(library: Library, source: Path, count: int) -> None:
    transcripts = [read_transcript(path) for path in sorted(source.rglob("*.vtt"))[:count]]
    library.collections.create("Client")
    for number in range(count):
        transcript = transcripts[number % len(transcripts)]
        day = dt.date(2020, 1, 1) + dt.timedelta(number)
        record = Record(str(number), f"Call {number}", day, dt.datetime.now(), "speed", "general")
        items = tuple(
            Item(f"act-{n:03d}", ACTION, s.text, 0.9, Citation(s.id, s.text), person=s.speaker)
            for n, s in enumerate(transcript.segments[:5], 1)
        )
        packet = PacketFolder(library.folder / f"transcript-{number}")
        packet.write_original(Meeting(record, transcript, Findings(items, (), ())))
        if number % 50 == 0:
            library.collections.assign(packet.path, "Client")


def scan(library: Library, word: str) -> int:
    meetings = (PacketFolder(path).original() for path in library.folder.glob("transcript-*"))
    return sum(word in s.text.lower() for m in meetings for s in m.transcript.segments)


def timed(work: Callable[[], object], runs: int) -> tuple[float, float]:
    """Median wall and CPU milliseconds."""
    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return 1000 * statistics.median(walls), 1000 * statistics.median(cpus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--meetings", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MINUTEBOOK_HOME"] = scratch
        library = Library()
        fill(library, arguments.source, arguments.meetings)
        peer = timed(partial(scan, library, "gas"), 1)
        steps: list[tuple[str, Callable[[], object], int]] = [
            ("List, with no index", library.meetings, 1),
            ("Build the index", library.refresh, 1),
            ("List", library.meetings, 5),
            *((f"Search: {query}", partial(library.search, query), 5) for query in QUERIES),
            ("Search a collection: the", partial(library.search, "the", Scope("Client")), 5),
            ("Passages", partial(library.passages, {"gas": 1, "limit": 1}, EVERYTHING, 5), 3),
            ("Open actions", library.open_actions, 5),
        ]
        print(f"| {arguments.meetings:,} meetings | Wall | CPU | Ratio to reading them all |")
        print("| --- | --- | --- | --- |")
        print(f"| Read every transcript for a word | {peer[0]:.0f} ms | {peer[1]:.0f} ms | 1 |")
        for name, work, runs in steps:
            wall, cpu = timed(work, runs)
            print(f"| {name} | {wall:.0f} ms | {cpu:.0f} ms | {wall / peer[0]:.3f} |")
        print(f"\nThe index takes {library.index_file.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
