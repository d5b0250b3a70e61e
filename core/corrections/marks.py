"""What an edit pointed at, by time and content, since ids do not outlive a new run."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from core.corrections import edits
from core.corrections.draft import Draft
from core.findings import Item
from core.transcript import Segment, span

SAMPLES = 15  # lines by which a speaker or a topic is known again


class Stretch(Struct, frozen=True):
    """Lines that follow one another."""

    text: str
    times: tuple[int, int] | None
    place: float  # how far into the transcript, from 0 to 1


class Entry(Struct, frozen=True, omit_defaults=True):
    edit: edits.Edit
    basis: str  # the digest of the lines and findings that the edit's ids belong to
    stretches: tuple[Stretch, ...] = ()
    voices: dict[str, tuple[Stretch, ...]] = {}  # for each speaker that it names
    item: Item | None = None  # as it was, so that it can be made again
    alone: bool = False  # whether no other item of its kind cited that line


def mark(draft: Draft, edit: edits.Edit, basis: str) -> Entry:
    """For an edit that fits `draft`, before it is performed."""
    marker = _Marker(draft)
    voices = {
        name: marker.samples(lines)
        for name in people_in(edit).values()
        if (lines := [line for line in draft.lines.values() if line.speaker == name])
    }
    match edit:
        case edits.PutBackOnRecord():  # what stays off is what must not be lost
            return Entry(edit, basis, marker.stretches(draft.off_record - set(edit.segment_ids)))
        case edits.SetSpeaker() | edits.TakeOffRecord() | edits.AddItem():
            return Entry(edit, basis, marker.stretches(edit.segment_ids), voices)
        case edits.EditLine():
            return Entry(edit, basis, marker.stretches([edit.segment_id]))
        case edits.RenameTopic():
            lines = [draft.lines[name] for name in draft.topics[edit.topic_id].segment_ids]
            return Entry(edit, basis, marker.samples(lines))
        case edits.ItemEdit():
            item = draft.items[edit.item_id]
            stretches = tuple(marker.stretch([draft.lines[c.segment_id]]) for c in item.evidence)
            alike = sum(
                (other.kind, other.citation.segment_id) == (item.kind, item.citation.segment_id)
                for other in draft.items.values()
            )
            return Entry(edit, basis, stretches, voices, item, alike == 1)
    return Entry(edit, basis, voices=voices)


def people_in(edit: edits.Edit) -> dict[str, str]:
    """The names in an edit, by field."""
    fields = ("old", "new", "speaker", "person")
    return {field: name for field in fields if (name := getattr(edit, field, None))}


class _Marker:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._place = {name: index for index, name in enumerate(draft.lines)}

    def stretch(self, lines: Sequence[Segment]) -> Stretch:
        place = self._place[lines[0].id] / len(self._place)
        return Stretch(" ".join(line.text for line in lines), span(lines), place)

    def stretches(self, names: Iterable[str]) -> tuple[Stretch, ...]:
        chosen = set(names)
        runs = groupby(self._draft.lines.values(), lambda line: line.id in chosen)
        return tuple(self.stretch(list(lines)) for is_chosen, lines in runs if is_chosen)

    def samples(self, lines: Sequence[Segment]) -> tuple[Stretch, ...]:
        """The longest line of each of a few equal parts."""
        size = -(-len(lines) // SAMPLES)
        parts = (lines[start : start + size] for start in range(0, len(lines), size))
        return tuple(self.stretch([max(part, key=lambda line: len(line.text))]) for part in parts)
