"""A text track through the MCP server, against `minutebook read` on the same audio.

    python -m benchmarks.mcp RECORDING [--model small] [--seconds 600] [--rounds 3]

Both start with a cold engine, and neither tells speakers apart. A host launches its server once,
so the track is timed from `audio_start` to its last page, and the launch is shown apart.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from benchmarks.measure import run_minutebook
from core.media.probe import probe

Call = Callable[..., Any]


@contextmanager
def serving(*options: object) -> Iterator[Call]:
    """Launches `minutebook mcp`, and gives a function that calls its tools."""
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name("minutebook")),
        args=["mcp", *map(str, options)],
        env=dict(os.environ),
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as to:

        def call(tool: str, **arguments: object) -> Any:
            result = portal.call(to.call_tool, tool, arguments)
            text = result.content[0].text
            fields = json.loads(text) if text.startswith("{") else {}
            if result.is_error or fields.get("error"):
                raise RuntimeError(f"{tool}: {fields.get('error', text)}")
            return fields

        yield call


def through_server(recording: Path, model: str, end: float) -> tuple[float, float, float, int]:
    """Seconds to launch, to the first text and to the last, and the number of words."""
    launched = time.perf_counter()
    with serving("--allow", recording.parent, "--model-asr", model) as call:
        started = time.perf_counter()
        job = call("audio_start", file=str(recording), end=end)["id"]
        call("transcript_start", id=job)
        first, after, words = 0.0, 0, 0
        while True:
            page = call("transcript_read", id=job, after=after, waitSeconds=20)
            first = first or (time.perf_counter() - started if page["segments"] else 0)
            after = page["nextAfter"]
            words += sum(len(segment["text"].split()) for segment in page["segments"])
            if page["status"] == "complete" and not page["more"]:
                return started - launched, first, time.perf_counter() - started, words


def through_command(recording: Path, model: str, end: float) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        run = run_minutebook(
            *("read", recording, "--tier", "audio", "--backend", "faster-whisper"),
            *("--model-asr", model, "--speakers", 1, "--end", end, "--workdir", folder),
        )
        lines = Path(folder, "transcript.txt").read_text("utf-8").splitlines()
    said = (line.partition("] ")[2].removeprefix("Speaker 1: ") for line in lines)
    return run.seconds, sum(len(text.split()) for text in said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--model", default="small")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    recording = given.recording.resolve()
    end = min(given.seconds, (probe(recording).duration_ms or 10**9) / 1000)
    commands, tracks = [], []
    for _ in range(given.rounds):
        commands.append(through_command(recording, given.model, end))
        tracks.append(through_server(recording, given.model, end))
    command, command_words = map(median, zip(*commands, strict=True))
    launch, first, track, track_words = map(median, zip(*tracks, strict=True))
    print(f"| {end:.0f} s of audio, Whisper {given.model} | Seconds | First text | Words | Ratio |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| `minutebook read` | {command:.1f} | | {command_words:.0f} | 1.00 |")
    print(f"| MCP track | {track:.1f} | {first:.1f} | {track_words:.0f} | {track / command:.2f} |")
    whole = launch + track
    print(f"| The same, with the server's launch | {whole:.1f} | | | {whole / command:.2f} |")


if __name__ == "__main__":
    main()
