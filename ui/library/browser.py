"""Leads from the sidebar to the pages that look across meetings, and adds or deletes one."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ui.widgets.basics import action
from ui.widgets.dialogs import ask_consent

if TYPE_CHECKING:
    from ui.library.actions_page import ActionsPage
    from ui.library.ask_page import AskPage
    from ui.library.results import ResultsPage
    from ui.library.search_page import SearchPage
    from ui.window import MainWindow

P = TypeVar("P", bound="ResultsPage")


class Browser:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._listing, self._sidebar = window, window.listing, window.sidebar
        self._sidebar.delete_wanted.connect(self.offer_delete)
        self._sidebar.ask.clicked.connect(lambda: self.show_ask())
        self._sidebar.open_actions.clicked.connect(self.show_actions)
        self._sidebar.search.textEdited.connect(self._search)
        self._sidebar.search.returnPressed.connect(self._go_to_hits)
        action(self._sidebar.search, "Go to the hits", self._go_to_hits, "Down", local=True)
        action(self._sidebar.search, "Stop searching", self._stop_searching, "Esc", local=True)

    @cached_property
    def search_page(self) -> "SearchPage":
        from ui.library.search_page import SearchPage

        page = self._add(SearchPage(self._listing))
        action(page, "Stop searching", self._stop_searching, "Esc", local=True)
        return page

    @cached_property
    def ask_page(self) -> "AskPage":
        from ui.library.ask_page import AskPage

        return self._add(AskPage(self._listing, self._window.meeting))

    @cached_property
    def actions_page(self) -> "ActionsPage":
        from ui.library.actions_page import ActionsPage

        return self._add(ActionsPage(self._listing, self._window.meeting))

    def show_ask(self, *, alone: bool = False) -> None:
        self._window.show_page(self.ask_page, self._sidebar.ask)
        self.ask_page.keep_to_meeting(alone)
        self.ask_page.setFocus()

    def show_actions(self) -> None:
        self._window.show_page(self.actions_page, self._sidebar.open_actions)
        self.actions_page.setFocus()

    def start_searching(self) -> None:
        self._sidebar.search.setFocus()
        self._sidebar.search.selectAll()
        self._search(self._sidebar.search.text())

    def add_copy(self, packet: Path) -> None:
        def show(path: Path) -> None:
            self._listing.reload()
            self._window.open_meeting(path)

        copy = partial(self._listing.library.add, packet)
        self._window.services.pages.submit(self._window, copy, show)

    def offer_delete(self, path: Path, title: str) -> None:
        window = self._window

        def gone(_: None) -> None:
            if path == window.meeting.path:
                window.close_meeting()
            self.ask_page.forget()
            self._listing.reload()
            window.services.toast.say("Moved to the trash.")

        def delete() -> None:
            if path == window.meeting.path:
                window.page.player.stop()
            window.services.pages.submit(window, partial(self._listing.library.delete, path), gone)

        detail = "Its packet, corrections and notes go with it. The recording stays where it is."
        ask_consent(window, f"Move {title} to the trash?", detail, "Move to the trash", delete)

    def _add(self, page: P) -> P:
        page.line_wanted.connect(self._window.open_meeting)
        return self._window.add_page(page)

    def _search(self, query: str) -> None:
        window = self._window
        if query.strip():
            self.search_page.search(query)
            window.show_page(self.search_page)
        elif self.search_page.isVisible():
            window.show_page(window.page if window.meeting.path else window.welcome)

    def _stop_searching(self) -> None:
        self._sidebar.search.clear()
        self._search("")
        if self._window.is_on_meeting:
            self._window.page.tab.setFocus()

    def _go_to_hits(self) -> None:
        if not self.search_page.isVisible():
            self._search(self._sidebar.search.text())
        if self.search_page.isVisible():
            self.search_page.setFocus()
            self.search_page.list.select_key(bool)
