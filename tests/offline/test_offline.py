"""No local job even tries the network. strace sees native code and child processes too."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.support.cli import EXAMPLES

CALLS = "connect,sendto,sendmsg,sendmmsg"
# What this process was told must not do the product's work for it.
SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_", "DO_NOT_TRACK")
pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, on Linux")


def attempts(tmp_path, *arguments):
    """What Python, run with `arguments`, tries to reach. Every connection is made to fail."""
    log, scratch = tmp_path / "calls.log", tmp_path / "scratch"
    scratch.mkdir()
    trap = ["strace", "-f", "--seccomp-bpf", "-o", log, f"--trace={CALLS}"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith(SWITCHES)}
    ran = subprocess.run(
        [*trap, "--inject=connect:error=ENETUNREACH", sys.executable, *arguments],
        cwd=EXAMPLES.parent,
        # Threads that spin while they wait make llama.cpp crawl on a busy machine.
        env=environment | {"TMPDIR": str(scratch)},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert not list(scratch.iterdir()), "temporary files were left behind"
    return [line for line in log.read_text("utf-8").splitlines() if "AF_INET" in line]


def test_the_trap_catches_a_child_process(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        child = f"import socket; assert socket.socket().connect_ex({server.getsockname()})"
        parent = f"import subprocess, sys; subprocess.check_call([sys.executable, '-c', {child!r}])"
        assert len(attempts(tmp_path, "-c", parent)) == 1


def test_no_local_job_tries_the_network(small_models, tmp_path):
    jobs = ["tests/support/local_jobs.py", f"--basetemp={tmp_path / 'jobs'}"]
    assert attempts(tmp_path, "-m", "pytest", "-p", "no:cacheprovider", *jobs) == []
