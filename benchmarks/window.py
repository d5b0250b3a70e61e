"""The window: each feature on meetings of three lengths, and its start against an empty window.

python -m benchmarks.window TIMED_TRANSCRIPT FOLDER_OF_VTT_FILES [--minutes 5 300 600]

The transcript is cut or repeated to each length, and the folder fills the library for the start.
It needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from app.wiring import engines, shelf
from benchmarks.library import fill
from benchmarks.samples import write_meeting
from benchmarks.window_features import features
from core.library.library import Library
from core.settings import Settings, save_settings
from ui.start import prepare
from ui.widgets.reader import Reader
from ui.window import MainWindow

QUIET_BEATS = 15  # with nothing to do, after which a step has ended
# Both programs end as soon as their window has been painted.
UNTIL_PAINTED = """
import os, time
from PySide6.QtWidgets import QApplication
def until_painted(app):
    while not any(window.isExposed() for window in app.topLevelWindows()):
        app.processEvents()
    app.processEvents()
    print(time.process_time(), flush=True)
    os._exit(0)
QApplication.exec = until_painted
"""
EMPTY = """
from PySide6.QtWidgets import QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1320, 860); window.show(); app.exec()
"""
OURS = "from app.main import main; main()"


def start_up(runs: int) -> list[tuple[float, float]]:
    """Median wall and CPU milliseconds of the empty window, then of ours."""
    samples: dict[str, list[tuple[float, float]]] = {EMPTY: [], OURS: []}
    # As installed: with its bytecode on disk.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.check_output([sys.executable, "-c", UNTIL_PAINTED + OURS])
    for _ in range(runs):
        for program, times in samples.items():
            began = time.perf_counter()
            cpu = subprocess.check_output([sys.executable, "-c", UNTIL_PAINTED + program])
            times.append((1000 * (time.perf_counter() - began), 1000 * float(cpu)))
    return [
        (statistics.median(wall for wall, _ in times), statistics.median(cpu for _, cpu in times))
        for times in samples.values()
    ]


class Cost(NamedTuple):
    """In milliseconds."""

    answer: float  # until the result is on the screen
    cpu: float  # of the window's process, with the pages and the index that follow behind
    stall: float  # the longest gap of a 1 ms timer


def is_answered(window: MainWindow) -> bool:
    services = window.services
    lanes = (services.edits, services.reads, services.lookups, services.chores, services.thinking)
    return all(lane.is_idle for lane in lanes) and not window.runner.waiting


def measure(window: MainWindow, steps: Iterator[object]) -> tuple[str, Cost] | None:
    """Runs `steps` inside the event loop up to their next name, each once the last has ended."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    beats, readers = [time.perf_counter()], list[Reader]()
    step, quiet, answer, is_waiting, cpu = None, QUIET_BEATS, 0.0, False, time.process_time()

    def beat() -> None:
        nonlocal step, quiet, answer, is_waiting, readers
        beats.append(time.perf_counter())
        if is_waiting:
            answer += beats[-1] - beats[-2]
            is_waiting = not is_answered(window) or any(each.is_loading for each in readers)
        quiet = quiet + 1 if window.services.is_idle and not is_waiting else 0
        if quiet > QUIET_BEATS:
            step, quiet, is_waiting = next(steps, ""), 0, True
            readers = [step] if isinstance(step, Reader) else []
            if isinstance(step, str):
                timer.stop()
                loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    seconds = (answer, time.process_time() - cpu, max(b - a for a, b in pairwise(beats)))
    return (str(step), Cost(*(1000 * each for each in seconds))) if step else None


def time_features(transcript: Path, lengths: list[int], scratch: Path) -> None:
    app = QApplication([])
    prepare(app)
    gc.freeze()  # as the real start does
    window = MainWindow(lambda: (engines(), shelf()), transcript)
    window.show()
    window.begin()
    while "queue_page" not in vars(window):  # the last part to be loaded ahead of need
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    costs: dict[str, list[Cost]] = defaultdict(list)
    for minutes in lengths:
        write_meeting(source := scratch / f"{minutes} minutes.vtt", [transcript], minutes)
        steps = features(window, source)
        while measured := measure(window, steps):
            costs[measured[0]].append(measured[1])
    window.close()
    app.shutdown()
    titles = " | ".join(f"{minutes} min" for minutes in lengths)
    print(f"| Answer / CPU / longest stall, ms | {titles} |\n| --- |{' ---: |' * len(lengths)}")
    for name, row in costs.items():
        cells = (" / ".join(f"{ms:,.0f}" for ms in cost) for cost in row)
        print(f"| {name} | {' | '.join(cells)} |")


def time_start(source: Path, meetings: int, runs: int) -> None:
    print("| Start | Empty window, ms | Minutebook, ms | Ratio | Ratio of CPU time |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for count in (0, meetings):
        if count:
            fill(Library(), source, count)
        empty, ours = start_up(runs)
        ratios = f"{ours[0] / empty[0]:.2f} | {ours[1] / empty[1]:.2f}"
        print(f"| {count:,} meetings | {empty[0]:.0f} | {ours[0]:.0f} | {ratios} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("--minutes", type=int, nargs="+", default=[5, 300, 600])
    parser.add_argument("--meetings", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MINUTEBOOK_HOME"] = f"{scratch}/start"
        time_start(arguments.source, arguments.meetings, arguments.runs)
        print()
        os.environ["MINUTEBOOK_HOME"] = f"{scratch}/features"
        save_settings(Settings(profile="speed"))
        time_features(arguments.transcript, arguments.minutes, Path(scratch))


if __name__ == "__main__":
    main()
