"""The transcript's lines, with all that can be done to them."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from core.corrections import edits
from core.packet.markup import shorten
from core.packet.phrases import kind_name
from core.transcript import Segment
from ui.meeting.item_dialogs import (
    ItemDialog,
    change_speaker,
    edit_line,
    rename_speaker,
    rename_topic,
)
from ui.meeting.minutes_rows import person_chip, symbol_of
from ui.meeting.open_meeting import OpenMeeting
from ui.style.theme import BODY
from ui.widgets.basics import action, popup
from ui.widgets.row import MAX_SHOWN, Chip, Mark, Picture, Row
from ui.widgets.row_list import RowList

NAMED_EVERY = 5  # lines, so that a long turn never loses its speaker
DOUBTFUL = 0.5  # Whisper's probability for a word


class LinesView(RowList):
    def __init__(self, meeting: OpenMeeting, *, inset: int = 16, size: int = BODY) -> None:
        super().__init__("Transcript", inset=inset, size=size, padding=5)
        self._meeting = meeting
        self._quoted = ("", "")
        self.sought: re.Pattern[str] | None = None
        self.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self._off = action(self, "Off the record", self._toggle_record, "O", local=True)
        self.new_item = action(self, "New item", self._make_item, "N", local=True)
        self.commands = (
            action(self, "Edit", self._edit, "E", "F2", local=True),
            action(self, "Speaker", self._change_speaker, "S", local=True),
            self.new_item,
            self._off,
        )
        self._copy = action(self, "Copy", self._copy_lines, "Ctrl+C", local=True)
        self.chosen.connect(meeting.show_line)
        self.opened.connect(self._edit)
        self.menu_wanted.connect(self._show_menu)
        self.selectionModel().selectionChanged.connect(self._offer)
        meeting.opened.connect(self.rewind)
        meeting.changed.connect(self.fill)
        meeting.line_wanted.connect(self.show_line)

    def show_line(self, segment_id: str, quote: str = "") -> None:
        self._quoted = (segment_id, quote)
        number = self._meeting.sheet.row_of[segment_id]
        self.refresh()
        if not (self.hasFocus() and self.current == number):
            self.select(number, centre=True)

    def follow(self, ms: int) -> None:
        """Keeps the line being played in sight, unless the user has scrolled away from it."""
        number = self._meeting.sheet.row_at(ms)
        if number != self.lit:
            watching = self.lit is None or number is None or abs(number - self.lit) > 2
            watching = watching or self._in_sight(self.lit or 0)
            self.lit = number
            if number is not None and watching and not self._in_sight(number, margin=80):
                self.reveal(number, centre=True)
            self.viewport().update()

    def _in_sight(self, number: int, margin: int = 0) -> bool:
        top, height = self.rowViewportPosition(number), self.rowHeight(number)
        return top + height > margin and top < self.viewport().height() - margin

    def fill(self) -> None:
        self.show_lazily(len(self._meeting.sheet.lines), self._line)
        self._offer()

    def _line(self, number: int) -> Row:
        sheet = self._meeting.sheet
        if number >= len(sheet.lines):  # another meeting has just been opened
            return Row("")
        line = sheet.lines[number]
        topic, off = sheet.topic_starts.get(line.id), line.id in sheet.off_record
        is_named = (
            topic or not number % NAMED_EVERY or sheet.lines[number - 1].speaker != line.speaker
        )
        original = sheet.original_texts.get(line.id)
        tags = [
            Chip(kind_name(item), "accent", symbol_of(item))
            for item in sheet.outline.items_on.get(line.id, ())
            if sheet.meeting.is_sure(item)
        ]
        tags += [Chip("Edited", symbol="edit")] if original else []
        tags += [Chip("Off the record", "warning", "lock")] if off else []
        return Row(
            line.text,
            line.id,
            heading=topic.title if topic else "",
            above=(person_chip(sheet, line.speaker),) if line.speaker and is_named else (),
            below=tuple(dict.fromkeys(tags)),
            gutter=sheet.time_of(line.id),
            tone="muted" if off else "text",
            struck=off,
            marks=tuple(self._marks(line)),
            pictures=tuple(
                Picture(str(sheet.folder.state / slide.file), slide.caption)
                for slide in sheet.slides_on.get(line.id, ())
            ),
            tooltip=f"Originally: {shorten(original, 600)}" if original else "",
        )

    def _marks(self, line: Segment) -> Iterator[Mark]:
        at = 0
        for word in line.words:
            if (found := line.text.find(word.text.strip(), at)) >= 0:
                at = found + len(word.text.strip())
                if word.probability < DOUBTFUL:
                    yield Mark(found, at, "doubt")
        if self.sought:
            for hit in self.sought.finditer(line.text, 0, MAX_SHOWN):
                yield Mark(*hit.span(), "match")
        quoted_in, quote = self._quoted
        if quoted_in == line.id and quote != line.text and (at := line.text.find(quote)) >= 0:
            yield Mark(at, at + len(quote), "match")

    def _selected(self) -> list[Segment]:
        lines = self._meeting.sheet.lines
        return [lines[number] for number in self.selected_rows() if number < len(lines)]

    def _are_off(self, lines: list[Segment]) -> bool:
        return bool(lines) and all(line.id in self._meeting.sheet.off_record for line in lines)

    def _offer(self) -> None:
        lines = self._selected()
        for command in self.commands:
            command.setEnabled(bool(lines))
        self._off.setText("Back on the record" if self._are_off(lines) else "Off the record")

    def _edit(self) -> None:
        edit_line(self, self._meeting, self._selected()[0])

    def _change_speaker(self) -> None:
        change_speaker(self, self._meeting, self._selected())

    def _make_item(self) -> None:
        ItemDialog(self, self._meeting, lines=self._selected()).open()

    def _toggle_record(self) -> None:
        lines = self._selected()
        edit = edits.PutBackOnRecord if self._are_off(lines) else edits.TakeOffRecord
        self._meeting.apply(edit(tuple(line.id for line in lines)))

    def _copy_lines(self) -> None:
        off = self._meeting.sheet.off_record
        lines = [line for line in self._selected() if line.id not in off]
        said = (f"{line.speaker}: {line.text}" if line.speaker else line.text for line in lines)
        QGuiApplication.clipboard().setText("\n".join(said))

    def _show_menu(self, spot: QPoint) -> None:
        meeting, line, menu = self._meeting, self._selected()[0], popup(self)
        menu.addActions([*self.commands, self._copy])
        menu.addSeparator()
        for slide in meeting.sheet.slides_on.get(line.id, ()):
            file = QUrl.fromLocalFile(meeting.sheet.folder.path / slide.file)
            menu.addAction(f"Open slide {slide.number}", partial(QDesktopServices.openUrl, file))
        if speaker := line.speaker:
            menu.addAction(
                "Rename or merge speaker…", lambda: rename_speaker(self, meeting, speaker)
            )
        if topic := meeting.sheet.outline.topic_of.get(line.id):
            menu.addAction("Rename topic…", lambda: rename_topic(self, meeting, topic))
        menu.popup(spot)
