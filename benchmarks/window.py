"""The window's start against an empty PySide6 window, and its longest stalls.

python -m benchmarks.window LONG_TRANSCRIPT FOLDER_OF_VTT_FILES [--meetings 1000]

It needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.wiring import engines, shelf
from benchmarks.library import fill
from core.corrections import edits
from core.library.library import Library
from core.settings import Settings, save_settings
from ui.start import prepare
from ui.window import MainWindow

LIMIT_MS = 100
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


def longest_stall(steps: Iterator[object], is_done: Callable[[], bool]) -> tuple[float, float]:
    """The longest gap of a 1 ms timer, by the wall and in the GUI thread's CPU time.

    Each step runs inside the event loop, once the one before it is done.
    """
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    beats: list[tuple[float, float]] = []
    quiet = 0

    def beat() -> None:
        nonlocal quiet
        beats.append((time.perf_counter(), time.thread_time()))
        quiet = quiet + 1 if is_done() else 0
        if quiet > 20:
            quiet = 0
            if next(steps, loop) is loop:
                loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(beats)]
    return 1000 * max(wall for wall, _ in gaps), 1000 * max(cpu for _, cpu in gaps)


class Story:
    """Each method is a generator of the things that a user does."""

    def __init__(self, window: MainWindow, transcript: Path) -> None:
        self.window, self.transcript = window, transcript

    def is_done(self) -> bool:
        return self.window.services.is_idle and not self.window.runner.waiting

    def _tab(self, title: str) -> QWidget:
        tabs = self.window.page.tabs
        tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index(title))
        return self.window.page.tab

    def wait_for_the_rest_to_load(self) -> Iterator[object]:
        while "queue_page" not in vars(self.window):
            yield None

    def run_a_job_and_open_its_meeting(self) -> Iterator[object]:
        yield self.window.intake.take_paths([self.transcript])
        yield QApplication.activeModalWidget().accept()

    def show_each_tab(self) -> Iterator[object]:
        for index in range(self.window.page.tabs.count()):
            yield self.window.page.tabs.setCurrentIndex(index)

    def show_the_longest_page(self) -> Iterator[object]:
        page = max(self.window.meeting.path.glob("*.md"), key=lambda path: path.stat().st_size)
        tab = self._tab("Packet")
        yield tab.go_to(page.name)
        while tab.browser.is_loading:
            yield None

    def scroll(self) -> Iterator[object]:
        bar = self._tab("Transcript").lines.verticalScrollBar()
        for step in range(41):
            yield bar.setValue(bar.maximum() * step // 40)

    def find(self) -> Iterator[object]:
        self.window.page.start_finding()
        for query in ("t", "th", "the", "budget"):
            yield self.window.page.tab.sought.setText(query)

    def edit(self) -> Iterator[object]:
        meeting = self.window.meeting
        line = meeting.sheet.lines[len(meeting.sheet.lines) // 2]
        yield self._tab("Minutes")
        yield meeting.apply(edits.EditLine(line.id, "Something else was said."))
        yield meeting.apply(edits.RenameSpeaker(line.speaker, "Someone Else"))
        yield meeting.apply(edits.Replace("the", "a", whole_words=True))
        yield meeting.undo()

    def preview_the_minutes(self) -> Iterator[object]:
        yield self.window.page.send_menu.preview_minutes()
        preview = QApplication.activeModalWidget()
        yield preview.transcript.click()
        while preview.paper.is_loading:
            yield None
        yield preview.reject()

    def search_the_library(self) -> Iterator[object]:
        for query in ("th", "the", "think"):
            self.window.sidebar.search.setText(query)
            yield self.window.browser.start_searching()
        yield self.window.browser.show_actions()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("--meetings", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MINUTEBOOK_HOME"] = scratch
        save_settings(Settings(profile="speed"))
        print("| Start | Empty window, ms | Minutebook, ms | Ratio | Ratio of CPU time |")
        print("| --- | ---: | ---: | ---: | ---: |")
        for count in (0, arguments.meetings):
            if count:
                fill(Library(), arguments.source, count)
                Library().refresh()
            empty, ours = start_up(arguments.runs)
            ratios = f"{ours[0] / empty[0]:.2f} | {ours[1] / empty[1]:.2f}"
            print(f"| {count:,} meetings | {empty[0]:.0f} | {ours[0]:.0f} | {ratios} |")

        app = QApplication([])
        prepare(app)
        window = MainWindow(lambda: (engines(), shelf()), arguments.transcript)
        window.show()
        window.begin()
        story = Story(window, arguments.transcript)
        stall = partial(longest_stall, is_done=story.is_done)
        print(f"\n| While you | Longest stall, ms | Share of {LIMIT_MS} ms | Its own CPU, ms |")
        print("| --- | ---: | ---: | ---: |")
        for steps in (
            story.wait_for_the_rest_to_load,
            story.run_a_job_and_open_its_meeting,
            story.show_each_tab,
            story.show_the_longest_page,
            story.scroll,
            story.find,
            story.edit,
            story.preview_the_minutes,
            story.search_the_library,
        ):
            wall, cpu = stall(steps())
            name = steps.__name__.replace("_", " ")
            print(f"| {name} | {wall:.0f} | {wall / LIMIT_MS:.2f} | {cpu:.0f} |")
        window.close()


if __name__ == "__main__":
    main()
