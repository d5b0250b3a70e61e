"""From what was dropped to what will run: folders opened, recordings paired with transcripts."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from core.errors import InputError, reading
from core.media.probe import MEDIA_SUFFIXES, TRANSCRIPT_SUFFIXES, is_media, probe
from core.readers import read_transcript
from core.readers.archives import is_slack_export
from core.sources.source import Source
from core.transcript import Transcript, clock, span

SIDECAR_SUFFIXES = (".vtt", ".srt", ".txt", ".docx")
# Zoom saves `X_1920x1080.mp4` beside `X.transcript.vtt`; caption tools write `X.en.vtt`.
_RESOLUTION = re.compile(r"_\d{3,4}x\d{3,4}$")
_SIDECAR_TAG = re.compile(r"\.(?:transcript|cc|[a-z]{2}(?:-[A-Z]{2})?)$")


def gather(paths: Iterable[Path]) -> list[Source]:
    """Faulty paths stay in the list, so that each gets its own message in its turn."""
    given = [path.absolute() for path in paths]
    named = set(given)
    files = list(dict.fromkeys(file for path in given for file in _files(path)))
    recordings = {file: transcript_for(file, named) for file in files if is_media(file)}
    used = set(recordings.values())
    rest = [file for file in files if file in recordings or file not in used]
    if len(rest) == 2 and len(recordings) == 1 and used == {None}:
        recording, other = sorted(rest, key=lambda file: file not in recordings)
        if _same_length(recording, other):
            return [Source(str(recording), str(other))]
    return [
        Source(str(file), str(paired) if (paired := recordings.get(file)) else None)
        for file in rest
    ]


def transcript_for(recording: Path, named: Container[Path] = ()) -> Path | None:
    """A readable transcript of the same name, or the recording itself if it holds subtitles."""
    try:
        for candidate in sorted(_namesakes(recording), key=lambda path: path not in named):
            if _is_transcript(candidate):
                return candidate
        return recording if probe(recording).has_subtitles else None
    except InputError:
        return None


def family(path: Path) -> Path:
    """The same for a recording and for any transcript that might be its namesake."""
    return path.parent / _RESOLUTION.sub("", _SIDECAR_TAG.sub("", path.stem))


def length_mismatch(duration_ms: int | None, transcript: Transcript) -> str | None:
    end = _last_moment(transcript)
    if duration_ms is None or end is None or abs(duration_ms - end) <= 30_000 + duration_ms // 10:
        return None
    return (
        f"The recording lasts {clock(duration_ms)} but {transcript.file_name} ends at "
        f"{clock(end)}. They may not belong together."
    )


def _last_moment(transcript: Transcript) -> int | None:
    return times[1] or None if (times := span(transcript.segments)) else None


def _namesakes(recording: Path) -> list[Path]:
    stems = (recording.stem, _RESOLUTION.sub("", recording.stem))
    with reading(recording.parent):
        names = os.listdir(recording.parent)  # noqa: PTH208 - once for each recording of a folder
    found = [
        path
        for path in (recording.parent / name for name in names if name.startswith(stems))
        if path.suffix.lower() in SIDECAR_SUFFIXES
        and (path.stem in stems or _SIDECAR_TAG.sub("", path.stem) in stems)
    ]

    def rank(path: Path) -> tuple[int, bool, str]:
        """Captions and translations come after the transcript itself."""
        tagged = path.stem.removesuffix(".transcript") not in stems
        return SIDECAR_SUFFIXES.index(path.suffix.lower()), tagged, path.name

    return sorted(found, key=rank)


def _is_transcript(path: Path) -> bool:
    """An agenda or notes of the same name have neither times nor speakers."""
    try:
        transcript = read_transcript(path)
    except InputError:
        return False
    return bool(_last_moment(transcript) or len(transcript.speakers) > 1)


def _same_length(recording: Path, other: Path) -> bool:
    try:
        duration, transcript = probe(recording).duration_ms, read_transcript(other)
    except InputError:
        return False
    return bool(duration and _last_moment(transcript) and not length_mismatch(duration, transcript))


def _files(path: Path) -> list[Path]:
    with suppress(OSError, InputError):
        if path.is_dir() and not is_slack_export(path):  # a Slack export is one source
            return list(meetings_under(path)) or [path]
    return [path]


def meetings_under(folder: Path) -> Iterator[Path]:
    """A folder inside that is closed to us, such as a drive's `lost+found`, is passed over."""
    with reading(folder):
        if (folder / "canonical").is_dir():  # one of our own packets
            return
        entries = sorted(folder.iterdir())
    for entry in entries:
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir() and not entry.is_symlink():
            with suppress(PermissionError, InputError):
                yield from [entry] if is_slack_export(entry) else meetings_under(entry)
        elif entry.suffix.lower() in (*MEDIA_SUFFIXES, *TRANSCRIPT_SUFFIXES):
            yield entry
