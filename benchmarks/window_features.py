"""What `benchmarks.window` does in the window.

Each `yield` ends a step. A string names the steps since the last one, and a Reader is waited for.
"""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core.corrections import edits
from core.exports.export import export
from core.exports.formats import FORMATS, Include
from core.recipes.catalogue import RECIPES
from ui.meeting.mindmap_tab import MindmapTab
from ui.meeting.minutes_tab import MinutesTab
from ui.meeting.notes_tab import NotesTab
from ui.meeting.packet_tab import PacketTab
from ui.meeting.quality_tab import QualityTab
from ui.meeting.transcript_tab import TranscriptTab
from ui.send.saving import save
from ui.window import MainWindow

Steps = Iterator[object]


def features(window: MainWindow, source: Path) -> Steps:
    yield window.intake.take_paths([source])
    yield "Preview a drop"
    yield QApplication.activeModalWidget().accept()
    yield "Make the minutes and show them"
    yield from _reading(window)
    yield from _correcting(window)
    yield from _sending(window, source.parent)
    yield from _library(window)


def _reading(window: MainWindow) -> Steps:
    page, packet = window.page, window.meeting.path
    window.close_meeting()
    yield window.open_meeting(packet)
    yield "Open"
    yield page.start_review()
    yield "Go to an item and its line"
    yield page.show_tab(PacketTab).browser
    longest = max(packet.glob("*.md"), key=lambda path: path.stat().st_size)
    page.tab.go_to(longest.name)
    yield page.tab.browser
    yield "Read the first and the longest page"
    yield page.show_tab(MindmapTab)
    yield page.tab.map.fold_all()
    yield "Draw and unfold the mindmap"
    yield page.show_tab(QualityTab)
    yield "Show the review"
    yield page.show_tab(NotesTab).summary
    yield "Show the summary"
    page.tab.notes.setPlainText("budget\nwho sends the data?\nnext meeting")
    while "who sends the data?" not in page.tab.summary.toPlainText():  # it waits for a pause
        yield page.tab.summary
    yield "Steer it with notes"
    bar = page.show_tab(TranscriptTab).lines.verticalScrollBar()
    for step in range(11):
        yield bar.setValue(bar.maximum() * step // 10)
    yield "Scroll the transcript, in ten jumps"
    page.start_finding()
    for query in ("t", "th", "the"):
        yield page.tab.sought.setText(query)
    yield "Find, with three keys"
    window.activateWindow()
    yield QApplication.sendEvent(window, QEvent(QEvent.Type.ActivationChange))
    yield "Come back to the window"


def _correcting(window: MainWindow) -> Steps:
    meeting = window.meeting
    line = meeting.sheet.lines[len(meeting.sheet.lines) // 2]
    first, *_ = items = meeting.sheet.meeting.findings.items
    yield window.page.show_tab(MinutesTab)
    for edit in (
        edits.SetDate(dt.date.today()),
        edits.RewordItem(first.id, "Something else is to be done"),
        edits.AddItem("action", (line.id,)),
        edits.EditLine(line.id, "Something else was said."),
        edits.RenameSpeaker(line.speaker, "Someone Else"),
        edits.TakeOffRecord((line.id,)),
        edits.Replace("the", "a", whole_words=True),
    ):
        yield meeting.apply(edit)
        yield edit.label
    yield meeting.undo()
    yield "Undo"
    yield meeting.redo()
    yield "Redo"
    for item in items[-5:]:
        meeting.apply(edits.AcceptItem(item.id))
    yield None
    yield "Accept five items in a row"
    packet = meeting.path
    window.close_meeting()
    yield window.open_meeting(packet)
    yield "Open with these corrections"


def _sending(window: MainWindow, folder: Path) -> Steps:
    menu, packet = window.page.send_menu, window.meeting.sheet.folder
    commands = {command.text().rstrip("…"): command for command in menu.actions()}
    yield commands["Copy as rich text"].trigger()
    yield "Copy the minutes"
    for name in (*(recipe.label for recipe in RECIPES.values()), "Minutes"):
        commands[name].trigger()
        preview = QApplication.activeModalWidget()
        yield preview.paper
        yield f"Preview: {name}"
        if name == "Minutes":
            preview.transcript.click()
            yield preview.paper
            yield "Preview: with the transcript"
        yield preview.reject()
    for name, kind in FORMATS.items():
        target, include = folder / f"sent{kind.suffix}", Include(transcript=True)
        work = partial(export, packet, name, target, include=include, overwrite=True)
        yield save(window.services, work)
        yield f"Save as {name}{', with the transcript' * (kind.subject == 'minutes')}"


def _library(window: MainWindow) -> Steps:
    browser = window.browser
    window.sidebar.search.setText("think")
    yield browser.start_searching()
    yield "Search"
    browser.show_ask()
    browser.ask_page.question.setText("What did we decide about the data?")
    yield browser.ask_page.question.returnPressed.emit()
    yield "Ask"
    yield browser.show_actions()
    yield "List the open actions"
    actions = browser.actions_page.list
    keys = (actions.row(number).key for number in range(actions.count))
    yield actions.ticked.emit(next(k for k in keys if k.meeting.packet == window.meeting.path))
    yield "Tick one off"
