"""Laying a log of edits over a meeting, which may come from a later run than they do."""

from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from core.corrections import edits
from core.corrections.draft import Draft
from core.corrections.finder import main_line, mostly_in, touching
from core.corrections.marks import Entry, Stretch, people_in
from core.corrections.perform import free_id, perform
from core.corrections.wording import ALIKE, Rewording, find_alike, likeness
from core.errors import UsageError
from core.findings import Citation, Item
from core.meeting import Meeting
from core.packet.markup import ELLIPSIS, shorten
from core.storage.files import digest
from core.transcript import clock, number_of

ITEM_REACH = 3  # lines by which two runs may differ on where an item was said


class Unplaced(UsageError):
    def __init__(self) -> None:
        super().__init__("The meeting was processed again meanwhile. Make the correction again.")


def basis_of(meeting: Meeting) -> str:
    return digest(msgspec.json.encode((meeting.transcript.segments, meeting.findings)))[:16]


def replay(original: Meeting, basis: str, entries: Iterable[Entry]) -> tuple[Draft, list[str]]:
    """The draft, and a sentence on each edit that has no place in it."""
    draft = Draft.of(original)
    carrier, unplaced = Carrier(draft, basis), []
    for entry in entries:
        try:
            carrier.carry_out(entry)
        except UsageError:
            unplaced.append(_unplaced(entry))
    return draft, unplaced


def _unplaced(entry: Entry) -> str:
    edit, times = entry.edit, entry.stretches[0].times if entry.stretches else None
    given = (getattr(edit, name, None) for name in ("new", "speaker", "title", "text"))
    detail = "".join(f" '{shorten(text, 60)}'" for text in given if text)
    if isinstance(edit, edits.TakeOffRecord):
        return (
            "Lines that were taken off the record were not found in the meeting as it was last "
            "processed. Check the transcript for them before you send it."
        )
    return (
        f"A correction ({edit.label}{detail}{f' at {clock(times[0])}' if times else ''}) has no "
        "place in the meeting as it was last processed. It is kept; check that part yourself."
    )


class Carrier:
    """Performs entries, first finding what those of another run pointed at."""

    def __init__(self, draft: Draft, basis: str) -> None:
        self._draft = draft
        self._basis = basis
        self._found: dict[tuple[str, str], str] = {}  # (basis, id there) to the id here

    def carry_out(self, entry: Entry) -> None:
        draft = self._draft
        if entry.basis == self._basis:
            perform(draft, entry.edit)
            return
        people = {key: self._person(entry, name) for key, name in people_in(entry.edit).items()}
        edit = replace(entry.edit, **people)
        match edit:
            case edits.TakeOffRecord():
                self._hide(entry.stretches)
            case edits.PutBackOnRecord():
                draft.off_record = {line.id for line in touching(draft, entry.stretches)}
            case edits.SetSpeaker():
                lines = tuple(line.id for line in mostly_in(draft, entry.stretches))
                perform(draft, replace(edit, segment_ids=lines))
            case edits.EditLine():
                self._edit_lines(entry.stretches[0], edit.text)
            case edits.AddItem():
                self._add_item(entry, edit)
            case edits.RenameTopic():
                perform(draft, replace(edit, topic_id=self._topic(entry, edit.topic_id)))
            case edits.ItemEdit():
                if name := self._item(entry, edit):
                    perform(draft, replace(edit, item_id=name))
            case _:
                perform(draft, edit)

    def _hide(self, stretches: Sequence[Stretch]) -> None:
        found = [touching(self._draft, [stretch]) for stretch in stretches]
        self._draft.off_record |= {line.id for lines in found for line in lines}
        if not all(found):
            raise Unplaced

    def _person(self, entry: Entry, name: str) -> str:
        """Labels such as "Speaker 2" are dealt out afresh by each run that listens."""
        draft = self._draft
        theirs = next((line for line in draft.lines.values() if line.speaker == name), None)
        settled = theirs and (theirs.detection != "voice" or (name, "speaker") in draft.typed)
        if settled or name not in entry.voices:
            return name
        lines = (main_line(draft, stretch) for stretch in entry.voices[name])
        now = _majority([line.speaker if line else None for line in lines])
        # Someone whom the user has named is not taken for another person.
        if (now, "speaker") in draft.typed and now not in people_in(entry.edit).values():
            raise Unplaced
        return now

    def _topic(self, entry: Entry, old: str) -> str:
        topic_of = {line: t.id for t in self._draft.topics.values() for line in t.segment_ids}
        lines = (main_line(self._draft, stretch) for stretch in entry.stretches)
        now = _majority([topic_of.get(line.id) if line else None for line in lines], share=0)
        if now in self._claimed(entry.basis, but=old):
            raise Unplaced
        self._found[entry.basis, old] = now
        return now

    def _claimed(self, basis: str, but: str) -> set[str]:
        """Two things of one run are never both taken for the same thing of this one."""
        return {now for key, now in self._found.items() if key[0] == basis and key[1] != but}

    def _edit_lines(self, stretch: Stretch, text: str) -> None:
        """The user's wording replaces that stretch, across however many lines it now is."""
        lines = touching(self._draft, [stretch])
        heard = " ".join(line.text for line in lines)
        if text in heard and len(text) >= len(stretch.text) and stretch.text not in heard:
            return
        found = find_alike(stretch.text, heard) or find_alike(text, heard)
        if not found:
            raise Unplaced
        change = Rewording(heard, heard[: found[0]] + text + heard[found[1] :])
        pieces = change.pieces([len(line.text) + 1 for line in lines])
        for line, piece in zip(lines, pieces, strict=True):
            perform(self._draft, edits.EditLine(line.id, piece.strip() or ELLIPSIS))

    def _add_item(self, entry: Entry, edit: edits.AddItem) -> None:
        draft = self._draft
        lines = mostly_in(draft, entry.stretches) or touching(draft, entry.stretches)
        text = edit.text or shorten(" ".join(stretch.text for stretch in entry.stretches), 300)
        names = tuple(line.id for line in lines)
        doubles = [
            item.id
            for item in draft.items.values()
            if (item.kind, item.confirmed) == (edit.kind, False)
            and item.citation.segment_id in names
            and likeness(item.text, text) >= ALIKE
        ]
        perform(draft, replace(edit, segment_ids=names, text=text))
        for name in doubles:  # this run found for itself what the user had added
            del draft.items[name]
            draft.rejected.discard(name)

    def _item(self, entry: Entry, edit: edits.ItemEdit) -> str | None:
        """Its id here. An item that this run lacks is made again, unless it was rejected."""
        key = (entry.basis, edit.item_id)
        if self._found.get(key) in self._draft.items:
            return self._found[key]
        if entry.item is None:
            raise Unplaced
        name = self._same_item(entry, entry.item)
        if name is None and not isinstance(edit, edits.RejectItem):
            name = self._make_again(entry, entry.item)
        if name:
            self._found[key] = name
        return name

    def _same_item(self, entry: Entry, old: Item) -> str | None:
        places = [number_of(line.id) for line in touching(self._draft, entry.stretches[:1])]
        claimed = self._claimed(entry.basis, but=old.id)
        fits = {}
        for item in self._draft.items.values():
            if places and item.kind == old.kind and item.id not in claimed:
                distance = min(abs(number_of(item.citation.segment_id) - at) for at in places)
                if distance <= ITEM_REACH:
                    same_quote = likeness(item.citation.quote, old.citation.quote) >= ALIKE
                    bonus = ALIKE if entry.alone and not distance and same_quote else 0
                    fits[item.id] = likeness(item.text, old.text) + bonus - 5 * distance
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best and fits[best] >= ALIKE else None

    def _make_again(self, entry: Entry, old: Item) -> str:
        moved = [self._citation(*pair) for pair in zip(old.evidence, entry.stretches, strict=True)]
        if moved[0] is None:
            raise Unplaced
        name = free_id(self._draft, old.kind)
        self._draft.items[name] = replace(
            old,
            id=name,
            citation=moved[0],
            supporting=tuple(filter(None, moved[1 : len(old.citations)])),
            answer=old.answer and moved[-1],
            relationships=(),
            context=(),
        )
        return name

    def _citation(self, old: Citation, stretch: Stretch) -> Citation | None:
        lines = touching(self._draft, [stretch])
        if not lines:
            return None
        line = max(lines, key=lambda line: likeness(line.text, old.quote))
        start, end = find_alike(old.quote, line.text) or (0, len(line.text))
        return Citation(line.id, line.text[start:end])


def _majority(votes: list[str | None], share: float = 0.5) -> str:
    for winner, count in Counter(filter(None, votes)).most_common(1):
        if count > share * len(votes):
            return winner
    raise Unplaced
