"""Every command and MCP tool that needs no speech or language model, on meetings of three lengths.

    python -m benchmarks.features TIMED_TRANSCRIPT... [--minutes 5 300 600]

The transcripts are laid end to end. Each meeting comes with a video of slides as long as itself,
and an agent log of 1 MB for each ten minutes. The items are found once, by the first `process`;
later runs on that source reuse them. Storyboards cover a tenth of the video, or of a link a
twentieth. It runs on Linux.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from app.examples import EXAMPLE_RECORDING
from benchmarks.agent_log import write_log
from benchmarks.mcp import Call, serving
from benchmarks.samples import write_meeting, write_slide_show
from core.exports.formats import FORMATS
from core.readers import read_transcript
from core.recipes.catalogue import RECIPES
from core.storyboards.board import LOCAL_SECONDS
from core.tracks.text import MAX_SECONDS

PAGE = '<video src="call.mp4"><track kind="subtitles" srclang="en" src="call.vtt"></video>'
NOTES = "budget\nwho sends the data?\nnext meeting\n"
COMMANDS = (
    "--help",
    "doctor",
    "models list",
    "parse in/call.vtt",
    "process in/call.mp4 --no-slides --profile speed --output LIBRARY",
    "process in/call.mp4 --profile speed --output LIBRARY",
    "resume PACKET",
    "review PACKET",
    "mindmap PACKET",
    "rename-speaker PACKET SPEAKER Ana",
    *(f"export PACKET --to {format} --overwrite" for format in FORMATS),
    *(f"export PACKET --to {format} --with-transcript --overwrite" for format in ("docx", "pdf")),
    "summary PACKET --notes notes.txt",
    *(f"recipe PACKET {name}" for name in RECIPES),
    "list",
    "search the",
    "search the --meeting PACKET",
    "ask 'What did we decide about the data?' --profile speed",
    "actions",
    "collections create Team",
    "collections assign PACKET Team",
    "add PACKET --library other",
    "route in/call.vtt",
    "inspect in/call.vtt",
    "preview in/call.mp4 --profile speed",
    "read in/call.vtt",
    "read in/call.mp4",
    "batch-preview batch.jsonl",
    "batch-read batch.jsonl --workdir batch",
    "watch in --once --settle 0 --profile speed",
    *(f"log {report} agent.jsonl" for report in ("summary", "bloat", "tools", "errors")),
    "log trace-tool agent.jsonl Read",
    "log trace-skill agent.jsonl review",
    "log messages agent.jsonl",
    "log extract agent.jsonl .type",
)


class Cost(NamedTuple):
    wall: float
    cpu: float  # seconds outside the engine process
    engine: float


Timings = Iterator[tuple[str, Cost]]


def run_command(line: str, **names: object) -> Cost:
    words = [str(names.get(word, word)) for word in shlex.split(line)]
    started = time.perf_counter()
    with (
        tempfile.TemporaryFile() as said,
        subprocess.Popen(
            [Path(sys.executable).with_name("minutebook"), *words],
            stdout=subprocess.DEVNULL,
            stderr=said,
        ) as process,
    ):
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)  # so its times can still be read
        wall, used = time.perf_counter() - started, psutil.Process(process.pid).cpu_times()
        if process.wait():
            said.seek(0)
            raise SystemExit(f"`{line}` failed: {said.read().decode()}")
    return Cost(wall, used.user + used.system, used.children_user + used.children_system)


def time_commands(library: Path) -> Timings:
    speaker = read_transcript(Path("in/call.vtt")).speakers[0]
    for line in COMMANDS:
        packet = next(library.glob("transcript-*"), None)
        yield line, run_command(line, LIBRARY=library, PACKET=packet, SPEAKER=speaker)


def time_tools(site: str, seconds: float) -> Timings:
    costs: list[tuple[str, Cost]] = []

    def server_cpu() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    def timed(name: str, work: Callable[[], Any]) -> Any:
        wall, cpu = time.perf_counter(), server_cpu()
        result = work()
        costs.append((f"MCP {name}", Cost(time.perf_counter() - wall, server_cpu() - cpu, 0)))
        return result

    with ExitStack() as stack:
        server = serving("--allow", "in", "--profile", "speed")
        call = timed("launch", partial(stack.enter_context, server))

        def step(tool: str, until: str | None = None, **arguments: object) -> Any:
            """`until` is the tool that waits for the work which `tool` starts."""
            return timed(tool, lambda: _finished(call, call(tool, **arguments), until))

        use_meetings(step)
        use_media(step, min(seconds / 10, LOCAL_SECONDS))
        use_links(step, call, site, min(seconds / 20, MAX_SECONDS))
    yield from costs


def _finished(call: Call, state: Any, waiter: str | None) -> Any:
    while waiter and state["status"] in ("starting", "running"):
        state = call(waiter, id=state["id"], waitSeconds=20)
    return state


def use_meetings(step: Call) -> None:
    step("video_help")
    step("video_doctor")
    made = step("meeting_process", "meeting_status", file=str(Path("in/call.mp4").resolve()))
    step("meeting_list")
    step("meeting_search", query="the")
    step("meeting_actions", meeting=made["meeting"])
    step("meeting_read", meeting=made["meeting"], page="transcript")


def use_media(step: Call, end: float) -> None:
    video = str(Path("in/call.mp4").resolve())
    step("audio_start", "audio_status", file=str(Path("in/.sound.ogg").resolve()))
    step("video_frame", file=video, seconds=end)
    job = step("video_start", "video_status", file=video, end=end)["id"]
    batch = step("video_read", id=job)["pendingBatch"]["batchId"]
    step("video_review", id=job, action="ack", batchId=batch, viewedIndices=[])
    step("video_evidence", id=job, start=0, end=end)
    step("session_stop", id=job)


def use_links(step: Call, call: Call, site: str, end: float) -> None:
    step("audio_url_start", "audio_status", url=f"{site}/.sound.ogg")
    job = step("video_url_start", "video_status", url=f"{site}/.page.html", end=end)["id"]
    offered = call("transcript_start", id=job, mode="subtitles")["availableTracks"][0]["id"]
    step("transcript_start", id=job, mode="subtitles", trackId=offered)
    step("transcript_read", id=job, waitSeconds=20)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a reader hangs up once it has enough
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def write_sources(transcripts: list[Path], minutes: float) -> None:
    """Hidden ones are those that `watch` must not take."""
    Path("in").mkdir()
    write_meeting(Path("in/call.vtt"), transcripts, minutes)
    write_slide_show(Path("in/call.mp4"), minutes)
    shutil.copy(EXAMPLE_RECORDING, "in/.sound.ogg")
    Path("in/.page.html").write_text(PAGE, "utf-8")
    Path("notes.txt").write_text(NOTES, "utf-8")
    Path("batch.jsonl").write_text(json.dumps({"input": "in/call.vtt"}), "utf-8")
    write_log(Path("agent.jsonl"), minutes / 10, 1_500)


def time_features(transcripts: list[Path], minutes: float, folder: Path) -> Timings:
    os.environ["MINUTEBOOK_HOME"] = str(folder / "home")
    os.environ["XDG_DATA_HOME"] = str(folder)  # where the trash is
    library = folder / "home" / "library"
    with chdir(folder), hosting(folder / "in") as host:
        write_sources(transcripts, minutes)
        line = "customize --allow-host HOST --yes"
        yield line, run_command(line, HOST=host)
        yield from time_commands(library)
        yield from time_tools(f"http://{host}", minutes * 60)
        line = "delete PACKET"
        yield line, run_command(line, PACKET=next(library.glob("transcript-*")))


def print_table(minutes: list[float], rows: dict[str, list[Cost]]) -> None:
    lengths = [f"{each:g} min" if each < 60 else f"{each / 60:g} h" for each in minutes]
    print(f"| Seconds (CPU seconds) | {' | '.join(lengths)} |")
    print("| --- " * (len(minutes) + 1) + "|")
    for name, costs in rows.items():
        print(f"| `{name}` | {' | '.join(f'{c.wall:.2f} ({c.cpu:.2f})' for c in costs)} |")
        if max(cost.engine for cost in costs) > 0.1:
            print(f"| and its engine | {' | '.join(f'({c.engine:.2f})' for c in costs)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcripts", type=Path, nargs="+")
    parser.add_argument("--minutes", type=float, nargs="+", default=[5, 300, 600])
    given = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as installed: with its bytecode on disk
    transcripts = [path.resolve() for path in given.transcripts]
    rows: dict[str, list[Cost]] = defaultdict(list)
    for minutes in given.minutes:
        with tempfile.TemporaryDirectory() as folder:
            for name, cost in time_features(transcripts, minutes, Path(folder).resolve()):
                rows[name].append(cost)
    print_table(given.minutes, rows)


if __name__ == "__main__":
    main()
