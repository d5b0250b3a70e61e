"""The command line, run in this process so that tests stay quick."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from app.main import run

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def envelope(self):
        return json.loads(self.out)

    @property
    def packet(self):
        return Path(self.envelope["data"]["results"][0]["packet"])


def minutebook(*arguments):
    out, err = io.StringIO(), io.StringIO()
    code = 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            run([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
    return Ran(code, out.getvalue(), err.getvalue())


def report_of(packet):
    return json.loads((packet / "extraction-report.json").read_text("utf-8"))
