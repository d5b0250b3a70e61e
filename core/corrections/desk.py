"""Where one packet is corrected."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.corrections.draft import Draft
from core.corrections.edits import Edit
from core.corrections.load import load_original
from core.corrections.log import LOCK, Log, read_log, write_log
from core.corrections.marks import mark
from core.corrections.perform import perform
from core.corrections.replay import Carrier, basis_of, replay
from core.corrections.withhold import on_the_record
from core.errors import MinutebookError
from core.findings import Item
from core.meeting import Meeting
from core.packet.publish import Published, publish
from core.storage.folder import ORIGINAL, PacketFolder, state_stamp
from core.storage.locks import lock_for
from core.transcript import Segment


class Desk:
    """Each change is on disk when its call returns; the pages follow at `publish`.

    One thread at a time may change a desk, and any may publish. Other desks and other processes
    may work on the same packet: every change first takes in theirs.
    """

    meeting: Meeting  # corrected, and without what is off the record or rejected
    unplaced: tuple[str, ...]  # a sentence on each edit that a later run has no place for
    _draft: Draft
    _log: Log

    def __init__(self, folder: PacketFolder) -> None:
        self.folder = folder
        self._read_original()
        self._rebuild(read_log(folder))

    @property
    def lines(self) -> tuple[Segment, ...]:
        """Corrected, and with those off the record among them. Not for sending."""
        return tuple(self._draft.lines.values())

    @property
    def off_record(self) -> frozenset[str]:
        return frozenset(self._draft.off_record)

    @property
    def rejected(self) -> tuple[Item, ...]:
        """Accepting one brings it back."""
        draft = self._draft
        return tuple(item for item in draft.items.values() if item.id in draft.rejected)

    def original_text(self, segment_id: str) -> str | None:
        """A line's wording before any correction, where that differs."""
        text = self._original_texts[segment_id]
        return None if text == self._draft.lines[segment_id].text else text

    @property
    def undo_label(self) -> str | None:
        return self._log.done[-1].edit.label if self._log.done else None

    @property
    def redo_label(self) -> str | None:
        return self._log.undone[-1].edit.label if self._log.undone else None

    def apply(self, edit: Edit) -> Meeting:
        """An edit that changes nothing leaves no step to undo. A wrong one is a UsageError."""
        seen, draft = self._draft, self._draft.copy()
        perform(draft, edit)
        # Marked on what the user saw, in case the meeting has been processed again since.
        entry = mark(seen, edit, self._basis)
        with self._up_to_date():
            if self._draft is not seen:
                draft = self._draft.copy()
                Carrier(draft, self._basis).carry_out(entry)
            if draft != self._draft:
                log = Log((*self._log.done, entry))
                write_log(self.folder, log)
                self._log, self._draft, self.meeting = log, draft, on_the_record(draft)
        return self.meeting

    def undo(self) -> Meeting:
        with self._up_to_date():
            if done := self._log.done:
                self._move_to(Log(done[:-1], (*self._log.undone, done[-1])))
        return self.meeting

    def redo(self) -> Meeting:
        with self._up_to_date():
            if undone := self._log.undone:
                self._move_to(Log((*self._log.done, undone[-1]), undone[:-1]))
        return self.meeting

    def refresh(self) -> bool:
        """Takes in a new run and others' edits, and says whether there were any."""
        seen = self._draft
        with self._up_to_date():
            return self._draft is not seen

    def publish(self) -> Published:
        """The slow part: the pages, the mindmaps and the review. It uses only the disk."""
        try:
            return publish(self.folder)
        except MinutebookError as error:
            raise type(error)(
                f"{error} The corrections are saved; `minutebook resume` brings the pages in line."
            ) from error

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        if self._stamp != self._stamp_on_disk():
            self._read_original()  # before the other lock, which is the order that `publish` keeps
        with lock_for(self.folder.path, LOCK):
            log = read_log(self.folder)
            if log != self._log or self._original is not self._draft.original:
                self._rebuild(log)
            yield

    def _stamp_on_disk(self) -> list[str]:
        return [state_stamp(str(self.folder.path), name) for name in ORIGINAL]

    def _read_original(self) -> None:
        stamp = self._stamp_on_disk()
        self._original = load_original(self.folder)
        self._stamp = stamp
        self._basis = basis_of(self._original)
        self._original_texts = {line.id: line.text for line in self._original.transcript.segments}

    def _move_to(self, log: Log) -> None:
        write_log(self.folder, log)
        self._rebuild(log)

    def _rebuild(self, log: Log) -> None:
        self._draft, unplaced = replay(self._original, self._basis, log.done)
        self._log, self.unplaced = log, tuple(unplaced)
        self.meeting = on_the_record(self._draft)
