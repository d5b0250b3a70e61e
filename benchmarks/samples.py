"""Sources of any length, for the benchmarks."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, takewhile
from pathlib import Path

import av
from msgspec.structs import replace
from PIL import Image, ImageDraw

from core.exports.subtitles import to_vtt
from core.readers import read_transcript
from core.transcript import Segment, Transcript

SLIDES, SLIDE_SECONDS = 5, 60


def write_meeting(path: Path, transcripts: Sequence[Path], minutes: float) -> None:
    """Timed transcripts, laid end to end for as long as it takes."""
    lines = takewhile(lambda line: line.start_ms < minutes * 60_000, _end_to_end(transcripts))
    path.write_text(to_vtt(Transcript(tuple(lines), "vtt", path.name)), "utf-8")


def _end_to_end(transcripts: Sequence[Path]) -> Iterator[Segment]:
    shift = 0
    for transcript in cycle(map(read_transcript, transcripts)):
        lines = [line for line in transcript.segments if line.start_ms is not None and line.end_ms]
        if not lines:
            raise SystemExit(f"{transcript.file_name} has no timed lines.")
        for line in lines:
            yield replace(line, start_ms=line.start_ms + shift, end_ms=line.end_ms + shift)
        shift += max(line.end_ms for line in lines)


def write_slide_show(path: Path, minutes: float) -> None:
    """A new slide each minute, at one frame a second."""
    frames = []
    for number in range(SLIDES):
        slide = Image.new("RGB", (640, 360), "white")
        text = "\n".join([f"Slide {number}", *(f"- Point {n} of many" for n in range(number + 1))])
        ImageDraw.Draw(slide).text((40, 30), text, "#222", font_size=36)
        frames += [av.VideoFrame.from_image(slide).reformat(format="yuv420p")] * SLIDE_SECONDS
    write_loop(path, frames, (640, 360), 1, minutes)


def write_loop(
    path: Path, frames: Iterable[av.VideoFrame], size: tuple[int, int], rate: int, minutes: float
) -> None:
    """One encoded clip with a key frame every 10 s, laid end to end."""
    clip, count = io.BytesIO(), 0
    with av.open(clip, "w", "mp4") as container:
        options = {"g": str(10 * rate), "preset": "veryfast", "crf": "30"}
        stream = container.add_stream("libx264", rate, options, width=size[0], height=size[1])
        for frame in frames:
            frame.pts, count = count, count + 1
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    seconds = count / rate
    with av.open(str(path), "w") as target:
        copy = None
        for turn in range(max(1, round(minutes * 60 / seconds))):
            with av.open(io.BytesIO(clip.getvalue()), "r") as source:
                copy = copy or target.add_stream_from_template(source.streams.video[0])
                for packet in source.demux(video=0):
                    if packet.pts is not None and packet.dts is not None:
                        shift = int(turn * seconds / packet.time_base)
                        packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                        packet.stream = copy
                        target.mux(packet)
