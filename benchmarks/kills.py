"""Kills the app or its engine at seeded random moments, and checks what is left each time.

    python -m benchmarks.kills [--kills 100] [--seed 1]

Whisper tiny must be installed. Half the moments are drawn by the clock, and half by the count of
files written, since writing is over in a blink and is where harm can be done.
"""

import argparse
import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import psutil

from app.examples import EXAMPLE_RECORDING, EXAMPLE_TRANSCRIPT
from app.main import run
from core.corrections.load import load_meeting
from core.review.review import review_packet
from core.storage.folder import PacketFolder

PROGRAM = Path(sys.executable).with_name("minutebook")
SPEED = ("--profile", "speed", "--output-dir")
CORRECTED = "Thomas Okafor-Reyes"
TRIALS = {
    "transcript": ("app", "engine"),
    "recording": ("app", "engine"),
    "run again": ("app", "app", "engine"),
    "correction": ("app",),
}


class Trial:
    """One command on one starting state, which it learns from a run left in peace."""

    def __init__(self, name: str, folder: Path) -> None:
        self.start, self.out = folder / f"{name} start", folder / name
        self.start.mkdir()
        self.corrected = name in ("run again", "correction")
        transcript = ["process", EXAMPLE_TRANSCRIPT, *SPEED]
        self.command = self.way_on = [*transcript, self.out]
        if self.corrected:
            finish([*transcript, self.start])
            (packet,) = self.start.iterdir()
            finish(["rename-speaker", packet, "Tom Okafor", CORRECTED])
            other = min(set(load_meeting(PacketFolder(packet)).transcript.speakers) - {CORRECTED})
            self.command = self.way_on = [*self.command, "--domain", "product-management"]
            if name == "correction":
                self.command = ["rename-speaker", self.out / packet.name, other, "Someone Else"]
                self.way_on = ["resume", self.out / packet.name]
        elif name == "recording":
            listening = ["--model-asr", "tiny", "--language", "en", "--end", "8"]
            self.command = self.way_on = [
                "process",
                EXAMPLE_RECORDING,
                *listening,
                *SPEED,
                self.out,
            ]
        app = self.launch()
        *_, (self.seconds, self.writes) = self.watch(app)
        assert app.returncode == 0, app.communicate()[1]
        self.words = self.said()

    def launch(self) -> psutil.Popen:
        shutil.rmtree(self.out, ignore_errors=True)
        shutil.copytree(self.start, self.out)
        self.mark = uuid.uuid4().hex
        return psutil.Popen(
            [PROGRAM, *self.command],
            env=os.environ | {"KILL_TRIAL": self.mark},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def watch(self, app: psutil.Popen) -> Iterator[tuple[float, int]]:
        """The seconds gone and the files written, for as long as it runs."""
        started, before = time.monotonic(), files_in(self.out)
        written: set[tuple[str, int]] = set()
        while app.poll() is None:
            written |= files_in(self.out) - before
            yield time.monotonic() - started, len(written)
            time.sleep(0.005)

    def kill(self, victim: str, chance: random.Random) -> bool:
        """False if there was no such process at that moment or after it."""
        by_clock, share = chance.random() < 0.5, chance.random()
        app, killed = self.launch(), False
        for seconds, writes in self.watch(app):
            due = seconds > share * self.seconds if by_clock else writes > share * self.writes
            with suppress(psutil.NoSuchProcess):
                if due and (target := app if victim == "app" else engine_of(app)):
                    target.kill()
                    killed = True
                    break
        said = app.communicate(timeout=120)[1]
        assert not survivors(self.mark), "a process was left behind"
        if victim == "engine":
            assert app.returncode == 0 or (app.returncode == 6 and "run it again" in said), said
            assert "Traceback" not in said, said
        self.check_what_is_left()
        return killed

    def check_what_is_left(self) -> None:
        if self.corrected:
            self.check_packet(reviewed=False)  # its pages may be of two runs, until the next
        elif any(self.out.glob("transcript-*")):
            self.check_packet(reviewed=True)
        finish(self.way_on)
        self.check_packet(reviewed=True)
        assert not list(self.out.rglob(".*")), "a temporary file was left behind"

    def check_packet(self, *, reviewed: bool) -> None:
        (packet,) = self.out.glob("transcript-*")
        assert self.said() == self.words
        speakers = load_meeting(PacketFolder(packet)).transcript.speakers
        assert (CORRECTED in speakers) == self.corrected, "a correction was lost"
        if reviewed:
            review = review_packet(packet, 0.9)
            assert review.passed, review.issues

    def said(self) -> list[str]:
        (packet,) = self.out.glob("transcript-*")
        return [line.text for line in load_meeting(PacketFolder(packet)).transcript.segments]


def finish(command: list) -> None:
    """Runs in this process, whose engine stays warm."""
    said = io.StringIO()
    with redirect_stdout(said), redirect_stderr(said):
        try:
            run([str(part) for part in command])
        except SystemExit as stop:
            assert not stop.code, said.getvalue()
    assert "changed outside" not in said.getvalue(), said.getvalue()


def files_in(folder: Path) -> set[tuple[str, int]]:
    found = set()
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                if not name.startswith("."):
                    found.add((name, Path(parent, name).stat().st_ino))
    return found


def engine_of(app: psutil.Process) -> psutil.Process | None:
    return next((c for c in app.children() if "--multiprocessing-fork" in c.cmdline()), None)


def survivors(mark: str) -> list[psutil.Process]:
    """The processes of a trial that do not end by themselves. They are ended here."""
    deadline = time.monotonic() + 30
    while True:
        everyone = psutil.process_iter(["environ"])
        left = [one for one in everyone if (one.info["environ"] or {}).get("KILL_TRIAL") == mark]
        if not left or time.monotonic() > deadline:
            break
        time.sleep(0.1)
    for one in left:
        one.kill()
    return left


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    survived: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        trials = {name: Trial(name, Path(scratch)) for name in TRIALS}
        while survived.total() < args.kills:
            name = chance.choice(list(TRIALS))
            victim = chance.choice(TRIALS[name])
            survived[name, victim] += trials[name].kill(victim, chance)
    print("| Job | Killed | Kills survived |\n| --- | --- | --- |")
    for (name, victim), count in sorted(survived.items()):
        print(f"| {name} | {victim} | {count} |")


if __name__ == "__main__":
    main()
