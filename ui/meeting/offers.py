"""What Minutebook suggests about a meeting. Nothing here is applied until the user says so."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.corrections.edits import RenameSpeaker
from ui.library.listing import Listing
from ui.meeting.open_meeting import OpenMeeting
from ui.widgets.basics import Handler, down, empty_out
from ui.widgets.notices import banner
from ui.wording import spaced

Offer = tuple[str, list[tuple[str, Handler]]]  # its words and answers; a caution has no answers
AT_ONCE = 2


class Offers(QWidget):
    domain_wanted = Signal(str)
    copy_wanted = Signal(object)  # the packet's path

    def __init__(self, meeting: OpenMeeting, listing: Listing) -> None:
        super().__init__()
        self._meeting, self._listing = meeting, listing
        self._dismissed: set[tuple[object, str]] = set()
        self._shown_for: object = None
        self.shown: list[str] = []
        self._box = down(gap=6, margins=(28, 4, 20, 4))
        self.setLayout(self._box)
        meeting.changed.connect(self._fill)
        meeting.checked_again.connect(self._fill)

    def _fill(self) -> None:
        path = self._meeting.path
        offers = [each for each in self._offers() if (path, each[0]) not in self._dismissed]
        offers = offers[:AT_ONCE]
        texts = [text for text, _ in offers]
        if (self._shown_for, self.shown) != (path, texts):
            self._shown_for, self.shown = path, texts
            empty_out(self._box)
            for text, answers in offers:
                dismiss = ("Not now" if answers else "Dismiss", partial(self._dismiss, text))
                self._box.addWidget(banner(text, *answers, dismiss, caution=not answers))
        self.setVisible(bool(offers))

    def _offers(self) -> Iterator[Offer]:
        meeting, checked = self._meeting.sheet.meeting, self._meeting.checked
        for warning in (*(checked.warnings if checked else ()), *meeting.findings.caveats):
            yield warning, []
        for each in meeting.transcript.name_suggestions:
            if each.segment_id in self._meeting.sheet.row_of:
                show = partial(self._meeting.show_line, each.segment_id)
                rename = partial(self._meeting.apply, RenameSpeaker(each.speaker, each.name))
                yield (
                    f"{each.speaker} may be {each.name}.",
                    [("Show why", show), ("Rename", rename)],
                )
        domain = meeting.findings.suggested_domain
        if domain and domain != meeting.record.domain:
            text = f"The {spaced(domain).lower()} domain may fit this meeting, and find more in it."
            yield text, [("Try it…", partial(self.domain_wanted.emit, domain))]
        if not self._listing.holds(path := self._meeting.sheet.folder.path):
            text = "This packet lies outside your library, so search does not cover it."
            yield text, [("Add a copy", partial(self.copy_wanted.emit, path))]

    def _dismiss(self, text: str) -> None:
        self._dismissed.add((self._meeting.path, text))
        self._fill()
