"""Subtitles stored inside a video."""

from pathlib import Path

import av
from av.subtitles.subtitle import AssSubtitle

from core.errors import InputError
from core.media.probe import open_media
from core.readers.captions import Cue, add_cues
from core.readers.draft import Draft

_TEXT_CODECS = ("subrip", "srt", "ass", "ssa", "mov_text", "webvtt", "text")


def read_subtitles(path: Path) -> Draft:
    """The default track, or the first one that is text and not pictures."""
    with open_media(path) as container:
        tracks = [s for s in container.streams.subtitles if _codec(s) in _TEXT_CODECS]
        if not tracks:
            raise InputError(
                f"{path.name} is a recording without subtitles, not a text file. "
                "Use `minutebook process` to transcribe it."
            )
        track = max(tracks, key=lambda s: av.stream.Disposition.default in s.disposition)
        try:
            cues = [cue for packet in container.demux(track) if (cue := _cue(packet))]
        except av.FFmpegError as error:
            raise InputError(
                f"The subtitles in {path.name} are damaged ({error.strerror}). Export it again."
            ) from error
    draft = Draft("subtitles")
    add_cues(draft, cues)
    return draft


def _codec(stream: av.stream.Stream) -> str:
    return stream.codec_context.name if stream.codec_context else ""


def _cue(packet: "av.Packet[av.subtitles.stream.SubtitleStream]") -> Cue | None:
    if packet.pts is None or packet.time_base is None:
        return None
    if _codec(packet.stream) == "webvtt":  # decoding would drop the voice tags
        text = bytes(packet).decode(errors="replace")
    else:
        parts = (part for part in packet.decode() if isinstance(part, AssSubtitle))
        text = "\n".join(part.dialogue.decode(errors="replace") for part in parts)
    start, length = (round(n * packet.time_base * 1000) for n in (packet.pts, packet.duration or 0))
    start = max(start, 0)
    lines = [line for line in text.splitlines() if line.strip()]
    return Cue((start, start + length), lines) if lines else None
