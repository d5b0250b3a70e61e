"""The main window: the library at the left, and one page at a time beside it."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from core.engines import Engines
from core.jobs.job import Job, Outcome
from core.options import ModelOptions, Options
from core.sources.source import Source
from models.shelf import ModelShelf
from ui.intake.intake import Intake
from ui.intake.queue_page import QueuePage
from ui.intake.runner import QueueRunner, name_of
from ui.library.sidebar import Sidebar
from ui.meeting.open_meeting import OpenMeeting
from ui.menus import Menus
from ui.services import Services
from ui.welcome import DropVeil, Welcome
from ui.widgets.basics import accept_as_copy, across, frame

if TYPE_CHECKING:
    from ui.meeting.page import MeetingPage

P = TypeVar("P", bound=QWidget)


class MainWindow(QMainWindow):
    bug_met = Signal(str)  # from any thread

    def __init__(self, engines: Engines, shelf: ModelShelf, example: Path) -> None:
        super().__init__()
        self._example = example
        self._is_shut = False
        self.services = Services(self, engines, shelf)
        self.runner = QueueRunner(self.services)
        self.intake = Intake(self, self.services, self.runner)
        self.meeting = OpenMeeting(self.services)
        self.sidebar, self.pages = Sidebar(self.services), QStackedWidget()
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
            self.sidebar.reload()
            self.runner.restore()
            if paths:
                self.intake.take_paths(paths)

        QTimer.singleShot(0, self, start)

    @cached_property
    def page(self) -> "MeetingPage":
        from ui.meeting.page import MeetingPage

        page = self._add(MeetingPage(self.meeting))
        page.run_again_wanted.connect(self.run_again)
        self.meeting.changed.emit()
        return page

    @cached_property
    def queue_page(self) -> QueuePage:
        page = self._add(QueuePage(self.runner))
        page.open_wanted.connect(self.open_meeting)
        page.retry_wanted.connect(self.intake.review)
        return page

    @property
    def is_on_meeting(self) -> bool:
        return self._is_on("page")

    def show_page(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        self._mark_page()

    def show_queue(self) -> None:
        self.show_page(self.queue_page)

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
        return page

    def _is_on(self, name: str) -> bool:
        """Without building that page."""
        return self.pages.currentWidget() is vars(self).get(name)

    def _mark_page(self) -> None:
        title = self.meeting.sheet.meeting.record.title if self.is_on_meeting else None
        self.setWindowTitle(f"{title} – Minutebook" if title else "Minutebook")
        self.sidebar.mark(self.meeting.path if self.is_on_meeting else None)
        self.sidebar.queue.setChecked(self._is_on("queue_page"))
        self._menus.refresh()

    def _show_backlog(self) -> None:
        backlog, waiting = self.runner.backlog, len(self.runner.waiting)
        failed = len(backlog.entries) - len(backlog.waiting)
        name = "Paused" if backlog.paused else "In progress"
        count = f" · {waiting}" if waiting else f" · {failed} failed" if failed else ""
        self.sidebar.queue.setText(f" {name}{count}")
        self.sidebar.bar.setVisible(bool(waiting))

    def _deliver(self, job: Job, outcome: Outcome) -> None:
        self.services.packet_changed.emit(outcome.packet)
        self.sidebar.reload()
        show = partial(self.open_meeting, outcome.packet)
        is_only = not self.runner.waiting and len(self.runner.backlog.entries) <= 1
        if is_only and self._is_on("queue_page") and not QApplication.activeModalWidget():
            show()
            return
        self.services.toast.say(f"The minutes of {name_of(job)} are ready.", ("Open", show))
        QApplication.alert(self)
        if outcome.packet == self.meeting.path:
            self.meeting.refresh()

    def _report_failure(self, _job: Job, fault: str) -> None:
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
