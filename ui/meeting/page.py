"""One meeting: its title, the tabs, the lines beside them and the player below."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

from core.corrections.edits import RenameMeeting, SetDate
from core.packet.markup import counted
from core.packet.phrases import day, length
from ui.library.listing import Listing
from ui.meeting.item_dialogs import ask_date
from ui.meeting.mindmap_tab import MindmapTab
from ui.meeting.minutes_tab import MinutesTab
from ui.meeting.notes_tab import NotesTab
from ui.meeting.offers import Offers
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.packet_tab import PacketTab
from ui.meeting.player_bar import SKIP_MS, PlayerBar
from ui.meeting.quality_tab import QualityTab
from ui.meeting.side_pane import SidePane
from ui.meeting.tab import Tab
from ui.meeting.transcript_tab import TranscriptTab
from ui.send.menu import SendMenu
from ui.style.icons import icon
from ui.style.theme import colours
from ui.widgets.basics import across, action, button, down, field, frame, label
from ui.wording import spaced

T = TypeVar("T", bound=Tab)
TABS: tuple[type[Tab], ...] = (
    MinutesTab,
    PacketTab,
    TranscriptTab,
    MindmapTab,
    QualityTab,
    NotesTab,
)


class MeetingPage(QWidget):
    """A tab is built when it is first shown."""

    def __init__(self, meeting: OpenMeeting, listing: Listing) -> None:
        super().__init__()
        self.meeting = meeting
        self._built: dict[type[Tab], Tab] = {}
        self._lines_wanted = False
        self.tabs, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Views of the meeting")
        for number, kind in enumerate(TABS, 1):
            self.tabs.addTab(kind.title)
            self.tabs.setTabToolTip(number - 1, f"Ctrl+{number}")
            action(self, kind.title, partial(self.show_tab, kind), f"Ctrl+{number}")
        self.title = field("Title", look="title")
        self.date = button("", self.ask_for_date, "quiet", "calendar")
        self._facts = label("", "muted")
        self._facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.verdict = button("", partial(self.show_tab, QualityTab), "quiet")
        self._undo = button("Undo", meeting.undo, "icon", "undo")
        self._redo = button("Redo", meeting.redo, "icon", "redo")
        self.send = button("Send", None, "primary", "send")
        self.send_menu = SendMenu(self, meeting)
        self.send.setMenu(self.send_menu)
        self.offers, self.side, self.player = (
            Offers(meeting, listing),
            SidePane(meeting),
            PlayerBar(meeting),
        )
        self._lay_out()
        self.title.editingFinished.connect(self._rename)
        self.title.returnPressed.connect(lambda: self.tab.setFocus())
        action(self.title, "Keep the title", self._stop_renaming, "Esc", local=True)
        self.tabs.currentChanged.connect(lambda index: self._switch(TABS[index]))
        self.side.dismissed.connect(partial(self._want_lines, False))
        self.player.picture.connect(self.side.picture.show_picture)
        self.player.moved.connect(self._follow)
        action(self, "Back", partial(self.player.skip, -SKIP_MS), "Alt+Left")
        action(self, "Forward", partial(self.player.skip, SKIP_MS), "Alt+Right")
        meeting.changed.connect(self._fill)
        meeting.checked_again.connect(self._show_verdict)
        meeting.line_wanted.connect(lambda: self._want_lines(True))
        self._switch(MinutesTab)
        self.tab.addAction(self.side.lines.new_item)

    def _lay_out(self) -> None:
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(self._stack)
        self._splitter.addWidget(self.side)
        self._splitter.setStretchFactor(0, 3)
        self._splitter.setStretchFactor(1, 2)
        self._splitter.setSizes([640, 400])
        first = across(self.title, 8, self._undo, self._redo, 8, self.send, gap=2, grow=self.title)
        second = across(self.date, self._facts, self.verdict, gap=6, grow=self._facts)
        head = down(first, second, gap=2, margins=(20, 16, 20, 2))
        tabs = frame(across(self.tabs, None, margins=(28, 0, 20, 0)), "top")
        parts = (head, self.offers, tabs, self._splitter, self.player)
        self.setLayout(down(*parts, gap=0, grow=self._splitter))

    @property
    def tab(self) -> Tab:
        return self._built[TABS[self.tabs.currentIndex()]]

    def show_tab(self, kind: type[T]) -> T:
        self.tabs.setCurrentIndex(TABS.index(kind))
        tab = self.tab
        assert isinstance(tab, kind)
        tab.setFocus(Qt.FocusReason.OtherFocusReason)
        return tab

    def arrive_at(self, segment_id: str, item_id: str) -> None:
        """Either may be empty."""
        if item_id:
            self.show_tab(MinutesTab).select(item_id)
        self.tab.setFocus()
        self.meeting.show_line(segment_id, play=False)

    def start_finding(self) -> None:
        self.show_tab(TranscriptTab).start_finding()

    def start_review(self) -> None:
        self.show_tab(MinutesTab).review_next()

    def start_renaming(self) -> None:
        self.title.setFocus()
        self.title.selectAll()

    def ask_for_date(self) -> None:
        date = self.meeting.sheet.meeting.record.date
        ask_date(self, "The meeting's date", date, lambda day: self.meeting.apply(SetDate(day)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Not a shortcut, which would take Space away from the buttons."""
        if event.key() == Qt.Key.Key_Space:
            self.player.toggle()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.player.pause()

    def _switch(self, kind: type[Tab]) -> None:
        if kind not in self._built:
            tab = self._built[kind] = kind(self.meeting)
            self._stack.addWidget(tab)
            if isinstance(tab, QualityTab):
                tab.page_wanted.connect(self._show_page)
        self._want_lines(False)
        self._stack.setCurrentWidget(self._built[kind])
        if isinstance(self.tab, TranscriptTab) and self.side.lines.current is not None:
            self.tab.lines.select(self.side.lines.current, centre=True)

    def _show_page(self, name: str, line: int) -> None:
        self.show_tab(PacketTab).go_to(name, line=line)

    def _want_lines(self, wanted: bool) -> None:
        beside = self.tab.beside
        self.side.show_for(beside)
        self.side.setVisible(wanted or beside != "lines on demand")
        if wanted and self.side.lines.current is not None and not self._lines_wanted:
            self._splitter.refresh()
            self.side.lines.reveal(self.side.lines.current, centre=True)
        self._lines_wanted = wanted

    def _follow(self, ms: int) -> None:
        tab = self.tab
        (tab.lines if isinstance(tab, TranscriptTab) else self.side.lines).follow(ms)

    def _fill(self) -> None:
        sheet = self.meeting.sheet
        record, speakers = sheet.meeting.record, len(sheet.outline.speakers)
        if not self.title.isModified():
            self.title.setText(record.title)
            self.title.setCursorPosition(0)
        self.date.setText(f" {day(record.date)}" if record.date else " Set the date")
        facts = (
            length(sheet.length_ms) if sheet.length_ms else counted(len(sheet.lines), "line"),
            counted(speakers, "speaker") if speakers else "",
            f"{spaced(record.domain)} domain",
            f"{spaced(record.profile)} profile",
        )
        self._facts.setText("  ·  ".join(filter(None, facts)))
        for control, verb, step in (
            (self._undo, "Undo", sheet.undo_label),
            (self._redo, "Redo", sheet.redo_label),
        ):
            control.setEnabled(step is not None)
            control.setToolTip(f"{verb} {step or ''}")
        self._show_verdict()

    def _show_verdict(self) -> None:
        checked = self.meeting.checked
        self.verdict.setVisible(checked is not None)
        if checked and checked.review.passed:
            self.verdict.setText(" Packet checked")
            self.verdict.setIcon(icon("passed", colours().solid))
        elif checked:
            self.verdict.setText(" Review failed")
            self.verdict.setIcon(icon("warning", colours().danger))

    def _stop_renaming(self) -> None:
        self.title.setModified(False)
        self._fill()
        self.tab.setFocus()

    def _rename(self) -> None:
        typed, was_typed = self.title.text().strip(), self.title.isModified()
        self.title.setModified(False)
        if was_typed and typed:
            self.meeting.apply(RenameMeeting(typed))
        else:
            self._fill()
