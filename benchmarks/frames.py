"""A bundle's frames, and a packet's slides, against one full decode of the same video.

python -m benchmarks.frames [VIDEO] [--minutes 60] [--keep PATH]

Without a video it makes one: 720p H.264 at 25 frames a second, with a key frame every 10 s.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import av
import numpy as np

from benchmarks.samples import write_loop
from core.control import Control
from core.evidence.stills import plan_sampling, take_stills
from core.media.probe import probe
from core.media.slides import find_slides

RATE, CLIP_SECONDS = 25, 20


def make_video(path: Path, minutes: float) -> None:
    """A drifting texture."""
    texture = np.random.default_rng(0).integers(0, 255, (60, 120, 3), np.uint8)
    scene = av.VideoFrame.from_ndarray(texture).reformat(1920, 960).to_ndarray()
    views = (scene[n // 3 : n // 3 + 720, n : n + 1280] for n in range(RATE * CLIP_SECONDS))
    frames = (av.VideoFrame.from_ndarray(np.ascontiguousarray(view, np.uint8)) for view in views)
    write_loop(path, frames, (1280, 720), RATE, minutes)


def decode_all(video: Path) -> None:
    """On every core, and without converting or saving a frame."""
    with av.open(str(video)) as container:
        container.streams.video[0].thread_type = "AUTO"
        for _ in container.decode(video=0):
            pass


def measure(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def compare(video: Path) -> None:
    length = probe(video).duration_ms or 0
    sampling = plan_sampling(0, length, None, (), dedup=True)
    ours = {
        "Frames for a bundle": lambda: take_stills(video, sampling, Control(), dedup=True),
        "Looking for slides": lambda: find_slides(video, 0, length, Control()),
    }
    full_wall, full_cpu = measure(lambda: decode_all(video))
    print(f"| {length / 60_000:.0f} minutes | Wall time | Speed-up | CPU time | Speed-up |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| One full decode | {full_wall:.1f} s | | {full_cpu:.1f} s | |")
    for name, work in ours.items():
        wall, cpu = measure(work)
        print(
            f"| {name} | {wall:.1f} s | {full_wall / wall:.1f}x "
            f"| {cpu:.1f} s | {full_cpu / cpu:.1f}x |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, nargs="?")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--keep", type=Path, help="where to leave the video that it makes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        video = arguments.video or arguments.keep or Path(scratch) / "made.mp4"
        if not arguments.video:
            make_video(video, arguments.minutes)
        compare(video)


if __name__ == "__main__":
    main()
