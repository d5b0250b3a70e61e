"""The meeting that is open: every view reads its sheet and sends it their edits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.corrections.desk import Desk
from core.corrections.edits import Edit
from core.packet.publish import publish
from core.review.result import Review
from core.review.review import review_packet
from core.storage.folder import PacketFolder
from ui.meeting.sheet import Sheet
from ui.services import Services


@dataclass(frozen=True)
class Checked:
    review: Review
    warnings: tuple[str, ...] = ()


class OpenMeeting(QObject):
    opened = Signal()  # another meeting; `changed` follows
    changed = Signal()
    checked_again = Signal()  # the pages on disk and their review are up to date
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
            desk = Desk(PacketFolder(path))
            return desk, Sheet(desk)

        def show(loaded: tuple[Desk, Sheet]) -> None:
            is_other = path != self.path
            self._desk, self.sheet = loaded
            if is_other:
                self.checked = None
                self.opened.emit()
            self.changed.emit()
            then()
            # A crash may have come between a correction and its pages.
            corrected = self.sheet.undo_label or self.sheet.redo_label
            self._check(path, rewrite=bool(corrected))

        self.services.edits.submit(self, load, show, latest="open")

    def let_go(self) -> None:
        self._desk = None

    def apply(self, *edits: Edit) -> None:
        self._change(lambda desk: [desk.apply(edit) for edit in edits])

    def undo(self) -> None:
        self._change(Desk.undo)

    def redo(self) -> None:
        self._change(Desk.redo)

    def refresh(self) -> None:
        """Takes in what other programs have done to the packet."""
        if not (desk := self._desk):
            return

        def show(sheet: Sheet | None) -> None:
            if sheet and desk is self._desk:
                self._show(sheet)
            self._check(desk.folder.path, rewrite=False)

        self.services.edits.submit(self, lambda: Sheet(desk) if desk.refresh() else None, show)

    def show_line(self, segment_id: str, quote: str = "", *, play: bool = True) -> None:
        if segment_id in self.sheet.row_of:
            self.line_wanted.emit(segment_id, quote, play)

    def write_out(self) -> None:
        """At the very end, once the lanes have stopped."""
        for path in self._unpublished:
            if PacketFolder(path).is_whole:
                publish(PacketFolder(path))

    def _change(self, change: Callable[[Desk], object]) -> None:
        if not (desk := self._desk):
            return
        self._changes += 1
        self._unpublished[desk.folder.path] = self._changes

        def work() -> Sheet:
            change(desk)
            return Sheet(desk)

        def show(sheet: Sheet) -> None:
            if desk is self._desk:
                self._show(sheet)
            self._check(desk.folder.path, rewrite=True)

        self.services.edits.submit(self, work, show)

    def _show(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.changed.emit()

    def _check(self, path: Path, *, rewrite: bool) -> None:
        change = self._unpublished.get(path)
        threshold = self.sheet.meeting.record.options.quality_threshold

        def work() -> Checked:
            if rewrite or change:
                published = publish(PacketFolder(path))
                return Checked(published.review, published.warnings)
            return Checked(review_packet(path, threshold))

        done = partial(self._take_review, path, change)
        self.services.pages.submit(self, work, done, latest=str(path))

    def _take_review(self, path: Path, change: int | None, checked: Checked) -> None:
        if change and self._unpublished.get(path) == change:
            del self._unpublished[path]
            self.services.packet_changed.emit(path)
        if path == self.path:
            self.checked = checked
            self.checked_again.emit()
