"""What `preview` promises against what `read` then takes, starting from a machine without history.

python -m benchmarks.estimates MODELS_FOLDER SOURCE... [--model-asr NAME]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import run_minutebook


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--model-asr", default="base")
    arguments = parser.parse_args()
    program = Path(sys.executable).with_name("minutebook")
    print("| Run | Source | Length | Estimate | Taken | Error |")
    print("| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as home:
        os.environ["MINUTEBOOK_HOME"] = home
        (Path(home) / "models").symlink_to(arguments.models.absolute())
        for number, source in enumerate(arguments.sources, 1):
            job = (source, "--model-asr", arguments.model_asr)
            estimate = json.loads(subprocess.check_output([program, "estimate", *job]))
            promised, taken = estimate["seconds"], run_minutebook("read", *job).seconds
            print(
                f"| {number} | {source.name} | {estimate['duration_s']:.0f} s | {promised:.1f} s "
                f"| {taken:.1f} s | {promised / taken - 1:+.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
