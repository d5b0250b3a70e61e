"""Every corpus as lines with targets. A label that a corpus does not have is left unknown."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import webvtt

HERE = Path(__file__).parent
ROLES = {"do": "action", "ask": "action", "task": "action", "dec": "decision", "prop": "decision"}
TALK_LABELS = ("action", "decision", "first", *ROLES, "drop", "hand", "q", "ans", "open", "topic")
BY_NUMBER = tuple(label for label in TALK_LABELS if label not in ("drop", "hand"))
ENTITIES = {
    "meeting": "follow_up agenda_item",
    "software-engineering": "blocker risk commitment",
    "software-architecture": "architectural_decision alternative quality_attribute component "
    "technical_debt",
    "cloud-engineering": "incident root_cause metric capacity_concern",
    "product-management": "feature_request user_need roadmap_item stakeholder_feedback "
    "competitive_insight",
    "user-experience": "user_insight pain_point usability_issue design_feedback user_quote",
    "security-engineering": "vulnerability threat mitigation compliance_gap security_decision",
}
LABELS = (*TALK_LABELS, *(kind for kinds in ENTITIES.values() for kind in kinds.split()))
BRACKETS = {"[": "gist", "{": "due", "<": "owner"}
OPTIONAL = 0.45  # the target for an item that minutes might keep or leave out


@dataclass
class Said:
    speaker: str | None
    text: str
    targets: dict[str, float] = field(default_factory=dict)
    marks: list[tuple[str, int, int]] = field(default_factory=list)
    opens: bool = False  # a written stretch
    heard: dict[str, float] = field(default_factory=dict)  # by the shipped labeller

    def raise_to(self, label: str, value: float) -> None:
        self.targets[label] = max(value, self.targets.get(label, 0))


@dataclass
class Talk:
    lines: list[Said]
    known: tuple[str, ...]  # labels whose absence means no
    has_marks: bool = False
    domain: str = "general"


def written_talk() -> Iterator[Talk]:
    for path in sorted((HERE / "talk").glob("*.txt")):
        for stretch in re.split(r"^(?=# )", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            head, *rows = [row for row in stretch.splitlines() if row.strip()]
            domain = head.removeprefix("# ").partition("|")[0].strip()
            seen: set[str] = set()
            lines = [_written_line(row, seen) for row in rows]
            lines[0].opens = True
            known = (*TALK_LABELS, *ENTITIES.get(domain, "").split())
            yield Talk(lines, known, has_marks=True, domain=domain)


def _written_line(row: str, items_seen: set[str]) -> Said:
    spoken, _, labels = row.partition(" || ")
    speaker, _, marked = spoken.partition(": ")
    line = Said(speaker, "")
    opened: list[tuple[str, int]] = []
    for character in marked:
        if character in BRACKETS:
            opened.append((BRACKETS[character], len(line.text)))
        elif character in "]}>" and opened:
            line.marks.append((*opened.pop(), len(line.text)))
        else:
            line.text += character
    for label, number in re.findall(r"([a-z_]+)(\d*)", labels):
        line.targets[label] = 1
        if label in ROLES:
            line.targets[ROLES[label]] = 1
            line.raise_to("first", ROLES[label] + number not in items_seen)
            items_seen.add(ROLES[label] + number)
    return line


def zoom_calls(data: Path) -> Iterator[Talk]:
    for path in sorted((HERE / "zoom-labels").glob("*.txt")):
        yield _labelled(_cues(data / "zoom" / "train" / f"{path.stem}.vtt", BY_NUMBER), path)


def written_meetings() -> Iterator[Talk]:
    for path in sorted((HERE / "meeting-labels").glob("*.txt")):
        rows = (HERE / "meetings" / path.name).read_text("utf-8").splitlines()
        yield _labelled(Talk([Said(*row.split(": ", 1)) for row in rows], BY_NUMBER), path)


def _labelled(talk: Talk, labels: Path) -> Talk:
    for kind, *fields in filter(None, map(str.split, labels.read_text("utf-8").splitlines())):
        for label, cue, value in _targets(kind, fields):
            talk.lines[cue - 1].raise_to(label, value)
    return talk


def _targets(kind: str, fields: list[str]) -> Iterator[tuple[str, int, float]]:
    parts = [text.split(":") for text in fields]
    if kind in ("topics", "open"):
        yield from ((kind.removesuffix("s"), int(part[0]), 1) for part in parts)
    elif kind == "q":
        for question, answer in parts:
            yield from (("q", int(question), 1), ("ans", int(answer), 1))
    else:
        value = OPTIONAL if kind.endswith("?") else 1
        yield "first", min(int(cue) for _, cue in parts), value
        for role, cue in parts:
            yield from ((role, int(cue), value), (kind.rstrip("?"), int(cue), value))


def annotated_meetings(folder: Path, kinds: tuple[str, ...]) -> Iterator[Talk]:
    """AMI and ICSI, whose annotators linked cues to items but gave them no roles."""
    for path in sorted(folder.glob("*.gold.json")):
        gold = json.loads(path.read_text("utf-8"))
        known = (*kinds, "topic") if gold["topics"] else kinds
        talk = _cues(path.with_name(path.name.replace(".gold.json", ".vtt")), known)
        for kind in kinds:
            for cue in (cue for item in gold[f"{kind}s"] for cue in item["cues"]):
                talk.lines[cue - 1].targets[kind] = 1
        for topic in gold["topics"]:
            talk.lines[topic["first_cue"] - 1].targets["topic"] = 1
        yield talk


def _cues(path: Path, known: tuple[str, ...]) -> Talk:
    talk = Talk([], known)
    speaker = None
    for cue in webvtt.read(str(path)):
        text = " ".join(cue.text.split())
        name, colon, rest = text.partition(": ")
        if cue.voice:
            speaker = cue.voice
        elif colon:
            speaker, text = name, rest
        talk.lines.append(Said(speaker, text))
    return talk


def corpora(data: Path) -> dict[str, list[Talk]]:
    return {
        "talk": list(written_talk()),
        "meetings": list(written_meetings()),
        "zoom": list(zoom_calls(data)),
        "ami": list(annotated_meetings(data / "ami" / "train", ("action", "decision"))),
        "icsi": list(annotated_meetings(data / "icsi" / "train", ("decision",))),
    }
