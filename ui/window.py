"""The main window: the library at the left, and one page at a time beside it.

Only what the first paint needs is built at the start. Each other part is made at its first use.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton, QStackedWidget, QWidget

from ui.library.browser import Browser
from ui.library.listing import Listing
from ui.library.sidebar import Sidebar
from ui.memory import recall, remember
from ui.menus import Menus
from ui.services import Services, Wiring
from ui.warm_up import warm_up
from ui.welcome import DropVeil, Welcome
from ui.widgets.basics import accept_as_copy, across, frame

if TYPE_CHECKING:
    from PySide6.QtGui import (
        QCloseEvent,
        QDragEnterEvent,
        QDragLeaveEvent,
        QDropEvent,
        QPaintEvent,
        QResizeEvent,
    )

    from core.jobs.job import Outcome
    from core.jobs.queue import Entry
    from ui.agent_log.page import LogPage
    from ui.intake.intake import Intake
    from ui.intake.queue_page import QueuePage
    from ui.intake.runner import QueueRunner
    from ui.meeting.open_meeting import OpenMeeting
    from ui.meeting.page import MeetingPage

# The rest of start-up waits for the first paint, or for a while if there is none.
AFTER_PAINT_MS, UNPAINTED_MS = 40, 2_000
P = TypeVar("P", bound=QWidget)


class MainWindow(QMainWindow):
    bug_met = Signal(str)  # from any thread

    def __init__(self, wire: Wiring, example: Path) -> None:
        super().__init__()
        self._example = example
        self._is_shut = False
        self._starting = QTimer(self, singleShot=True)
        self.services = Services(self, wire)
        self.listing = Listing(self.services)
        self.sidebar, self.pages = Sidebar(self.listing), QStackedWidget()
        self.browser = Browser(self)
        self.welcome = self.add_page(Welcome(self.choose_files, self.paste, self.try_example))
        self.setCentralWidget(frame(across(self.sidebar, self.pages, gap=0)))
        self._menus = Menus(self)
        self.setWindowTitle("Minutebook")
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(recall("geometry").encode())):
            self.resize(self.screen().availableSize().boundedTo(QSize(1320, 860)))
        self.welcome.setFocus()
        self.sidebar.new.clicked.connect(self.choose_files)
        self.sidebar.queue.clicked.connect(self.show_queue)
        self.sidebar.settings.clicked.connect(self.open_settings)
        self.sidebar.open_wanted.connect(self.open_meeting)
        self.bug_met.connect(self._report_bug)

    def begin(self, paths: Sequence[Path] = ()) -> None:
        """Starts what can wait until the window is up."""

        def start() -> None:
            from core.storage.folder import PacketFolder
            from ui.intake.watcher import InboxWatcher

            last = Path(recall("meeting"))
            if not paths and last.is_absolute() and PacketFolder(last).is_whole:
                self.open_meeting(last)
            self.runner.restore()
            InboxWatcher(self.services, self.runner)
            self.listing.reload()
            if paths:
                self.intake.take_paths(paths)
            warm_up(self.services, lambda: self.page, lambda: self.queue_page)

        self._starting.timeout.connect(start)
        self._starting.start(UNPAINTED_MS)

    @cached_property
    def runner(self) -> QueueRunner:
        from ui.intake.runner import QueueRunner

        runner = QueueRunner(self.services)
        runner.started.connect(lambda: self.queue_page)  # so that it misses no line
        self.sidebar.follow(runner)
        runner.finished.connect(self._deliver)
        runner.failed.connect(self._report_failure)
        return runner

    @cached_property
    def intake(self) -> Intake:
        from ui.intake.intake import Intake

        intake = Intake(self, self.listing, self.runner)
        intake.packet_given.connect(self.open_meeting)
        intake.log_given.connect(self.open_log)
        intake.queued.connect(self.show_queue)
        return intake

    @cached_property
    def meeting(self) -> OpenMeeting:
        from ui.meeting.open_meeting import OpenMeeting

        meeting = OpenMeeting(self.services)
        meeting.changed.connect(self._mark_meeting)
        meeting.lost.connect(self.close_meeting)
        return meeting

    @cached_property
    def page(self) -> MeetingPage:
        from ui.meeting.page import MeetingPage

        page = self.add_page(MeetingPage(self.meeting, self.listing))
        page.offers.domain_wanted.connect(self.run_again)
        page.offers.copy_wanted.connect(self.browser.add_copy)
        return page

    @cached_property
    def queue_page(self) -> QueuePage:
        from ui.intake.queue_page import QueuePage

        page = self.add_page(QueuePage(self.runner))
        page.open_wanted.connect(self.open_meeting)
        page.retry_wanted.connect(self.intake.retry)
        return page

    @cached_property
    def log_page(self) -> LogPage:
        from ui.agent_log.page import LogPage

        page = self.add_page(LogPage(self.services))
        page.minutes_wanted.connect(self.intake.offer_minutes)
        self.sidebar.log.clicked.connect(lambda: self.show_page(page, self.sidebar.log))
        self.sidebar.log.show()
        return page

    @cached_property
    def _veil(self) -> DropVeil:
        return DropVeil(self)

    @property
    def is_on_meeting(self) -> bool:
        return self.pages.currentWidget() is vars(self).get("page")

    def add_page(self, page: P) -> P:
        self.pages.addWidget(page)
        return page

    def show_page(self, page: QWidget, way: QPushButton | None = None) -> None:
        """`way` is the sidebar's button for it."""
        self.pages.setCurrentWidget(page)
        self.sidebar.mark_way(way)
        self._mark_meeting()

    def show_queue(self) -> None:
        self.show_page(self.queue_page, self.sidebar.queue)

    def choose_files(self) -> None:
        self.intake.choose_files()

    def paste(self) -> None:
        self.intake.take(QApplication.clipboard().mimeData())

    def try_example(self) -> None:
        self.intake.take_paths([self._example])

    def open_meeting(self, path: Path, segment_id: str = "", item_id: str = "") -> None:
        page = self.page
        page.title.clearFocus()  # so that a title being typed goes to its own meeting
        if path != self.meeting.path:
            self.services.toast.hide()

        def show() -> None:
            self.show_page(page)
            page.arrive_at(segment_id, item_id)

        self.meeting.open(path, show)

    def open_log(self, path: Path) -> None:
        self.log_page.open(path)
        self.show_page(self.log_page, self.sidebar.log)

    def close_meeting(self) -> None:
        self.meeting.let_go()
        if self.is_on_meeting:
            self.show_page(self.welcome)

    def delete_meeting(self) -> None:
        sheet = self.meeting.sheet
        self.browser.offer_delete(sheet.folder.path, sheet.meeting.record.title)

    def run_again(self, domain: str | None = None) -> None:
        sheet = self.meeting.sheet
        self.intake.redo(sheet.folder.path, domain or sheet.meeting.record.domain_again)

    def open_settings(self) -> None:
        from ui.settings.dialog import SettingsDialog

        SettingsDialog(self.services).open()

    def shut_down(self) -> None:
        if not self._is_shut:
            self._is_shut = True
            remember("geometry", bytes(self.saveGeometry().data()).hex())
            remember("meeting", str(self.meeting.path or ""))
            self.hide()  # a long meeting's pages take a moment to finish
            self.runner.close()
            self.services.close()
            self.meeting.write_out()

    def _mark_meeting(self) -> None:
        title = self.meeting.sheet.meeting.record.title if self.is_on_meeting else None
        self.setWindowTitle(f"{title} – Minutebook" if title else "Minutebook")
        self.sidebar.meetings.mark(self.meeting.path if self.is_on_meeting else None)
        self._menus.refresh()

    def _deliver(self, entry: Entry, outcome: Outcome) -> None:
        self.services.packet_changed.emit(outcome.packet)
        if name := entry.collection:
            self.listing.change(lambda library: library.collections.assign(outcome.packet, name))
        show = partial(self.open_meeting, outcome.packet)
        is_only = self.runner.in_a_row == 1 and not self.runner.waiting
        QApplication.alert(self)
        if is_only and self.queue_page.isVisible() and not QApplication.activeModalWidget():
            show()
            return
        source = Path(entry.job.source.path).name
        self.services.toast.say(f"The minutes of {source} are ready.", ("Open", show))
        if outcome.packet == self.meeting.path:
            self.meeting.refresh()

    def _report_failure(self, fault: str) -> None:
        if not self.queue_page.isVisible():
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

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._starting.remainingTime() > AFTER_PAINT_MS:
            self._starting.start(AFTER_PAINT_MS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.services.toast.place()

    def changeEvent(self, event: QEvent) -> None:
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and not self._starting.isActive():  # a command may have changed things
            self.listing.reload()
            self.meeting.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := self.focusWidget():
            focused.clearFocus()  # which saves what was being typed
        self.shut_down()
