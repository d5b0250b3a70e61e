"""The product's own prompts, each with the line that it should get.

The lines' files hold no talk. A row names a meeting, then a scene and a request by kind and passage
number, which are built again from the meeting. Then comes the line, and its grade if it is a try.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.domains.catalogue import load_domain
from core.engines import Prompt
from core.extraction.drafts import Draft
from core.extraction.extract import find_items
from core.extraction.labels import Line, LineLabels
from core.extraction.passages import Talk, passages
from core.extraction.rules import apply_cues
from core.extraction.scenes import TITLE, Scene, item_scene, request_for, topic_scene
from core.extraction.topics import topic_ranges
from core.readers import read_transcript
from core.transcript import Segment, numbered
from models.labeller.encoder import shipped_encoder
from training import corpora

WRITTEN = "written"  # the grade of the line to learn


@dataclass
class Request:
    key: tuple[str, str, str]
    prompt: Prompt
    lines: dict[str, str]  # with their grades


Lesson = list[Request]  # about one scene


@dataclass
class Meeting:
    talk: Talk
    drafts: dict[str, Draft]
    topics: dict[str, range]

    def scene(self, key: str) -> Scene:
        if key in self.topics:
            return topic_scene(self.topics[key], self.talk)
        return item_scene(self.drafts[key], self.talk)

    def request(self, key: str) -> str:
        return TITLE if key == "title" else request_for(self.drafts[key])

    def has(self, key: str) -> bool:
        return key == "title" or key in self.drafts or key in self.topics


def lessons(folder: Path, data: Path) -> Iterator[Lesson]:
    """A row is skipped if the labeller no longer finds its item."""
    rows: dict[str, dict[str, dict[str, dict[str, str]]]] = {}
    for path in sorted(folder.glob("*.tsv")):
        for row in path.read_text("utf-8").splitlines():
            name, scene, request, line, grade = [*row.split("\t"), WRITTEN][:5]
            rows.setdefault(name, {}).setdefault(scene, {}).setdefault(request, {})[line] = grade
    for name, scenes in rows.items():
        found = meeting(name, data)
        for key in filter(found.has, scenes):
            scene = found.scene(key)
            yield [
                Request((name, key, asked), scene.prompt(found.request(asked)), lines)
                for asked, lines in scenes[key].items()
                if found.has(asked)
            ]


def meeting(name: str, data: Path) -> Meeting:
    """`name` is `talk/NUMBER` for a written stretch, or a path under `data` without `.vtt`."""
    if name.startswith("talk/"):
        stretch = _written()[int(name.removeprefix("talk/"))]
        domain = stretch.domain
        segments = tuple(
            Segment(numbered("seg", number), said.text, speaker=said.speaker)
            for number, said in enumerate(stretch.lines, 1)
        )
    else:
        domain, segments = "general", read_transcript(data / f"{name}.vtt").segments
    talk = passages(segments)
    for passage, labels in zip(talk, _labels(talk), strict=True):
        passage.labels = labels
        apply_cues(passage)
    drafts = find_items(talk, load_domain(domain), labelled=True)
    return Meeting(
        talk,
        {f"{draft.kind}:{draft.main}": draft for draft in drafts},
        {f"topic:{stretch.start}": stretch for stretch in topic_ranges(talk, labelled=True)},
    )


def _labels(talk: Talk) -> list[LineLabels]:
    lines = [Line(passage.speaker, passage.text) for passage in talk]
    return [labels for block in shipped_encoder().label(lines) for labels in block]


@cache
def _written() -> list[corpora.Talk]:
    return list(corpora.written_talk())
