"""The whole job on an hour of speech: `process --profile balanced` against the rivals' way.

python -m benchmarks.headline AUDIO [--minutes 60] [--model-asr NAME] [--model-extractor NAME]

The rivals run Whisper sequentially, then give the language model the whole transcript.
Recordings that are too short repeat. Hearing gains nothing from that, but an item that comes again
is worded once, so a last line charges ours with its language model's time again for each repeat.
"""

import argparse
import tempfile
import time
from pathlib import Path

from app.wiring import shelf
from benchmarks.extraction import whole_transcript
from benchmarks.measure import run_minutebook
from benchmarks.speech import WAYS, hear_once, join, recordings_in
from core.media.probe import probe
from core.options import ModelOptions


def process(source: Path, profile: str, models: ModelOptions, output: Path) -> float:
    writer = ("--model-extractor", models.extractor) if profile == "balanced" else ()
    options = ("--profile", profile, "--model-asr", models.asr, *writer, "--output-dir", output)
    return run_minutebook("process", source, *options).seconds


def language_model_seconds(packets: Path, models: ModelOptions, scratch: Path) -> float:
    (transcript,) = packets.glob("*/canonical/canonical-transcript.json")
    with_it, without = (
        process(transcript, p, models, scratch / p) for p in ("balanced", "economy")
    )
    return max(0, with_it - without)


def compare(recording: Path, repeats: float, models: ModelOptions, scratch: Path) -> None:
    extractor = shelf().plan(models, speech=False).extractor
    ours = process(recording, "balanced", models, scratch / "ours")
    print("| | Seconds | As a multiple of ours |\n| --- | --- | --- |")

    def row(name: str, seconds: float) -> None:
        print(f"| {name} | {seconds:.0f} | {seconds / ours:.2f} |", flush=True)

    row("Minutebook, from file to packet", ours)
    hearing, text = hear_once("sequential", models.asr, recording, scratch)
    row(WAYS["sequential"], hearing)
    started = time.perf_counter()
    whole_transcript(extractor, text.splitlines())
    writing = time.perf_counter() - started
    row("The whole transcript to the language model", writing)
    row("The rivals' way, in all", hearing + writing)
    if repeats > 0:
        charged = ours + repeats * language_model_seconds(scratch / "ours", models, scratch)
        print(
            f"\nCharged for {repeats:.1f} repeats, ours takes at most {charged:.0f} s, "
            f"and the ratio is at least {(hearing + writing) / charged:.2f}."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="a recording or a folder, with NAME.gold.json")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--model-asr", default="small")
    parser.add_argument("--model-extractor", default="SmolLM2-1.7B-Instruct")
    given = parser.parse_args()
    if not (recordings := recordings_in(given.audio)):
        parser.error(f"{given.audio} has no recording with a .gold.json")
    repeats = given.minutes * 60_000 / sum(probe(each).duration_ms for each in recordings) - 1
    models = ModelOptions("balanced", asr=given.model_asr, extractor=given.model_extractor)
    with tempfile.TemporaryDirectory() as scratch:
        recording = join(recordings, given.minutes, Path(scratch))
        compare(recording, repeats, models, Path(scratch))


if __name__ == "__main__":
    main()
