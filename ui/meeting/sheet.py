"""A meeting as the window shows it. It is made in the background and never changes."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from core.corrections.desk import Desk
from core.packet.outline import Outline, moment
from core.slides import slides_by_line
from core.transcript import span

BREATH_MS = 2_000  # a shorter silence leaves no gap


@dataclass(frozen=True)
class Stretch:
    start_ms: int
    end_ms: int
    name: str
    colour: int = 0


def stretch_at(stretches: list[Stretch], ms: int) -> Stretch | None:
    index = bisect_right(stretches, ms, key=lambda stretch: stretch.start_ms) - 1
    return stretches[index] if index >= 0 and ms <= stretches[index].end_ms + BREATH_MS else None


class Sheet:
    def __init__(self, desk: Desk) -> None:
        self.folder, self.meeting = desk.folder, desk.meeting
        self.lines, self.off_record, self.rejected = desk.lines, desk.off_record, desk.rejected
        self.undo_label, self.redo_label = desk.undo_label, desk.redo_label
        self.outline = Outline(self.meeting)
        self.row_of = {line.id: row for row, line in enumerate(self.lines)}
        self.original_texts = {
            line.id: text for line in self.lines if (text := desk.original_text(line.id))
        }
        names = dict.fromkeys(line.speaker for line in self.lines if line.speaker)
        self.colour_of = {name: index for index, name in enumerate(names)}
        self.topic_starts = {topic.segment_ids[0]: topic for topic in self.outline.topics}
        self.slides_on = slides_by_line(self.meeting.slides, self.lines)
        timed = [(s.start_ms, row) for row, s in enumerate(self.lines) if s.start_ms is not None]
        self._starts = sorted(timed)
        self.voices = [
            Stretch(ms, line.end_ms or ms, line.speaker, self.colour_of[line.speaker])
            for ms, row in self._starts
            if (line := self.lines[row]).speaker
        ]
        self.topics = [
            Stretch(*times, topic.title)
            for topic in self.outline.topics
            if (times := span(self.outline.lines_of(topic)))
        ]
        speakers = self.outline.speakers.values()
        self.talk_ms = {
            each.name: sum(s.end_ms - (s.start_ms or 0) for s in each.segments if s.end_ms)
            for each in speakers
        }
        self.talk_words = {
            each.name: sum(s.text.count(" ") + 1 for s in each.segments) for each in speakers
        }
        last_ms = (span(self.lines) or (0, 0))[1]
        self.length_ms = max(last_ms, self.meeting.transcript.duration_ms or 0)
        recording = self.meeting.record.recording
        self.recording = Path(recording) if recording and Path(recording).is_file() else None

    def row_at(self, ms: int) -> int | None:
        index = bisect_right(self._starts, ms, key=lambda start: start[0]) - 1
        return self._starts[index][1] if index >= 0 else None

    def time_of(self, segment_id: str) -> str:
        return moment(segment_id, self.lines[self.row_of[segment_id]].start_ms)
