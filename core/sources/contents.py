"""Opens a source as far as can be done without an engine."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.errors import InputError
from core.media.probe import MediaFacts, is_media, probe
from core.options import Options, SpeechOptions
from core.readers import read_transcript
from core.sources.source import Source
from core.transcript import Transcript, clock


class Contents(Struct, frozen=True):
    media: MediaFacts | None
    transcript: Transcript | None  # None: Whisper has to listen


def open_source(source: Source, options: Options) -> Contents:
    path = Path(source.path)
    if re.search("[\ud800-\udfff]", source.path):  # how Python holds bytes that are not text
        raise InputError(
            f"The path {source.path!r} has letters in an old encoding, which cannot be stored. "
            "Rename the file or its folder."
        )
    media = probe(path) if is_media(path) else None
    if media and not source.transcript:
        if not media.audio_tracks:
            raise InputError(f"{path.name} has no audio track. Choose a recording with sound.")
        check_range(options.speech, media.duration_ms, path.name)
        return Contents(media, None)
    transcript = read_transcript(Path(source.transcript or path), options.format)
    check_range(options.speech, None, path.name)
    return Contents(media, within_range(transcript, options))


def heard_ms(media: MediaFacts, speech: SpeechOptions) -> int:
    """How much of a recording Whisper will listen to; 0 where its length is unknown."""
    ends = [end for end in (speech.end_ms, media.duration_ms) if end]
    return max(0, min(ends, default=0) - (speech.start_ms or 0))


def slide_span(contents: Contents, options: Options) -> tuple[int, int] | None:
    """The part of a video to look for slides in. They need timed lines to stand beside."""
    media, transcript = contents.media, contents.transcript
    is_untimed = transcript and not transcript.is_timed
    if not (options.packet.slides and media and media.width) or is_untimed:
        return None
    start = options.speech.start_ms or 0
    length = heard_ms(media, options.speech)
    return (start, start + length) if length else None


def check_range(speech: SpeechOptions, duration_ms: int | None, name: str) -> None:
    start = speech.start_ms or 0
    if speech.end_ms is not None and speech.end_ms <= start:
        raise InputError("The end is not after the start. Choose a later end.")
    if duration_ms and start >= duration_ms:
        raise InputError(f"{name} ends at {clock(duration_ms)}. Choose an earlier start.")


def within_range(transcript: Transcript, options: Options) -> Transcript:
    speech = options.speech
    if not speech.start_ms and speech.end_ms is None:
        return transcript
    start, end = speech.start_ms or 0, speech.end_ms or float("inf")
    kept = [s for s in transcript.segments if s.start_ms is not None and start <= s.start_ms < end]
    # That nobody speaks in a range is evidence too, though it makes no packet.
    if not kept and (options.models.extracts or transcript.segments[0].start_ms is None):
        raise InputError(
            f"{transcript.file_name} has no timed line in that range. Choose another, or none."
        )
    return replace(transcript, segments=tuple(kept))
