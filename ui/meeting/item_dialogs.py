"""Dialogs for an item, a line, a speaker and the meeting's date."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QComboBox, QWidget

from core.corrections import edits
from core.due_dates import resolve_due
from core.findings import ACTION, DECISION, QUESTION, Item, Topic
from core.packet.markup import one_line, shorten
from core.packet.phrases import day, words_of
from core.transcript import Segment
from ui.meeting.open_meeting import OpenMeeting
from ui.style.icons import icon
from ui.widgets.basics import across, button, choice, field, label
from ui.widgets.dialogs import Dialog, ask_text, form, text_box

PERSON_NAMES = {ACTION: "Owner", DECISION: "Decided by", QUESTION: "Asked by"}


def person_choice(meeting: OpenMeeting, name: str, chosen: str | None) -> QComboBox:
    box = choice(name, [(each, each) for each in meeting.sheet.colour_of])
    box.setEditable(True)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setCurrentText(chosen or "")
    return box


class ItemDialog(Dialog):
    """Changes `item`, or makes a new one from `lines`."""

    def __init__(
        self,
        parent: QWidget,
        meeting: OpenMeeting,
        item: Item | None = None,
        lines: Sequence[Segment] = (),
    ) -> None:
        super().__init__(parent, "Edit item" if item else "New item", "Save", 520)
        self._meeting, self._item, self._lines = meeting, item, lines
        said = item.citation.quote if item else " ".join(line.text for line in lines[:20])
        own = [each.kind for each in meeting.sheet.meeting.findings.entity_kinds]
        kind = item.kind if item else ACTION
        kinds = dict.fromkeys((*PERSON_NAMES, *own, kind))
        self.kind = choice("Kind", [(words_of(each), each) for each in kinds], kind)
        self.text = text_box("Text", item.text if item else shorten(said, 300), one_line=True)
        self.text.setFixedHeight(84)
        self.person = person_choice(meeting, "Person", item.person if item else None)
        self.due = field("Due", "Such as Friday, or 2027-03-05", (item and item.due) or "")
        self._day = label("", "small")
        pick = button("Pick a day", self._pick_day, "icon", "calendar")
        self._when = across(self.due, self._day, pick, grow=self.due)
        self._rows = form(
            ("Kind", self.kind), ("Text", self.text), ("Person", self.person), ("Due", self._when)
        )
        self.hold(label(f"“{shorten(said, 300)}”", "muted", wrap=True), self._rows)
        self.text.setFocus()
        self.text.selectAll()
        self.kind.currentIndexChanged.connect(self._look_over)
        self.text.textChanged.connect(self._look_over)
        self.due.textChanged.connect(self._look_over)
        self.accepted.connect(self._save)
        self._look_over()

    @property
    def _can_be_due(self) -> bool:
        return self.kind.currentData() not in (DECISION, QUESTION)

    def _due_on(self) -> dt.date | None:
        return resolve_due(self.due.text(), self._meeting.sheet.meeting.record.date)

    def _look_over(self) -> None:
        self.confirm.setEnabled(bool(self.text.toPlainText().strip()))
        self._day.setText(day(date) if (date := self._due_on()) else "")
        self._rows.setRowVisible(self._when, self._can_be_due)
        role = PERSON_NAMES.get(self.kind.currentData(), "Person")
        self._rows.labelForField(self.person).setProperty("text", role)

    def _pick_day(self) -> None:
        ask_date(self, "Due date", self._due_on(), lambda d: self.due.setText(str(d or "")))

    def _save(self) -> None:
        item, kind, text = self._item, self.kind.currentData(), one_line(self.text.toPlainText())
        person = self.person.currentText().strip() or None
        due = (self._can_be_due and self.due.text().strip()) or None
        if not item:
            ids = tuple(line.id for line in self._lines)
            self._meeting.apply(edits.AddItem(kind, ids, text, person, due))
            self._meeting.services.toast.say("Added to the minutes.")
        elif kind != item.kind:  # its id says its kind, so it makes way for a new one
            ids = tuple(dict.fromkeys(citation.segment_id for citation in item.citations))
            new = edits.AddItem(kind, ids, text, person, due)
            self._meeting.apply(new, edits.RejectItem(item.id))
        else:
            changes = (
                (text != item.text, edits.RewordItem(item.id, text)),
                (person != item.person, edits.AssignItem(item.id, person)),
                (self._can_be_due and due != item.due, edits.SetDue(item.id, due)),
            )
            self._meeting.apply(*(edit for differs, edit in changes if differs))


def edit_line(parent: QWidget, meeting: OpenMeeting, line: Segment) -> None:
    dialog = Dialog(parent, f"Edit the line at {meeting.sheet.time_of(line.id)}", "Save", 560)
    box = text_box("Line", line.text, one_line=True)
    original = meeting.sheet.original_texts.get(line.id)
    note = f"Originally: {shorten(original, 400)}" if original else "The original wording is kept."
    dialog.hold(box, label(note, "small", wrap=True), grow=box)
    box.textChanged.connect(lambda: dialog.confirm.setEnabled(bool(box.toPlainText().strip())))
    dialog.accepted.connect(lambda: meeting.apply(edits.EditLine(line.id, box.toPlainText())))
    dialog.open()


def rename_speaker(parent: QWidget, meeting: OpenMeeting, old: str) -> None:
    dialog = Dialog(parent, f"Rename {shorten(old, 60)}", "Rename", 420)
    name = person_choice(meeting, "Name", old)

    def look_over(typed: str) -> None:
        merges = typed.strip() != old and typed.strip() in meeting.sheet.colour_of
        dialog.confirm.setText("Merge" if merges else "Rename")
        dialog.confirm.setEnabled(bool(typed.strip()))

    name.currentTextChanged.connect(look_over)
    dialog.hold(name, label("Choose another speaker to merge the two.", "small"))
    dialog.accepted.connect(lambda: meeting.apply(edits.RenameSpeaker(old, name.currentText())))
    dialog.open()
    if line := name.lineEdit():
        line.selectAll()


def rename_topic(parent: QWidget, meeting: OpenMeeting, topic: Topic) -> None:
    def rename(title: str) -> None:
        meeting.apply(edits.RenameTopic(topic.id, title))

    ask_text(parent, "Rename topic", topic.title, rename)


def change_speaker(parent: QWidget, meeting: OpenMeeting, lines: Sequence[Segment]) -> None:
    dialog = Dialog(parent, "Who said this?", "Save", 420)
    name = person_choice(meeting, "Speaker", lines[0].speaker)
    ids = tuple(line.id for line in lines)
    dialog.hold(name, label("Choose a speaker, or type a new name.", "small"))
    dialog.accepted.connect(lambda: meeting.apply(edits.SetSpeaker(ids, name.currentText())))
    dialog.open()
    if line := name.lineEdit():
        line.selectAll()


def ask_date(
    parent: QWidget, title: str, date: dt.date | None, then: Callable[[dt.date | None], object]
) -> None:
    dialog = Dialog(parent, title, "Set", 360)
    calendar = QCalendarWidget()
    calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
    for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(weekend, QTextCharFormat())
    for name, symbol in (("prev", "left"), ("next", "right")):
        if arrow := calendar.findChild(QWidget, f"qt_calendar_{name}month"):
            arrow.setProperty("icon", icon(symbol))
    if date:
        calendar.setSelectedDate(QDate(date.year, date.month, date.day))
    calendar.activated.connect(dialog.accept)
    clear = button("No date", partial(then, None), "quiet")
    clear.clicked.connect(dialog.reject)
    dialog.hold(calendar, aside=(clear,))

    def answer() -> None:
        chosen = calendar.selectedDate()
        then(dt.date(chosen.year(), chosen.month(), chosen.day()))

    dialog.accepted.connect(answer)
    calendar.setFocus()
    dialog.open()
