"""`process` on a transcript, against giving the same model the whole of it once.

python -m benchmarks.extraction CALL.vtt... [--model NAME] [--scaling MEETING]
"""

import argparse
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from app.wiring import shelf
from benchmarks.measure import run_minutebook
from benchmarks.parse import cues_of
from core.engines import Model, Prompt
from core.options import ModelOptions
from core.readers import read_transcript

CONTEXT_TOKENS, REPLY_TOKENS = 8192, 512
ASK = (
    "Write the minutes of this meeting: a summary, the action items with their owners and due "
    "dates, the decisions, the open questions and the topics."
)


def whole_transcript(model: Model, lines: list[str]) -> str:
    """The rivals' way: the transcript in one prompt, or in as few as fit."""
    from models.language.chat import Chat

    chat = Chat(model, CONTEXT_TOKENS)
    pieces: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = len(chat.tokens(line)) + 1
        if used + size > CONTEXT_TOKENS - REPLY_TOKENS - 100:
            pieces.append([])
            used = 0
        pieces[-1].append(line)
        used += size
    prompts = (Prompt(ASK, "\n".join(piece), max_tokens=REPLY_TOKENS) for piece in pieces)
    return "\n\n".join(chat.reply(prompt, one_line=False) for prompt in prompts)


def compare(calls: list[Path], name: str, scratch: Path) -> None:
    model = shelf().plan(ModelOptions("balanced", extractor=name), speech=False).extractor
    print("| Call | Whole transcript | `balanced` | Ratio | Peak memory | `speed` | Ratio |")
    print("| --- " * 7 + "|")
    for call in calls:
        common = ("process", call, "--output", scratch)
        speed = run_minutebook(*common, "--profile", "speed")
        balanced = run_minutebook(*common, "--profile", "balanced", "--model-extractor", name)
        started = time.perf_counter()
        whole_transcript(model, [f"{s.speaker}: {s.text}" for s in read_transcript(call).segments])
        peer = time.perf_counter() - started
        ours = f"{balanced.seconds:.0f} s | {peer / balanced.seconds:.1f}x"
        quick = f"{speed.seconds:.1f} s | {peer / speed.seconds:.0f}x"
        print(f"| {call.stem} | {peer:.0f} s | {ours} | {balanced.peak_mb:,.0f} MB | {quick} |")


def scaling(meeting: Path, scratch: Path) -> None:
    """One meeting over and over, so that both sizes have items as densely."""
    said = [f"{s.speaker}: {s.text}" for s in read_transcript(meeting).segments]
    print("\n| Cues | `speed` | Peak memory |\n| --- | --- | --- |")
    for count in (5_000, 50_000):
        path = scratch / f"{count}.vtt"
        path.write_text(cues_of(list(islice(cycle(said), count))), "utf-8")
        run = run_minutebook("process", path, "--profile", "speed", "--output", scratch)
        print(f"| {count:,} | {run.seconds:.0f} s | {run.peak_mb:,.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", type=Path, nargs="*")
    parser.add_argument("--model", default="SmolLM2-1.7B-Instruct")
    parser.add_argument("--scaling", type=Path, help="a meeting to repeat to 5,000 and 50,000 cues")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.calls:
            compare(args.calls, args.model, Path(scratch))
        if args.scaling:
            scaling(args.scaling, Path(scratch))


if __name__ == "__main__":
    main()
