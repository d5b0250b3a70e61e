"""The whole transcript, with find and replace."""

from bisect import bisect_left, bisect_right

from PySide6.QtWidgets import QCheckBox

from core.corrections.edits import Replace
from core.packet.markup import counted
from ui.meeting.lines_view import LinesView
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.tab import Tab
from ui.widgets.basics import across, action, action_button, button, down, field, frame, label


class TranscriptTab(Tab):
    title = "Transcript"
    beside = "speakers"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self._hits: list[int] = []
        self.lines = LinesView(meeting)
        self.lines.fill()
        self.setFocusProxy(self.lines)
        self.sought, self.replacement = field("Find", "Find"), field("Replace with", "Replace with")
        self._case, self._whole = QCheckBox("Match case"), QCheckBox("Whole words")
        self.found = label("", "muted")
        self.replace = button("Replace all", self._replace_all)
        finding = across(
            self.sought,
            button("Previous", lambda: self._step(-1), "icon", "up"),
            button("Next", lambda: self._step(1), "icon", "down"),
            self.replacement,
            self.replace,
            button("Close", self._stop_finding, "icon", "close"),
            gap=6,
        )
        switches = across(self._case, self._whole, None, self.found, 6, gap=16)
        self._finder = frame(down(finding, switches, margins=(28, 10, 14, 10)), "top")
        self._finder.hide()
        action(self._finder, "Close", self._stop_finding, "Esc", local=True)
        action(self._finder, "Previous", lambda: self._step(-1), "Shift+Return", local=True)
        find = button("Find", self.start_finding, "quiet", "search")
        bar = across(*map(action_button, self.lines.commands), None, find, gap=4)
        bar.setContentsMargins(20, 6, 14, 6)
        self.setLayout(down(self._finder, self.lines, frame(bar, "bottom"), gap=0))
        self.sought.returnPressed.connect(lambda: self._step(1))
        self.replacement.returnPressed.connect(self.replace.click)
        for changed in (self.sought.textChanged, self._case.toggled, self._whole.toggled):
            changed.connect(lambda: self._search(jump=True))

    def start_over(self) -> None:
        self.sought.clear()
        self._finder.hide()

    def fill(self) -> None:
        self._search(jump=False)

    def start_finding(self) -> None:
        self._finder.show()
        self.sought.setFocus()
        self.sought.selectAll()

    def _stop_finding(self) -> None:
        self.start_over()
        self.lines.setFocus()

    def _edit(self) -> Replace:
        switches = self._case.isChecked(), self._whole.isChecked()
        return Replace(self.sought.text(), self.replacement.text(), *switches)

    def _search(self, *, jump: bool) -> None:
        pattern = self._edit().pattern if self.sought.text().strip() else None
        lines = self.meeting.sheet.lines
        self.lines.sought = pattern
        self.lines.refresh()
        self.replace.setEnabled(pattern is not None)

        def hits() -> list[int]:
            return (
                [n for n, line in enumerate(lines) if pattern.search(line.text)] if pattern else []
            )

        def show(found: list[int]) -> None:
            self._hits = found
            self.found.setText(f"In {counted(len(found), 'line')}" if pattern else "")
            if jump:
                self._step(0)

        self.meeting.services.reads.submit(self, hits, show, latest="find")

    def _step(self, way: int) -> None:
        if not self._hits:
            return
        here = self.lines.current or 0
        index = bisect_right(self._hits, here) if way > 0 else bisect_left(self._hits, here) + way
        index %= len(self._hits)
        self.lines.select(self._hits[index], centre=True)
        self.found.setText(f"{index + 1:,} of {counted(len(self._hits), 'line')}")

    def _replace_all(self) -> None:
        self.meeting.apply(self._edit())
