"""The meetings that rows of marks and lines name."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from core.extraction.passages import Talk, passages
from core.readers import read_transcript
from core.transcript import Segment, numbered
from training import corpora


def read_meeting(name: str, data: Path) -> tuple[Talk, str]:
    """With its domain. `name` is `talk/NUMBER`, `meetings/STEM` or a bare path under `data`."""
    corpus, _, rest = name.partition("/")
    if corpus == "talk":
        stretch = _written()[int(rest)]
        segments = [
            Segment(numbered("seg", number), said.text, speaker=said.speaker)
            for number, said in enumerate(stretch.lines, 1)
        ]
        return passages(segments), stretch.domain
    path = corpora.HERE / f"{name}.txt" if corpus == "meetings" else data / f"{name}.vtt"
    return passages(read_transcript(path).segments), "general"


def rows_in(folder: Path) -> Iterator[list[str]]:
    for path in sorted(folder.glob("*.tsv")):
        yield from (row.split("\t") for row in path.read_text("utf-8").splitlines())


def numbers(runs: str) -> list[int]:
    """Of passages, written as `12,14-15`."""
    edges = [[int(edge) for edge in run.split("-")] for run in runs.split(",") if run]
    return [number for run in edges for number in range(run[0], run[-1] + 1)]


@cache
def _written() -> list[corpora.Talk]:
    return list(corpora.written_talk())
