"""No local job even tries the network. The trap sees native code and child processes too."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import EXAMPLES

# What this process was told must not do the product's work for it.
SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_", "DO_NOT_TRACK")
TRIES = """
import contextlib, socket, sys, av

address = ("127.0.0.1", int(sys.argv[1]))
with contextlib.suppress(OSError):
    socket.getaddrinfo("localhost", address[1])
with contextlib.suppress(av.FFmpegError):
    av.open("tcp://%s:%d" % address)
socket.socket().connect_ex(address)
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the trap is for Linux's loader")


def attempts(tmp_path, *arguments):
    """What Python, run with `arguments`, tries to reach. The set-up has needed `cc` already."""
    trap, log, scratch = tmp_path / "trap.so", tmp_path / "tries.log", tmp_path / "scratch"
    source = Path(__file__).with_name("trap.c")
    subprocess.run(["cc", "-shared", "-fPIC", f'-DLOG="{log}"', "-o", trap, source], check=True)
    log.touch()
    scratch.mkdir()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(SWITCHES)}
    ran = subprocess.run(
        [sys.executable, *arguments],
        cwd=EXAMPLES.parent,
        env=environment | {"TMPDIR": str(scratch), "LD_PRELOAD": str(trap)},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert not list(scratch.iterdir()), "temporary files were left behind"
    return [line.strip() for line in log.read_text("utf-8").splitlines()]


def test_the_trap_catches_python_and_native_code_in_a_child_process(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        parent = "import subprocess, sys; subprocess.check_call([sys.executable, *sys.argv[1:]])"
        tried = attempts(tmp_path, "-c", parent, "-c", TRIES, str(server.getsockname()[1]))
    assert tried == ["getaddrinfo localhost", "getaddrinfo 127.0.0.1", "connect"]


def test_no_local_job_tries_the_network(small_models, tmp_path):
    jobs = ["tests/support/local_jobs.py", f"--basetemp={tmp_path / 'jobs'}"]
    assert attempts(tmp_path, "-m", "pytest", "-p", "no:cacheprovider", *jobs) == []
