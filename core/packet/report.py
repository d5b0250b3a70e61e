"""The packet's data for other programs: the extraction report and the word times."""

from collections import Counter
from collections.abc import Sequence

from core.canonical import Chunk, Json
from core.findings import ACTION, DECISION, QUESTION, Citation, Item, Sentence, Topic
from core.meeting import Meeting
from core.packet import names
from core.packet.outline import Outline, confidence_level
from core.transcript import number_of, span


def extraction_report(outline: Outline, chunks: Sequence[Chunk]) -> Json:
    meeting = outline.meeting
    entries = _Entries(outline, chunks)
    lists = {
        "action_items": [entries.item(item) for item in meeting.items(ACTION)],
        "decisions": [entries.item(item) for item in meeting.items(DECISION)],
        "questions": [entries.item(item) for item in meeting.items(QUESTION)],
        "topics": [entries.topic(topic) for topic in outline.topics],
        "entities": [entries.item(item) for item in meeting.entities()],
    }
    return {
        "version": "1.1",
        "packet_id": meeting.record.packet_id,
        "title": meeting.record.title,
        "date": meeting.record.date,
        "profile": meeting.record.profile,
        "confidence_threshold": meeting.record.options.confidence_threshold,
        "caveats": [*meeting.findings.caveats, *meeting.record.remarks],
        "input_format": "chunked",
        "chunk_metadata": {
            "index_path": names.CHUNK_INDEX,
            "chunks_processed": len(chunks),
            "chunks_total": len(chunks),
            "selection_strategy": "sequential",
            "chunks": [entries.chunk(chunk) for chunk in chunks],
        },
        "extraction_stats": {
            "speakers_identified": len(outline.speakers),
            **{name: len(listed) for name, listed in lists.items()},
            "confidence_summary": _confidence_summary(meeting.findings.items),
        },
        "summary": [entries.sentence(sentence) for sentence in meeting.findings.summary],
        "speakers": [
            {
                "id": speaker.id,
                "name": speaker.name,
                "detection_pattern": speaker.detection,
                "confidence": speaker.confidence,
                "segment_count": len(speaker.segments),
            }
            for speaker in outline.speakers.values()
        ],
        **lists,
    }


def word_times(meeting: Meeting) -> Json:
    """Times are on the recording's own clock."""
    words = [
        {
            "word": word.text.strip(),
            "start_s": word.start_ms / 1000,
            "end_s": word.end_ms / 1000,
            "probability": word.probability,
            "segment_id": segment.id,
        }
        for segment in meeting.transcript.segments
        for word in segment.words
    ]
    return {"version": "1.0", "applies_to": names.CANONICAL, "words": words}


def _confidence_summary(items: Sequence[Item]) -> Json:
    levels = Counter(confidence_level(item.confidence) for item in items)
    count = len(items) or 1
    return {
        "average": round(sum(item.confidence for item in items) / count, 3),
        **{f"{level}_count": levels[level] for level in ("high", "medium", "low")},
        "high_ratio": round(levels["high"] / count, 3),
    }


class _Entries:
    def __init__(self, outline: Outline, chunks: Sequence[Chunk]) -> None:
        self._outline = outline
        self._chunk_of = {line: chunk.id for chunk in chunks for line in chunk.segment_ids}

    def chunk(self, chunk: Chunk) -> Json:
        lines = chunk.segment_ids
        return {
            "chunk_id": chunk.id,
            "segment_range": [number_of(line) for line in (*lines[:1], *lines[-1:])],
            "entities_extracted": sum(len(self._outline.items_on.get(s, ())) for s in lines),
        }

    def citation(self, citation: Citation) -> Json:
        line = citation.segment_id
        return {
            "segment_id": line,
            "chunk_id": self._chunk_of[line],
            "anchor": f"#{line}",
            "timestamp_ms": self._outline.segments[line].start_ms,
            "text_snippet": citation.quote,
        }

    def sentence(self, sentence: Sentence) -> Json:
        return {"text": sentence.text, "citations": list(map(self.citation, sentence.citations))}

    def topic(self, topic: Topic) -> Json:
        start, end = span(self._outline.lines_of(topic)) or (None, None)
        return {
            "id": topic.id,
            "title": topic.title,
            "start_ms": start,
            "end_ms": end,
            "summary": topic.summary and self.sentence(topic.summary),
            "segment_ids": topic.segment_ids,
            "chunk_ids": list(dict.fromkeys(self._chunk_of[line] for line in topic.segment_ids)),
        }

    def item(self, item: Item) -> Json:
        entry: Json = {"id": item.id, "text": item.text, "confidence": item.confidence}
        entry |= self._fields_of_its_kind(item)
        if item.attributes:
            entry["attributes"] = item.attributes
        if item.relationships:
            entry["relationships"] = item.relationships
        if item.context:
            entry["context"] = list(map(self.citation, item.context))
        return entry | {
            "tier": item.tier,
            "confirmed": item.confirmed,
            "citation": self.citation(item.citation),
            "supporting": list(map(self.citation, item.supporting)),
        }

    def _fields_of_its_kind(self, item: Item) -> Json:
        if item.kind == ACTION:
            due_on = self._outline.meeting.due_on(item)
            return {
                "assignee": item.person,
                "due_date": item.due,
                "due_on": due_on,
                "done": item.done,
            }
        if item.kind == DECISION:
            return {"decided_by": item.person, "rationale": item.rationale}
        if item.kind == QUESTION:
            answer = item.answer and self.citation(item.answer)
            return {
                "asked_by": item.person,
                "answered": not item.is_open,
                "answer_citation": answer,
            }
        return {"kind": item.kind, "attributes": item.attributes}
