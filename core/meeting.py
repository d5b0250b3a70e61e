"""One meeting, whole: all that pages, mindmaps and exports are made from."""

import datetime as dt

from msgspec import Struct

from core.due_dates import resolve_due
from core.findings import ID_PREFIXES, Findings, Item
from core.options import PacketOptions
from core.slides import Slide
from core.transcript import Transcript


class Record(Struct, frozen=True):
    """How a packet was made."""

    packet_id: str
    title: str
    date: dt.date | None
    generated_at: dt.datetime
    profile: str
    domain: str
    models: dict[str, str] = {}  # by role: speech, speakers, extractor, writer
    options: PacketOptions = PacketOptions()
    remarks: tuple[str, ...] = ()  # such as why a lesser profile ran
    recording: str | None = None  # a local path: never in a page or an export
    word_timestamps: bool = False  # whether the packet gets a words.json
    domain_source: str | None = None  # what finds the domain again; it too may be a local path

    @property
    def domain_again(self) -> str:
        return self.domain_source or self.domain


class Meeting(Struct, frozen=True):
    record: Record
    transcript: Transcript
    findings: Findings
    slides: tuple[Slide, ...] = ()

    def items(self, kind: str) -> list[Item]:
        return [item for item in self.findings.items if item.kind == kind]

    def entities(self) -> list[Item]:
        return [item for item in self.findings.items if item.kind not in ID_PREFIXES]

    def is_sure(self, item: Item) -> bool:
        return item.confirmed or item.confidence >= self.record.options.confidence_threshold

    def standing(self) -> list[Item]:
        """What a summary may state: the sure items that are not ticked off."""
        return [item for item in self.findings.items if self.is_sure(item) and not item.done]

    def due_on(self, item: Item) -> dt.date | None:
        return resolve_due(item.due, self.record.date) if item.due else None


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).replace(microsecond=0)
