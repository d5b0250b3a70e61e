"""For tests of corrections."""

from msgspec.structs import replace

from core.transcript import Word


def item(meeting, name):
    return next(found for found in meeting.findings.items if found.id == name)


def heard(meeting):
    """With evenly spaced word times, and a raw text that repeats the line before as captions do."""
    lines, before = [], ""
    for line in meeting.transcript.segments:
        texts = line.text.split()
        step = (line.end_ms - line.start_ms) // len(texts)
        words = tuple(
            Word(f" {text}", line.start_ms + n * step, line.start_ms + (n + 1) * step, 0.5)
            for n, text in enumerate(texts)
        )
        lines.append(replace(line, words=words, raw_text=f"{before} <v {line.speaker}>{line.text}"))
        before = line.text
    return replace(
        meeting,
        record=replace(meeting.record, word_timestamps=True),
        transcript=replace(meeting.transcript, segments=tuple(lines)),
    )


def everything_sent(desk):
    """Publishes, and gives every file but those in `_state`, in lower case."""
    assert desk.publish().review.passed
    files = (path for path in desk.folder.path.rglob("*.*") if "_state" not in path.parts)
    return "\n".join(path.read_text(encoding="utf-8") for path in files).lower()
