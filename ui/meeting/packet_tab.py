"""The packet's pages as they lie on disk."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QDesktopServices

from core.packet import names
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.packet_html import FAULT, LEADS_OUT, page_pieces
from ui.meeting.tab import Tab
from ui.style.theme import colours
from ui.widgets.basics import across, button, choice, down, frame, label
from ui.widgets.reader import Reader

FIRST_PAGE = f"{names.INDEX}.md"
PAGES = {f"{name}.md": title for name, title in names.PAGE_TITLES.items()} | {
    names.REVIEW: "Quality review"
}
STYLE = """
h1 {{ font-size: x-large; font-weight: 600; margin-bottom: 8px; }}
h2 {{ font-size: large; font-weight: 600; margin-top: 22px; margin-bottom: 6px; }}
h3, h4 {{ font-size: medium; font-weight: 600; margin-top: 18px; margin-bottom: 4px; }}
p, li {{ line-height: 125%; }}
p {{ margin-top: 7px; margin-bottom: 7px; }}
a {{ color: {look.accent}; text-decoration: none; }}
blockquote {{ color: {look.muted}; margin-left: 14px; }}
code {{ color: {look.muted}; }}
pre {{ font-size: small; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 18px; }}
th, td {{ border-bottom: 1px solid {look.line}; padding: 5px 12px; }}
th {{ font-weight: 600; }}
"""


class PacketTab(Tab):
    title = "Packet"

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self.page = FIRST_PAGE
        self._trail: list[tuple[str, int]] = []
        self._place: str | int | None = None  # where the page being loaded is to be shown
        self._line = 0  # of its file, where a fault was found
        self.browser = Reader("Packet page")
        self.browser.anchorClicked.connect(self._follow)
        self.setFocusProxy(self.browser)
        self._pages = choice("Page", [(title, name) for name, title in PAGES.items()])
        self._pages.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages.setFixedWidth(180)
        self._pages.activated.connect(lambda: self.go_to(self._pages.currentData()))
        self._back = button("Back", self._go_back, "icon", "left")
        self._file = label("", "small")
        reveal = button("Show the folder", self._reveal, "quiet")
        bar = across(self._back, self._pages, self._file, None, reveal, margins=(20, 8, 14, 8))
        self.setLayout(down(frame(bar, "top"), self.browser, gap=0))
        meeting.checked_again.connect(self.go_stale)

    def start_over(self) -> None:
        self.page, self._trail, self._place, self._line = FIRST_PAGE, [], 0, 0
        self.browser.say("")

    def fill(self) -> None:
        self._back.setEnabled(bool(self._trail))
        self._file.setText(self.page)
        part = names.PAGE_FILE.fullmatch(self.page)
        self._pages.setCurrentIndex(self._pages.findData(f"{part[1]}.md" if part else self.page))
        work = partial(page_pieces, self.meeting.sheet.folder.path, self.page, self._line)
        self.meeting.services.reads.submit(self, work, self._show, self.browser.say, latest="page")

    def go_to(self, page: str, anchor: str = "", line: int = 0) -> None:
        self._trail.append((self.page, self.browser.verticalScrollBar().value()))
        self.page, self._place, self._line = page, FAULT if line else anchor or 0, line
        self.fill()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._place = self.browser.verticalScrollBar().value()
            self.go_stale()

    def _go_back(self) -> None:
        (self.page, self._place), self._line = self._trail.pop(), 0
        self.fill()

    def _show(self, pieces: list[str]) -> None:
        self.browser.document().setDefaultStyleSheet(STYLE.format(look=colours()))
        self.browser.show_pieces(pieces, self._place)
        self._place = None

    def _follow(self, url: QUrl) -> None:
        """Only links inside the packet lead anywhere."""
        page, anchor = url.path() or self.page, url.fragment()
        if url.scheme() or url.host():
            self.meeting.services.toast.warn(LEADS_OUT)
        elif anchor.startswith("seg-"):
            self.meeting.show_line(anchor)
        else:
            self.go_to(page, anchor)

    def _reveal(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.meeting.sheet.folder.path))
