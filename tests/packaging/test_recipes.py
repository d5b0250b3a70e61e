"""What the wheel and the bundle are made from."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a clone")
def test_weights_are_not_ignored_since_the_wheel_takes_what_git_does():
    weights = ["models/labeller/labeller.onnx", "models/language/any.gguf"]
    command = ["git", "check-ignore", "--no-index", "build/x", *weights]
    assert subprocess.check_output(command, cwd=ROOT, text=True).split() == ["build/x"]
