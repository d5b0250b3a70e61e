"""A packet's `canonical/` folder: the transcript as JSON, whole and in chunks, with an index."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from core.tokens import count_tokens
from core.transcript import Notice, Segment, Transcript, number_of, numbered, span

TRANSCRIPT_FILE = "canonical/canonical-transcript.json"
INDEX_FILE = "canonical/index.json"
Json = dict[str, object]


@dataclass(frozen=True)
class Chunk:
    id: str
    segment_ids: tuple[str, ...]


@dataclass(frozen=True)
class Canonical:
    files: dict[str, bytes]  # by path within the packet
    chunks: tuple[Chunk, ...]


def render_canonical(
    transcript: Transcript, target_tokens: int, generated_at: dt.datetime | str
) -> Canonical:
    rows = {segment.id: _row(segment) for segment in transcript.segments}
    groups = list(_fill(transcript.segments, rows, target_tokens))
    names = [numbered("chunk", number) for number in range(1, len(groups) + 1)]
    files = {TRANSCRIPT_FILE: _with_segments(_whole(transcript), list(rows.values()))}
    links = [None, *(f"{name}.json" for name in names), None]
    for place, (name, group) in enumerate(zip(names, groups, strict=True)):
        navigation = {"previous": links[place], "next": links[place + 2], "index": "../index.json"}
        head = {
            "chunk_id": name,
            "schema_version": "1.0",
            **_ranges(group),
            "navigation": navigation,
        }
        files[f"canonical/chunks/{name}.json"] = _with_segments(head, [rows[s.id] for s in group])
    chunks = dict(zip(names, groups, strict=True))
    files[INDEX_FILE] = _pretty(_index(transcript, chunks, target_tokens, generated_at)) + b"\n"
    return Canonical(
        files, tuple(Chunk(name, tuple(s.id for s in group)) for name, group in chunks.items())
    )


def _row(segment: Segment) -> str:
    row = {
        "id": segment.id,
        "start_ms": segment.start_ms,
        "end_ms": segment.end_ms,
        "speaker": segment.speaker,
        "text": segment.text,
        "raw_text": segment.raw_text or segment.text,
    }
    return msgspec.json.encode(row).decode()


def _fill(
    segments: Sequence[Segment], rows: dict[str, str], target_tokens: int
) -> Iterator[list[Segment]]:
    """Greedy; a segment larger than the target goes alone."""
    group: list[Segment] = []
    tokens = 0
    for segment in segments:
        size = count_tokens(rows[segment.id])
        if group and tokens + size > target_tokens:
            yield group
            group, tokens = [], 0
        group.append(segment)
        tokens += size
    yield group  # a silent recording still has its first chunk


def _pretty(value: Json) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2)


def _with_segments(head: Json, rows: list[str]) -> bytes:
    """One segment a line, which keeps the files small and easy to search and compare."""
    segments = ',\n  "segments": [\n' + ",\n".join(rows) + "\n  ]\n}\n"
    return _pretty(head).removesuffix(b"\n}") + segments.encode()


def _ranges(group: list[Segment]) -> Json:
    ends = [number_of(group[0].id), number_of(group[-1].id)] if group else [0, 0]
    ranges: Json = {"segment_range": ends}
    if times := span(group):
        ranges["timestamp_range"] = {"start_ms": times[0], "end_ms": times[1]}
    return ranges


def _speaker_counts(segments: Sequence[Segment]) -> Counter[str]:
    return Counter(segment.speaker for segment in segments if segment.speaker)


def _whole(transcript: Transcript) -> Json:
    return {
        "version": "1.1",
        "source": {
            "format": transcript.format,
            "encoding": transcript.encoding,
            "file_path": transcript.file_name,
        },
        "metadata": {
            "title": transcript.title,
            "date": transcript.date,
            "language": transcript.language,
            "duration_ms": transcript.duration_ms,
            "segment_count": len(transcript.segments),
            "detected_speakers": len(transcript.speakers),
        },
        "parse_metadata": _parse_metadata(transcript.notices),
    }


def _parse_metadata(notices: Sequence[Notice]) -> Json:
    def listed(severity: str) -> list[Json]:
        keys = ("code", "message", "cue_index", "severity", "raw_value", "recovery_action")
        return [{key: getattr(n, key) for key in keys} for n in notices if n.severity == severity]

    errors = listed("error")
    skipped = [
        {"cue_index": n.cue_index, "code": n.code, "reason": n.message, "raw_content": n.raw_value}
        for n in notices
        if n.severity == "skipped"
    ]
    return {
        "parse_status": "partial" if errors else "complete",
        "parse_warnings": listed("warning"),
        "parse_errors": errors,
        "skipped_segments": skipped,
    }


def _index(
    transcript: Transcript,
    chunks: dict[str, list[Segment]],
    target_tokens: int,
    generated_at: dt.datetime | str,
) -> Json:
    counts = _speaker_counts(transcript.segments)
    return {
        "schema_version": "1.0",
        "generated_at": generated_at,
        "total_segments": len(transcript.segments),
        "total_chunks": len(chunks),
        "chunk_size": max(map(len, chunks.values()), default=0),
        "target_tokens": target_tokens,
        "duration_ms": transcript.duration_ms,
        "speakers": {"count": len(counts), "list": sorted(counts), "segment_counts": counts},
        "chunks": [
            {
                "chunk_id": name,
                **_ranges(group),
                "speaker_counts": _speaker_counts(group),
                "word_count": sum(len(segment.text.split()) for segment in group),
                "file": f"chunks/{name}.json",
            }
            for name, group in chunks.items()
        ],
    }
