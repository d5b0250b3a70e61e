"""Runs a command as a user would, and measures it from outside."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float  # of the command and its children together


def run_minutebook(*arguments: object) -> Run:
    return run(Path(sys.executable).with_name("minutebook"), *arguments)


def run(*command: object) -> Run:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    family = [process]
    while True:
        with suppress(psutil.NoSuchProcess):
            if len(family) < 3:  # itself, the engine process and Python's resource tracker
                family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.1):
                raise SystemExit(f"{command} failed")
            return Run(time.perf_counter() - started, peak / 1e6)
