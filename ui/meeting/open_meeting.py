"""The meeting that is open: every view reads its sheet and sends it their edits."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from core.errors import MinutebookError
from core.meeting import Record
from core.review.result import Review
from core.storage.folder import PacketFolder
from ui.services import Services

if TYPE_CHECKING:  # the rest is imported in the background, so that the window is up sooner
    from core.corrections.desk import Desk
    from core.corrections.edits import Edit
    from ui.meeting.sheet import Sheet


@dataclass(frozen=True)
class Checked:
    review: Review
    warnings: tuple[str, ...] = ()


class OpenMeeting(QObject):
    opened = Signal()  # another meeting; `changed` follows
    changed = Signal()
    checked_again = Signal()  # the pages on disk and their review are up to date
    lost = Signal()  # its folder has been moved or deleted
    line_wanted = Signal(str, str, bool)  # a segment's id, a quote in it, and whether to play
    sheet: Sheet  # from the first `opened` on

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.services = services
        self.checked: Checked | None = None
        self._desk: Desk | None = None
        self._unpublished: dict[Path, int] = {}  # the number of each packet's last change
        self._changes = 0

    @property
    def path(self) -> Path | None:
        return self._desk.folder.path if self._desk else None

    def open(self, path: Path, then: Callable[[], object]) -> None:
        def load() -> tuple[Desk, Sheet]:
            desk = _desk_at(path)
            return desk, _sheet_of(desk)

        def show(loaded: tuple[Desk, Sheet]) -> None:
            is_other = path != self.path
            self._desk, self.sheet = loaded
            if is_other:
                self.checked = None
                self.opened.emit()
            self.changed.emit()
            then()
            # A crash may have come between a correction and its pages.
            if self.sheet.undo_label or self.sheet.redo_label:
                self._note_change(path)
            self._check(path)

        self.services.edits.submit(self, load, show, latest="open")

    def let_go(self) -> None:
        self._desk = None

    def apply(self, *edits: Edit) -> None:
        self._change(lambda desk: [desk.apply(edit) for edit in edits])

    def apply_elsewhere(self, path: Path, edit: Edit) -> None:
        """To a meeting that need not be the open one."""
        if path == self.path:
            self.apply(edit)
            return
        number = self._note_change(path)
        self.services.edits.submit(
            self, lambda: _desk_at(path).apply(edit), lambda _: self._follow_up(path, number)
        )

    def undo(self) -> None:
        self._change(lambda desk: desk.undo())

    def redo(self) -> None:
        self._change(lambda desk: desk.redo())

    def refresh(self) -> None:
        """Takes in what other programs have done to the packet."""
        if not (desk := self._desk):
            return

        def show(sheet: Sheet | None) -> None:
            if sheet and desk is self._desk:
                self._show(sheet)
            if self.checked and self.checked.warnings:  # only writing finds out if they still hold
                self._note_change(desk.folder.path)
            self._check(desk.folder.path)

        def failed(fault: str) -> None:
            if desk is self._desk and not desk.folder.is_whole:
                self.lost.emit()
                fault = f"{desk.folder.path} has been moved or deleted, so the meeting was closed."
            self.services.toast.warn(fault)

        self.services.edits.submit(
            self, lambda: _sheet_of(desk) if desk.refresh() else None, show, failed
        )

    def show_line(self, segment_id: str, quote: str = "", *, play: bool = True) -> None:
        if segment_id in self.sheet.row_of:
            self.line_wanted.emit(segment_id, quote, play)

    def write_out(self) -> None:
        """At the very end, once the lanes have stopped."""
        for path in self._unpublished:
            with suppress(MinutebookError):  # the pages catch up when it is next opened
                _publish(path)

    def _change(self, change: Callable[[Desk], object]) -> None:
        if not (desk := self._desk):
            return
        number = self._note_change(desk.folder.path)

        def work() -> Sheet:
            change(desk)
            return _sheet_of(desk)

        def show(sheet: Sheet) -> None:
            if desk is self._desk:
                self._show(sheet)
            self._follow_up(desk.folder.path, number)

        def failed(fault: str) -> None:
            self.services.toast.warn(fault)
            self._follow_up(desk.folder.path, number)

        self.services.edits.submit(self, work, show, failed)

    def _note_change(self, path: Path) -> int:
        self._changes += 1
        self._unpublished[path] = self._changes
        return self._changes

    def _follow_up(self, path: Path, change: int) -> None:
        """The library and the pages wait for the last of several changes in a row."""
        if self._unpublished.get(path, change) == change:
            self.services.packet_changed.emit(path)
            self._check(path)

    def _show(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.changed.emit()

    def _check(self, path: Path) -> None:
        """Reviews the packet, after writing its pages again if it has been changed."""
        change = self._unpublished.get(path)
        work = partial(_publish if change else _review, path)
        done = partial(self._take_review, path, change)
        self.services.pages.submit(self, work, done, latest=str(path))

    def _take_review(self, path: Path, change: int | None, checked: Checked) -> None:
        if change and self._unpublished.get(path) == change:
            del self._unpublished[path]
        if path == self.path:
            self.checked = checked
            self.checked_again.emit()


def _desk_at(path: Path) -> Desk:
    from core.corrections.desk import Desk

    return Desk(PacketFolder(path))


def _sheet_of(desk: Desk) -> Sheet:
    from ui.meeting.sheet import Sheet

    return Sheet(desk)


def _publish(path: Path) -> Checked:
    from core.packet.publish import publish

    published = publish(PacketFolder(path))
    return Checked(published.review, published.warnings)


def _review(path: Path) -> Checked:
    from core.review.review import review_packet

    options = PacketFolder(path).require("record", Record).options
    return Checked(review_packet(path, options.quality_threshold))
