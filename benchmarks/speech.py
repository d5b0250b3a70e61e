"""Speech against faster-whisper (`peers`), with all of `process` (`whole`), and by `length`.

Every run is a process of its own, timed from outside, so start-up and loading count for all.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.measure import Run, run, run_minutebook
from core.home import home
from core.speech.phrases import plain_words, text_of

WAYS = {
    "sequential": "faster-whisper, sequential",
    "batched": "faster-whisper, batched",
    "minutebook": "Minutebook",
}


def recordings_in(path: Path) -> list[Path]:
    found = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in found if file.with_suffix(".gold.json").is_file()]


def text_by_peer(way: str, model: Path, recording: Path) -> str:
    from faster_whisper import BatchedInferencePipeline, WhisperModel

    from models.speech.machine import usable_cores

    whisper = WhisperModel(str(model), "cpu", compute_type="int8", cpu_threads=usable_cores())
    options = {"beam_size": 5, "vad_filter": True, "word_timestamps": True}
    if way == "batched":
        whisper, options = BatchedInferencePipeline(whisper), options | {"batch_size": 8}
    return "\n".join(line.text for line in whisper.transcribe(str(recording), **options)[0])


def text_by_us(model: Path, recording: Path) -> str:
    from core.control import Control
    from core.speech.listener import Hearing
    from models.host import EngineHost
    from models.speech.listener import HostedListener

    with closing(EngineHost()) as host:
        passages = HostedListener(host).listen(recording, 0, None, Hearing(model), Control())
        return text_of(word for passage in passages for word in passage.words)


def hear_once(way: str, model: str, recording: Path, scratch: Path) -> tuple[float, str]:
    """Seconds, and the text."""
    text = scratch / "text.txt"
    options = ("--way", way, "--model", model, "--text", text)
    ran = run(sys.executable, "-m", __spec__.name, "once", recording, *options)
    return ran.seconds, text.read_text("utf-8")


def measure(
    ways: Iterable[str], model: str, recordings: list[Path], scratch: Path
) -> dict[str, tuple[float, float]]:
    """Seconds, and the word error rate in per cent. Ways take turns, in case the machine drifts."""
    seconds, errors, words = Counter(), Counter(), 0
    for recording in recordings:
        turns = json.loads(recording.with_suffix(".gold.json").read_text("utf-8"))["turns"]
        said = spoken(" ".join(turn[3] for turn in turns))
        words += len(said)
        for way in ways:
            took, text = hear_once(way, model, recording, scratch)
            wrong = Levenshtein.distance(said, spoken(text))
            seconds[way], errors[way] = seconds[way] + took, errors[way] + wrong
            print(f"{recording.name}, {way}: {took:.1f} s, {wrong} of {len(said)}", file=sys.stderr)
    return {way: (seconds[way], 100 * errors[way] / words) for way in ways}


def spoken(text: str) -> list[str]:
    return plain_words(text.replace("'", "").replace("’", ""))


def process(recording: Path, model: str, scratch: Path) -> Run:
    options = ("--profile", "economy", "--model-asr", model, "--output-dir", scratch / "packets")
    return run_minutebook("process", recording, *options)


def peers(recordings: list[Path], model: str, scratch: Path) -> None:
    from core.media.probe import probe

    audio_seconds = sum(probe(recording).duration_ms for recording in recordings) / 1000
    results = measure(WAYS, model, recordings, scratch)
    ours = results["minutebook"][0]
    print("| | Seconds | Times real time | WER % | Time, as a multiple of ours |")
    print("| --- | --- | --- | --- | --- |")
    for way, (seconds, wer) in results.items():
        speed, ratio = audio_seconds / seconds, seconds / ours
        print(f"| {WAYS[way]} | {seconds:.1f} | {speed:.1f} | {wer:.2f} | {ratio:.2f} |")


def whole(recordings: list[Path], model: str, scratch: Path) -> None:
    words_only = measure(["minutebook"], model, recordings, scratch)["minutebook"][0]
    packets = sum(process(recording, model, scratch).seconds for recording in recordings)
    print("| File to timed words (s) | File to packet (s) | Ratio |\n| --- | --- | --- |")
    print(f"| {words_only:.1f} | {packets:.1f} | {packets / words_only:.2f} |")


def lengths(recordings: list[Path], model: str, scratch: Path, minutes: list[float]) -> None:
    runs = [process(join(recordings, length, scratch), model, scratch) for length in minutes]
    print("| Minutes | Seconds | Seconds a minute | Peak MB | Peak, against the first |")
    print("| --- | --- | --- | --- | --- |")
    for length, ran in zip(minutes, runs, strict=True):
        times = f"{ran.seconds:.0f} | {ran.seconds / length:.2f}"
        print(f"| {length:g} | {times} | {ran.peak_mb:.0f} | {ran.peak_mb / runs[0].peak_mb:.2f} |")


def join(recordings: list[Path], minutes: float, scratch: Path) -> Path:
    """The recordings, round and round, as one file of that length."""
    import wave

    from core.media.audio import RATE, read_samples

    path, left = scratch / f"{minutes:g}-minutes.wav", int(minutes * 60 * RATE)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        while left:
            for block in (b for each in recordings for b in read_samples(each, 0, None, print)):
                file.writeframes((block[:left].clip(-1, 1) * 32767).astype("<i2").tobytes())
                if not (left := max(0, left - len(block))):
                    break
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["peers", "whole", "length", "once"])
    parser.add_argument("audio", type=Path, help="a recording or a folder, with NAME.gold.json")
    parser.add_argument("--model", default="small", help="an installed Whisper")
    parser.add_argument("--minutes", type=float, nargs="+", default=[24, 240], help="for length")
    parser.add_argument("--way", choices=list(WAYS), help="for once")
    parser.add_argument("--text", type=Path, help="where once writes what it heard")
    given = parser.parse_args()
    if given.mode == "once":
        listening = (home() / "models" / given.model, given.audio)
        ours = given.way == "minutebook"
        text = text_by_us(*listening) if ours else text_by_peer(given.way, *listening)
        given.text.write_text(text, "utf-8")
        return
    if not (recordings := recordings_in(given.audio)):
        parser.error(f"{given.audio} has no recording with a .gold.json")
    with tempfile.TemporaryDirectory() as scratch:
        if given.mode == "length":
            lengths(recordings, given.model, Path(scratch), given.minutes)
        else:
            {"peers": peers, "whole": whole}[given.mode](recordings, given.model, Path(scratch))


if __name__ == "__main__":
    main()
