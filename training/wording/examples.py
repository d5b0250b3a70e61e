"""The product's own prompts, each with the line that it should get.

The lines' files hold no talk. A row names a meeting, then a scene and a request by kind and passage
number, which are built again from the meeting. Then comes the line, and its grade if it is a try.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.domains.catalogue import load_domain
from core.engines import Prompt
from core.extraction.drafts import Draft
from core.extraction.extract import find_items
from core.extraction.labels import Line, LineLabels
from core.extraction.passages import Talk
from core.extraction.pointers import Pointing, View
from core.extraction.rules import apply_cues
from core.extraction.scenes import TITLE, Scene, item_scene, request_for, topic_scene
from core.extraction.topics import topic_ranges
from models.labeller.encoder import shipped_encoder
from models.pointer.pointer import shipped_pointer
from training.sources import read_meeting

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
        return key in self.drafts or key in self.topics

    def shows(self, scene: Scene, key: str) -> bool:
        return key == "title" or (key in self.drafts and self.drafts[key].main in scene.lines)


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
                if found.shows(scene, asked)
            ]


def meeting(name: str, data: Path) -> Meeting:
    talk, domain = read_meeting(name, data)
    for passage, labels in zip(talk, _labels(talk), strict=True):
        passage.labels = labels
        apply_cues(passage)
    drafts = find_items(talk, load_domain(domain), _point, labelled=True)
    return Meeting(
        talk,
        {f"{draft.kind}:{draft.main}": draft for draft in drafts},
        {f"topic:{stretch.start}": stretch for stretch in topic_ranges(talk, labelled=True)},
    )


def _point(views: Sequence[View]) -> list[Pointing]:
    return [pointing for block in shipped_pointer().point(views) for pointing in block]


def _labels(talk: Talk) -> list[LineLabels]:
    lines = [Line(passage.speaker, passage.text) for passage in talk]
    return [labels for block in shipped_encoder().label(lines) for labels in block]
