"""What a job would do, and how long it would take. It writes nothing and loads no engine."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from core.control import Stage
from core.domains.catalogue import load_domain
from core.engines import ModelPlan, Shelf
from core.jobs.job import Job
from core.jobs.pace import expected_seconds, workload
from core.options import SpeechOptions
from core.packet.markup import counted
from core.sources.contents import Contents, open_source, slide_span
from core.sources.gather import length_mismatch
from core.transcript import clock


class Preview(Struct, frozen=True):
    job: Job
    contents: Contents
    description: str  # what it is
    steps: str  # what will run
    plan: ModelPlan
    seconds: dict[Stage, float]
    warning: str | None = None

    @property
    def total_seconds(self) -> float:
        return sum(self.seconds.values())


def preview(job: Job, shelf: Shelf, contents: Contents | None = None) -> Preview:
    """`contents` spares opening a source again."""
    load_domain(job.options.domain)
    contents = contents or open_source(job.source, job.options)
    plan = shelf.plan(job.options.models, speech=contents.transcript is None)
    return Preview(
        job,
        contents,
        _describe(contents),
        _steps(job, contents, plan),
        plan,
        expected_seconds(workload(contents, job, plan)),
        " ".join(_warnings(contents, job.options.speech)) or None,
    )


def _warnings(contents: Contents, speech: SpeechOptions) -> Iterator[str]:
    media, transcript = contents.media, contents.transcript
    if media and transcript and speech.end_ms is None:
        yield from filter(None, [length_mismatch(media.duration_ms, transcript)])
    if transcript and (speech.align_reference or speech.word_timestamps):
        yield "A reference text and word times apply only where a recording is transcribed afresh."


def _describe(contents: Contents) -> str:
    parts = []
    if media := contents.media:
        parts.append("Video" if media.width else "Audio")
        parts += [clock(media.duration_ms)] if media.duration_ms else []
    if transcript := contents.transcript:
        parts.append(f"{transcript.format.upper()} transcript")
        parts += [clock(transcript.duration_ms)] if transcript.duration_ms and not media else []
        counts = {"line": len(transcript.segments), "speaker": len(transcript.speakers)}
        parts += [counted(n, noun) for noun, n in counts.items() if n]
    return ", ".join(parts)


def _steps(job: Job, contents: Contents, plan: ModelPlan) -> str:
    steps = []
    if contents.transcript is None and plan.speech:
        steps.append(f"listen with Whisper {plan.speech.name}")
        steps += ["tell the speakers apart"] if plan.speakers else []
    elif job.source.transcript == job.source.path:
        steps.append("read its subtitles")
    elif job.source.transcript:
        steps.append(f"read {Path(job.source.transcript).name}")
    steps += ["look for slides"] if slide_span(contents, job.options) else []
    steps.append("find the items")
    if plan.extractor:
        steps.append(f"word them with {'the writer and ' * bool(plan.writer)}{plan.extractor.name}")
    text = ", ".join([*steps, "write and check the packet"])
    return text[0].upper() + text[1:]
