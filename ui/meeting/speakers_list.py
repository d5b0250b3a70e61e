"""Who spoke how much, as a chart whose bars can be renamed and merged."""

from PySide6.QtCore import QPoint

from core.packet.markup import counted
from core.packet.phrases import length
from ui.meeting.item_dialogs import rename_speaker
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.sheet import Sheet
from ui.widgets.basics import action, popup
from ui.widgets.row import Row
from ui.widgets.row_list import RowList


def speaker_rows(sheet: Sheet) -> list[Row]:
    """By time where the lines have times, else by words."""
    talk = sheet.talk_ms if any(sheet.talk_ms.values()) else sheet.talk_words
    total, most = sum(talk.values()) or 1, max(talk.values(), default=0) or 1
    return [
        Row(
            name,
            sheet.outline.speakers[name],
            aside=f"{amount / total:.0%} · "
            + (length(amount) if talk is sheet.talk_ms else counted(amount, "word")),
            symbol="person",
            symbol_tone=sheet.colour_of[name],
            weight=500,
            share=amount / most,
        )
        for name, amount in sorted(talk.items(), key=lambda pair: -pair[1])
    ]


class SpeakersList(RowList):
    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__("Speakers", inset=8, size=13)
        self._meeting = meeting
        advice = "Select lines and press S to say who spoke them."
        self.empty.say("person", "No speakers are named", advice)
        self.rename = action(self, "Rename or merge", self._rename, "E", "F2", local=True)
        self.chosen.connect(lambda speaker: meeting.show_line(speaker.segments[0].id))
        self.opened.connect(self._rename)
        self.menu_wanted.connect(self._show_menu)
        self.selectionModel().selectionChanged.connect(self._offer)
        meeting.opened.connect(self.rewind)
        meeting.changed.connect(self._fill)

    def _fill(self) -> None:
        self.show_rows(speaker_rows(self._meeting.sheet))
        self._offer()

    def _offer(self) -> None:
        self.rename.setEnabled(self.current is not None)

    def _rename(self) -> None:
        if self.current is not None:
            rename_speaker(self, self._meeting, self.row(self.current).text)

    def _show_menu(self, spot: QPoint) -> None:
        menu = popup(self)
        menu.addAction(self.rename)
        menu.popup(spot)
