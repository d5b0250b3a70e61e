"""The menu bar, which also holds the keys that work everywhere."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ui.widgets.basics import Handler, Keys, action, label
from ui.widgets.dialogs import Dialog, form

if TYPE_CHECKING:
    from ui.meeting.page import MeetingPage
    from ui.window import MainWindow

Key = QKeySequence.StandardKey
KEYS = (
    ("Enter", "Show the line and play from there"),
    ("Space", "Play or pause"),
    ("Alt+Left, Alt+Right", "Skip ten seconds"),
    ("R", "Review the next uncertain item"),
    ("A, X", "Accept or reject the item"),
    ("D", "Tick the item off"),
    ("E", "Edit the item, topic, line or speaker"),
    ("S", "Change the speaker of the selected lines"),
    ("N", "Make an item of the selected lines"),
    ("O", "Take the selected lines off the record, or put them back"),
    ("Ctrl+1, Ctrl+2…", "Go to a tab"),
    ("Ctrl+L", "Go to the list of meetings"),
)


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._of_meeting: list[QAction] = []
        bar, browser = window.menuBar(), window.browser

        file = bar.addMenu("&File")
        self._add(file, "&Open…", window.choose_files, Key.Open)
        self._add(
            file,
            "Open a &folder or a packet…",
            lambda: window.intake.choose_folder(),
            "Ctrl+Shift+O",
        )
        self._add(file, "&Paste a transcript", window.paste, Key.Paste)
        self._add(file, "Try the &example", window.try_example)
        file.addSeparator()
        self._on_page(file, "Send the &minutes…", lambda p: p.send_menu.preview_minutes(), "Ctrl+E")
        self._on_page(file, "E&xport the packet…", lambda page: page.send_menu.save_as("packet"))
        file.addSeparator()
        self._add(file, "&Settings…", window.open_settings, "Ctrl+,")
        self._add(file, "&Quit", window.close, "Ctrl+Q")

        edit = bar.addMenu("&Edit")
        self._undo = self._add(edit, "&Undo", lambda: window.meeting.undo(), Key.Undo)
        self._redo = self._add(
            edit, "&Redo", lambda: window.meeting.redo(), "Ctrl+Shift+Z", "Ctrl+Y"
        )
        edit.addSeparator()
        self._on_page(edit, "&Find and replace…", lambda p: p.start_finding(), Key.Find, "Ctrl+H")

        one = bar.addMenu("&Meeting")
        self._on_page(one, "&Review the uncertain items", lambda p: p.start_review(), "Ctrl+R")
        self._on_page(one, "&Play or pause", lambda page: page.player.toggle(), "Ctrl+P")
        one.addSeparator()
        self._on_page(one, "Re&name", lambda page: page.start_renaming())
        self._on_page(one, "Set the &date…", lambda page: page.ask_for_date())
        self._on_page(one, "Find the re&cording…", lambda page: page.player.find_recording())
        self._on_page(one, "Find the items &again…", lambda _: window.run_again())
        self._on_page(one, "As&k about this meeting", lambda _: browser.show_ask(alone=True))
        one.addSeparator()
        self._moves = one.addMenu("C&ollection")
        self._moves.aboutToShow.connect(
            lambda: window.sidebar.picker.offer_moves(self._moves, window.meeting.sheet.folder.path)
        )
        self._on_page(one, "Move to the &trash…", lambda _: window.delete_meeting())

        view = bar.addMenu("&View")
        self._add(view, "&Meetings", lambda: window.sidebar.meetings.setFocus(), "Ctrl+L")
        self._add(view, "&Search", browser.start_searching, "Ctrl+K", "Ctrl+Shift+F")
        self._add(view, "&Ask a question", browser.show_ask, "Ctrl+Shift+K")
        self._add(view, "&Open actions", browser.show_actions, "Ctrl+T")
        self._add(view, "In &progress", window.show_queue, "Ctrl+J")

        self._add(bar.addMenu("&Help"), "&Keys", self._show_keys, "F1")
        self.refresh()

    def refresh(self) -> None:
        is_open = self._window.is_on_meeting
        for command in self._of_meeting:
            command.setEnabled(is_open)
        sheet = self._window.meeting.sheet if is_open else None
        self._moves.setEnabled(bool(sheet and self._window.listing.holds(sheet.folder.path)))
        for command, verb, step in (
            (self._undo, "&Undo", sheet and sheet.undo_label),
            (self._redo, "&Redo", sheet and sheet.redo_label),
        ):
            command.setText(f"{verb} {step or ''}".strip())
            command.setEnabled(bool(step))

    def _add(self, menu: QMenu, text: str, handler: Handler, *keys: Keys) -> QAction:
        command = action(self._window, text, handler, *keys)
        menu.addAction(command)
        return command

    def _on_page(
        self, menu: QMenu, text: str, handler: Callable[["MeetingPage"], object], *keys: Keys
    ) -> None:
        self._of_meeting.append(self._add(menu, text, lambda: handler(self._window.page), *keys))

    def _show_keys(self) -> None:
        dialog = Dialog(self._window, "Keys", "Close")
        dialog.hold(form(*((keys, label(meaning)) for keys, meaning in KEYS)))
        dialog.dismiss.hide()
        dialog.open()
