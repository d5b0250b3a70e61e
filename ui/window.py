"""The main window: the library at the left, and one page at a time beside it."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from core.jobs.job import Job, Outcome
from core.jobs.queue import Entry
from core.options import ModelOptions, Options
from core.sources.source import Source
from ui.intake.intake import Intake
from ui.intake.runner import QueueRunner, name_of
from ui.library.listing import Listing
from ui.library.sidebar import Sidebar
from ui.meeting.open_meeting import OpenMeeting
from ui.menus import Menus
from ui.services import Services, Wiring
from ui.welcome import DropVeil, Welcome
from ui.widgets.basics import accept_as_copy, across, frame
from ui.widgets.dialogs import ask_consent

if TYPE_CHECKING:
    from ui.intake.queue_page import QueuePage
    from ui.library.actions_page import ActionsPage
    from ui.library.ask_page import AskPage
    from ui.library.search_page import SearchPage
    from ui.meeting.page import MeetingPage

FIRST_PAINT_MS = 30  # background work would fight the first paint for the interpreter
P = TypeVar("P", bound=QWidget)


class MainWindow(QMainWindow):
    bug_met = Signal(str)  # from any thread

    def __init__(self, wire: Wiring, example: Path) -> None:
        super().__init__()
        self._example = example
        self._is_shut = False
        self.services = Services(self, wire)
        self.runner = QueueRunner(self.services)
        self.listing = Listing(self.services)
        self.intake = Intake(self, self.listing, self.runner)
        self.meeting = OpenMeeting(self.services)
        self.sidebar, self.pages = Sidebar(self.listing), QStackedWidget()
        self.welcome = self._add(
            Welcome(self.intake.choose_files, self.intake.paste, self.try_example)
        )
        self.setCentralWidget(frame(across(self.sidebar, self.pages, gap=0)))
        self._veil = DropVeil(self)
        self._menus = Menus(self)
        self.setWindowTitle("Minutebook")
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1320, 860)))
        self.welcome.setFocus()
        self.sidebar.new.clicked.connect(self.intake.choose_files)
        self.sidebar.queue.clicked.connect(self.show_queue)
        self.sidebar.settings.clicked.connect(self.open_settings)
        self.sidebar.open_wanted.connect(self.open_meeting)
        self.sidebar.delete_wanted.connect(self._offer_delete)
        self.sidebar.ask.clicked.connect(lambda: self.show_ask())
        self.sidebar.open_actions.clicked.connect(self.show_actions)
        self.sidebar.search.textEdited.connect(self._search)
        self.sidebar.search.returnPressed.connect(self._go_to_hits)
        self.intake.packet_given.connect(self.open_meeting)
        self.intake.queued.connect(self.show_queue)
        self.runner.started.connect(lambda: self.queue_page)  # so that it misses no line
        self.runner.changed.connect(self._show_backlog)
        self.runner.progressed.connect(lambda _, done: self.sidebar.bar.setValue(round(done * 1e3)))
        self.runner.finished.connect(self._deliver)
        self.runner.failed.connect(self._report_failure)
        self.meeting.changed.connect(self._mark_page)
        self.bug_met.connect(self._report_bug)
        self._show_backlog()

    def begin(self, paths: Sequence[Path] = ()) -> None:
        """Starts what can wait until the window is up."""

        def start() -> None:
            self.listing.reload()
            self.runner.restore()
            self.services.warm_up()
            if paths:
                self.intake.take_paths(paths)

        QTimer.singleShot(FIRST_PAINT_MS, self, start)

    @cached_property
    def page(self) -> "MeetingPage":
        from ui.meeting.page import MeetingPage

        page = self._add(MeetingPage(self.meeting, self.listing))
        page.offers.domain_wanted.connect(self.run_again)
        page.offers.copy_wanted.connect(self._copy_into_library)
        self.meeting.changed.emit()
        return page

    @cached_property
    def queue_page(self) -> "QueuePage":
        from ui.intake.queue_page import QueuePage

        page = self._add(QueuePage(self.runner))
        page.open_wanted.connect(self.open_meeting)
        page.retry_wanted.connect(lambda entry: self.intake.review(entry.job, entry.collection))
        return page

    @cached_property
    def search_page(self) -> "SearchPage":
        from ui.library.search_page import SearchPage

        return self._add(SearchPage(self.listing))

    @cached_property
    def ask_page(self) -> "AskPage":
        from ui.library.ask_page import AskPage

        return self._add(AskPage(self.listing, self.meeting))

    @cached_property
    def actions_page(self) -> "ActionsPage":
        from ui.library.actions_page import ActionsPage

        return self._add(ActionsPage(self.listing, self.meeting))

    @property
    def is_on_meeting(self) -> bool:
        return self._is_on("page")

    def show_page(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        self._mark_page()

    def show_queue(self) -> None:
        self.show_page(self.queue_page)

    def show_ask(self, *, alone: bool = False) -> None:
        self.show_page(self.ask_page)
        self.ask_page.keep_to_meeting(alone)
        self.ask_page.setFocus()

    def show_actions(self) -> None:
        self.show_page(self.actions_page)
        self.actions_page.setFocus()

    def start_searching(self) -> None:
        self.sidebar.search.setFocus()
        self.sidebar.search.selectAll()
        self._search(self.sidebar.search.text())

    def delete_open_meeting(self) -> None:
        self._offer_delete(self.meeting.sheet.folder.path, self.meeting.sheet.meeting.record.title)

    def try_example(self) -> None:
        self.intake.take_paths([self._example])

    def open_meeting(self, path: Path, segment_id: str | None = None) -> None:
        def show() -> None:
            self.show_page(self.page)
            self.page.tab.setFocus()
            if segment_id:
                self.meeting.show_line(segment_id, play=False)

        self.meeting.open(path, show)

    def run_again(self, domain: str | None = None) -> None:
        sheet = self.meeting.sheet
        models = ModelOptions(self.services.settings.profile)
        options = Options(models, domain=domain or sheet.meeting.record.domain)
        packet = sheet.folder.path
        self.intake.review(Job(Source(str(packet)), str(packet.parent), options))

    def open_settings(self) -> None:
        from ui.settings.dialog import SettingsDialog

        SettingsDialog(self.services).open()

    def shut_down(self) -> None:
        if not self._is_shut:
            self._is_shut = True
            self.runner.close()
            self.services.close()
            self.meeting.write_out()

    def _add(self, page: P) -> P:
        self.pages.addWidget(page)
        if line_wanted := getattr(page, "line_wanted", None):
            line_wanted.connect(self.open_meeting)
        return page

    def _is_on(self, name: str) -> bool:
        """Without building that page."""
        return self.pages.currentWidget() is vars(self).get(name)

    def _search(self, query: str) -> None:
        if query.strip():
            self.search_page.search(query)
            self.show_page(self.search_page)
        elif self._is_on("search_page"):
            self.show_page(self.page if self.meeting.path else self.welcome)

    def _go_to_hits(self) -> None:
        self._search(self.sidebar.search.text())
        if self._is_on("search_page"):
            self.search_page.setFocus()

    def _copy_into_library(self) -> None:
        def show(path: Path) -> None:
            self.listing.reload()
            self.open_meeting(path)

        copy = partial(self.listing.library.add, self.meeting.sheet.folder.path)
        self.services.pages.submit(self, copy, show)

    def _offer_delete(self, path: Path, title: str) -> None:
        def gone(_: None) -> None:
            if path == self.meeting.path:
                self.meeting.let_go()
            if not self.meeting.path and self.is_on_meeting:
                self.show_page(self.welcome)
            if "ask_page" in vars(self):
                self.ask_page.forget()
            self.listing.reload()
            self.services.toast.say("Moved to the trash.")

        def delete() -> None:
            if path == self.meeting.path:
                self.page.player.stop()
            self.services.pages.submit(self, partial(self.listing.library.delete, path), gone)

        detail = "Its packet, corrections and notes go with it. The recording stays where it is."
        ask_consent(self, f"Move {title} to the trash?", detail, "Move to the trash", delete)

    def _mark_page(self) -> None:
        title = self.meeting.sheet.meeting.record.title if self.is_on_meeting else None
        self.setWindowTitle(f"{title} – Minutebook" if title else "Minutebook")
        self.sidebar.meetings.mark(self.meeting.path if self.is_on_meeting else None)
        self.sidebar.queue.setChecked(self._is_on("queue_page"))
        self.sidebar.ask.setChecked(self._is_on("ask_page"))
        self.sidebar.open_actions.setChecked(self._is_on("actions_page"))
        self._menus.refresh()

    def _show_backlog(self) -> None:
        backlog, waiting = self.runner.backlog, len(self.runner.waiting)
        failed = len(backlog.entries) - len(backlog.waiting)
        name = "Paused" if backlog.paused else "In progress"
        count = f" · {waiting}" if waiting else f" · {failed} failed" if failed else ""
        self.sidebar.queue.setText(f" {name}{count}")
        self.sidebar.bar.setVisible(bool(waiting))

    def _deliver(self, entry: Entry, outcome: Outcome) -> None:
        self.services.packet_changed.emit(outcome.packet)
        if name := entry.collection:
            self.listing.change(lambda library: library.collections.assign(outcome.packet, name))
        show = partial(self.open_meeting, outcome.packet)
        is_only = not self.runner.waiting and len(self.runner.backlog.entries) <= 1
        if is_only and self._is_on("queue_page") and not QApplication.activeModalWidget():
            show()
            return
        self.services.toast.say(f"The minutes of {name_of(entry.job)} are ready.", ("Open", show))
        QApplication.alert(self)
        if outcome.packet == self.meeting.path:
            self.meeting.refresh()

    def _report_failure(self, fault: str) -> None:
        if not self._is_on("queue_page"):
            self.services.toast.warn(fault)

    def _report_bug(self, kind: str) -> None:
        self.services.toast.warn(
            f"Something unexpected went wrong ({kind}). Corrections made before it are saved. "
            "If it happens again, please report it."
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            accept_as_copy(event)
            self._veil.cover(self)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._veil.hide()
        accept_as_copy(event)
        self.intake.take(event.mimeData())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.services.toast.place()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.meeting.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := self.focusWidget():
            focused.clearFocus()  # which saves what was being typed
        self.shut_down()
