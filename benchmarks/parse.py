"""`parse` against a ten-line script, and how reading scales.

python -m benchmarks.parse MEETING.vtt [--runs N]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from core.canonical import render_canonical
from core.readers import read_transcript
from core.tokens import RANKS

PEER = """
import sys, tiktoken, webvtt
from tiktoken.load import load_tiktoken_bpe
from tiktoken_ext.openai_public import r50k_pat_str
ranks = load_tiktoken_bpe(sys.argv[2])
encoding = tiktoken.Encoding("p50k", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})
captions = webvtt.read(sys.argv[1])
print(len(captions), sum(len(encoding.encode(caption.text)) for caption in captions))
"""
WORDS = "we should send the revised plan to the whole team before the review on day"


def timed(command: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before, start = os.times(), time.perf_counter()
    environment = os.environ | {"TIKTOKEN_CACHE_DIR": ""}
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def start_up(meeting: Path, runs: int, scratch: Path) -> None:
    minutebook = str(Path(sys.executable).with_name("minutebook"))
    peer, ours = [], []
    for run in range(runs):
        peer.append(timed([sys.executable, "-c", PEER, str(meeting), str(RANKS)]))
        ours.append(timed([minutebook, "parse", str(meeting), "--output", str(scratch / str(run))]))
    print(f"| Median of {runs} | webvtt-py and tiktoken | `minutebook parse` | Ratio |")
    print("| --- | --- | --- | --- |")
    for column, name in enumerate(("Wall time", "CPU time")):
        theirs, mine = (sorted(run[column] for run in side)[runs // 2] for side in (peer, ours))
        print(f"| {name} | {theirs:.3f} s | {mine:.3f} s | {mine / theirs:.2f} |")


def cues(count: int) -> str:
    return cues_of(lines(count).splitlines())


def cues_of(said: list[str]) -> str:
    ends = range(len(said) + 1)
    stamps = [f"{n // 3600:02d}:{n // 60 % 60:02d}:{n % 60:02d}.000" for n in ends]
    blocks = (f"{stamps[n]} --> {stamps[n + 1]}\n{line}" for n, line in enumerate(said))
    return "WEBVTT\n\n" + "\n\n".join(blocks)


def lines(count: int) -> str:
    return "\n".join(f"Guest {n % 9}: {WORDS} {n}" for n in range(count))


def one_line(count: int) -> str:
    return " ".join(f"{WORDS} {n}" for n in range(count))


def cost(path: Path) -> tuple[float, float]:
    """CPU seconds and peak MB, from two runs, since tracing memory slows the work."""
    start = time.process_time()
    render_canonical(read_transcript(path), 18_000, "")
    seconds = time.process_time() - start
    tracemalloc.start()
    render_canonical(read_transcript(path), 18_000, "")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def scaling(scratch: Path) -> None:
    print("\n| Read and chunk | 5,000 | 50,000 | Ratio of time | Ratio of memory |")
    print("| --- | --- | --- | --- | --- |")
    path = scratch / "meeting.txt"
    for name, write in (("Cues", cues), ("Labelled lines", lines), ("All on one line", one_line)):
        costs = []
        for count in (10, 5_000, 50_000):  # the first pays for imports
            path.write_text(write(count), encoding="utf-8")
            costs.append(cost(path))
        _, small, large = costs
        cells = [f"{seconds:.2f} s, {peak:.0f} MB" for seconds, peak in (small, large)]
        ratios = [f"{after / before:.1f}" for before, after in zip(small, large, strict=True)]
        print(f"| {' | '.join([name, *cells, *ratios])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meeting", type=Path)
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--no-scaling", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        start_up(arguments.meeting, arguments.runs, Path(scratch))
        if not arguments.no_scaling:
            scaling(Path(scratch))


if __name__ == "__main__":
    main()
