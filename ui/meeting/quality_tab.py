"""The review, what is doubtful in the transcript, and who spoke how much."""

from PySide6.QtCore import Signal

from core.packet.outline import Speaker
from core.review.page import CANNOT_KNOW, MOST_NOTICES, describe_notice
from core.review.result import Criterion, Issue, Review
from core.transcript import Notice
from ui.meeting.open_meeting import OpenMeeting
from ui.meeting.speakers_list import speaker_rows
from ui.meeting.tab import Tab
from ui.widgets.basics import down
from ui.widgets.row import Row, Tone, under_heading
from ui.widgets.row_list import RowList


class QualityTab(Tab):
    title = "Quality"
    page_wanted = Signal(str, int)  # a file of the packet, and a line in it

    def __init__(self, meeting: OpenMeeting) -> None:
        super().__init__(meeting)
        self.list = RowList("Quality report", inset=16)
        self.list.empty.say("queue", "Checking the packet…")
        self.list.chosen.connect(self._lead_to)
        self.setFocusProxy(self.list)
        self.setLayout(down(self.list))
        meeting.checked_again.connect(self.go_stale)

    def start_over(self) -> None:
        self.list.rewind()

    def fill(self) -> None:
        checked, sheet = self.meeting.checked, self.meeting.sheet
        if not checked:
            self.list.show_rows([])
            return
        review, meeting = checked.review, sheet.meeting
        remarks = dict.fromkeys(
            (*checked.warnings, *meeting.findings.caveats, *meeting.record.remarks)
        )
        notices = meeting.transcript.notices
        notes = [_caution(describe_notice(notice), notice) for notice in notices[:MOST_NOTICES]]
        if len(notices) > MOST_NOTICES:
            notes.append(Row(f"And {len(notices) - MOST_NOTICES:,} more.", tone="muted"))
        limits = [Row(limit, symbol="question", tone="muted", tight=True) for limit in CANNOT_KNOW]
        self.list.show_rows(
            [
                *under_heading("Review", [_verdict(review)]),
                *under_heading("Faults", [*map(_fault, review.issues)], counted=True),
                *under_heading("Worth a look", [_caution(remark) for remark in remarks]),
                *under_heading("Notes on the transcript", notes),
                *under_heading("Who spoke how much", speaker_rows(sheet)),
                *under_heading("What was checked", [*map(_criterion, review.criteria)]),
                *under_heading("What this review cannot know", limits),
            ]
        )

    def _lead_to(self, key: object) -> None:
        sheet = self.meeting.sheet
        match key:
            case Speaker():
                self.meeting.show_line(key.segments[0].id)
            case Notice(start_ms=int(ms)) if sheet.lines:
                self.meeting.show_line(sheet.lines[sheet.row_at(ms) or 0].id)
            case Notice(cue_index=int(cue)) if sheet.lines:
                self.meeting.show_line(sheet.lines[min(max(cue, 1), len(sheet.lines)) - 1].id)
            case Issue():
                if key.file and key.file.endswith(".md"):
                    self.page_wanted.emit(key.file, key.line or 0)
                if key.segment_id:
                    self.meeting.show_line(key.segment_id, play=False)


def _verdict(review: Review) -> Row:
    return Row(
        review.verdict,
        detail="The score says whether the packet is whole and true to its transcript. "
        "It does not say whether the minutes are right.",
        symbol="passed" if review.passed else "warning",
        symbol_tone="accent" if review.passed else "danger",
        weight=600,
    )


def _fault(issue: Issue) -> Row:
    tone: Tone = "danger" if issue.critical else "warning"
    weight = "Critical" if issue.critical else ""
    return Row(str(issue), issue, aside=weight, symbol="warning", symbol_tone=tone)


def _caution(text: str, key: object = None) -> Row:
    return Row(text, key, symbol="warning", symbol_tone="warning", tight=True)


def _criterion(criterion: Criterion) -> Row:
    if criterion.score is None:
        return Row(
            criterion.title, aside="does not apply", symbol="minus", tone="muted", tight=True
        )
    return Row(
        criterion.title,
        aside=f"{criterion.checked:,} looked at · {criterion.score:.2f}",
        symbol="check" if criterion.passed else "close",
        symbol_tone="accent" if criterion.passed else "danger",
        tight=True,
    )
