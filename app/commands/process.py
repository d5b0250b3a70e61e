"""`process`, `parse` and `resume`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.commands import options as shared
from app.consent import with_consent
from app.output import AsJson, Reply, answering, describe_error, progress_bar
from core.errors import MinutebookError, UsageError
from core.options import Options, PacketOptions, SpeechOptions
from core.transcript import parse_time
from core.web.links import is_link, redact

if TYPE_CHECKING:
    from core.jobs.job import Outcome
    from core.sources.source import Source

commands = typer.Typer()
Sources = Annotated[
    list[Path], typer.Argument(help="Recordings, transcripts or folders; - reads standard input.")
]
Step = Literal["extraction", "formatting", "mindmap", "quality-review"]


@commands.command()
def process(
    sources: Annotated[
        list[str],
        typer.Argument(help="Recordings, transcripts, folders or links; - reads standard input."),
    ],
    output_dir: Annotated[
        Path | None,
        typer.Option(
            "--output-dir",
            "--output",
            help="Default: transcript-output; with --collection, your library.",
        ),
    ] = None,
    collection: Annotated[
        str | None, typer.Option(help="Put them in this collection, and use its vocabulary.")
    ] = None,
    format: shared.Format = None,
    domain: shared.Domain = None,
    date: shared.Date = None,
    notes: Annotated[
        Path | None, typer.Option(help="Your rough notes, one a line, to steer a summary.")
    ] = None,
    no_mindmap: Annotated[bool, typer.Option("--no-mindmap", help="Make no mindmap.")] = False,
    mindmap_format: Annotated[shared.Mindmaps | None, typer.Option(help="Default: both.")] = None,
    no_slides: Annotated[
        bool, typer.Option("--no-slides", help="Keep no slides from a video.")
    ] = False,
    confidence_threshold: Annotated[
        float, typer.Option(min=0, max=1, help="Items under it are shown apart.")
    ] = 0.7,
    quality_threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The score that passes the review.")
    ] = 0.9,
    chunk_target_tokens: shared.ChunkTokens = 18_000,
    profile: shared.ProfileName = None,
    model_asr: shared.ModelAsr = None,
    model_extractor: shared.ModelExtractor = None,
    allow_model_download: shared.AllowDownload = False,
    transcribe: Annotated[
        bool, typer.Option("--transcribe", help="Listen even if a recording has a transcript.")
    ] = False,
    language: shared.Language = None,
    speakers: shared.Speakers = None,
    start: shared.Start = None,
    end: shared.End = None,
    initial_prompt: shared.InitialPrompt = None,
    word_timestamps: shared.WordTimestamps = False,
    align_reference: shared.AlignReference = None,
    alignment_threshold: shared.AlignmentThreshold = 0.8,
    as_json: AsJson = False,
) -> None:
    """Turn recordings and transcripts into checked packets."""
    links = [source for source in sources if is_link(source)]
    files = [Path(source) for source in sources if not is_link(source)]
    with answering("process", as_json) as reply, _with_stdin(files) as paths:
        from app.wiring import engines
        from core.domains.catalogue import load_domain
        from core.jobs.job import Job
        from core.jobs.process import process as run
        from core.library.collections import Collections
        from core.notes.store import read_notes_file
        from core.settings import load_settings
        from core.sources.gather import gather
        from core.sources.source import Source

        if no_mindmap and mindmap_format:
            raise UsageError("--no-mindmap and --mindmap-format conflict. Leave one out.")
        settings = load_settings()
        target = output_dir or (settings.library_folder if collection else shared.DEFAULT_OUTPUT)
        collections = Collections(target.absolute())
        vocabulary = collections.vocabulary(collection, settings.vocabulary)
        speech = SpeechOptions(
            language or settings.language,
            speakers,
            parse_time(start),
            parse_time(end),
            initial_prompt or vocabulary or None,
            word_timestamps,
            str(align_reference) if align_reference else None,
            alignment_threshold,
        )
        mindmaps = () if no_mindmap else (mindmap_format or shared.Mindmaps.BOTH).formats
        options = Options(
            shared.model_options(profile, model_asr, model_extractor),
            speech,
            PacketOptions(
                mindmaps,
                confidence_threshold,
                quality_threshold,
                chunk_target_tokens,
                not no_slides,
            ),
            domain or settings.domain,
            format,
            shared.parse_date(date),
        )
        load_domain(options.domain)
        found = [*gather(paths), *map(Source, dict.fromkeys(links))]
        if notes and len(found) > 1:
            raise UsageError("--notes belong to one meeting. Process its source on its own.")
        jotted = read_notes_file(notes) if notes else ""
        listens = transcribe or initial_prompt or word_timestamps or align_reference
        fetch = cache(partial(_fetch, language=speech.language))

        def make(source: Source, allowed: bool) -> "Outcome":
            source = fetch(source.path) if is_link(source.path) else source
            source = Source(source.path) if listens else source
            job = Job(source, str(target.absolute()), options, jotted)
            with progress_bar(Path(source.path).name) as control:
                outcome = run(job, engines(), control, allow_download=allowed)
            if collection:
                collections.assign(outcome.packet, collection)
            return outcome

        tasks: dict[str, Callable[[], dict[str, object]]] = {
            source.path: partial(_deliver, partial(make, source), allow_model_download, reply)
            for source in found
        }
        if notes:
            tasks = {path: partial(_with_summary, task, reply) for path, task in tasks.items()}
        _each(tasks, reply)


@commands.command()
def parse(
    sources: Sources,
    output_dir: shared.OutputDir = shared.DEFAULT_OUTPUT,
    format: shared.Format = None,
    date: shared.Date = None,
    chunk_target_tokens: shared.ChunkTokens = 18_000,
    as_json: AsJson = False,
) -> None:
    """Read a transcript into canonical JSON and chunks, and stop there."""
    with answering("parse", as_json) as reply, _with_stdin(sources) as paths:
        from core.jobs.parse import parse as run

        packet = PacketOptions(chunk_target_tokens=chunk_target_tokens)
        options = Options(packet=packet, format=format, date=shared.parse_date(date))

        def read(path: Path) -> dict[str, object]:
            parsed = run(path, output_dir.absolute(), options)
            transcript = parsed.transcript
            reply.lines.append(f"{parsed.packet}: {len(transcript.segments):,} segments")
            reply.warnings += parsed.warnings
            return {
                "packet": parsed.packet,
                "format": transcript.format,
                "segments": len(transcript.segments),
                "speakers": transcript.speakers,
                "notices": transcript.notices,
            }

        _each({str(path): partial(read, path) for path in paths}, reply)


@commands.command()
def resume(
    packet: shared.PacketOrNone = None,
    packet_path: shared.PacketPath = None,
    step: Annotated[Step, typer.Option("--from", help="The first stage to run.")] = "formatting",
    domain: shared.Domain = None,
    profile: shared.ProfileName = None,
    model_extractor: shared.ModelExtractor = None,
    allow_model_download: shared.AllowDownload = False,
    as_json: AsJson = False,
) -> None:
    """Make a packet again from one stage on. Corrections are kept."""
    with answering("resume", as_json) as reply:
        from app.wiring import engines
        from core.jobs.process import extract_again
        from core.jobs.resume import review_again, write_again
        from core.storage.folder import PacketFolder

        path = shared.one_packet(packet, packet_path)
        if step != "extraction" and (domain or profile or model_extractor):
            raise UsageError("A domain or a model applies only with --from extraction.")
        folder = PacketFolder(path.absolute())

        def make(allowed: bool) -> "Outcome":
            if step != "extraction":
                return review_again(folder) if step == "quality-review" else write_again(folder)
            models = shared.model_options(profile, None, model_extractor)
            with progress_bar(path.name) as control:
                return extract_again(
                    folder, models, domain, engines(), control, allow_download=allowed
                )

        reply.data = _deliver(make, allow_model_download, reply)


def _fetch(link: str, language: str | None) -> "Source":
    from core.sources.gather import gather
    from core.web.download import download

    with progress_bar(redact(link)) as control:
        return gather([download(link, control, language)])[0]


def _deliver(make: Callable[[bool], "Outcome"], allowed: bool, reply: Reply) -> dict[str, object]:
    outcome = with_consent(make, allowed)
    review = outcome.review
    verdict = "passed" if review.passed else "FAILED"
    reply.lines.append(f"{outcome.packet}: review {verdict} ({review.quality_score:.2f})")
    reply.warnings += [text for text in outcome.warnings if text not in reply.warnings]
    if not review.passed:
        reply.warnings.append(f"{outcome.packet.name} failed its review; see quality-review.md.")
    return {
        "packet": outcome.packet,
        "quality_score": review.quality_score,
        "passed": review.passed,
        "issues": review.issues,
    }


def _with_summary(task: Callable[[], dict[str, object]], reply: Reply) -> dict[str, object]:
    """It is printed, since the packet's pages never show the user's notes."""
    from core.corrections.load import load_meeting
    from core.exports.markdown import to_markdown
    from core.notes.store import read_notes
    from core.notes.summary import notes_summary
    from core.storage.folder import PacketFolder

    result = task()
    folder = PacketFolder(Path(str(result["packet"])))
    summary = to_markdown(notes_summary(load_meeting(folder), read_notes(folder)))
    reply.lines += ["", summary.rstrip()]
    return result | {"summary": summary}


def _each(tasks: dict[str, Callable[[], dict[str, object]]], reply: Reply) -> None:
    """A bad source does not stop the rest. The first failure sets the exit code."""
    results: list[dict[str, object]] = []
    failures = []
    reply.data = {"results": results}
    for given, task in tasks.items():
        source = redact(given)
        try:
            results.append({"source": source, "ok": True, **task()})
        except MinutebookError as error:
            results.append({"source": source, "ok": False, "error": describe_error(error)})
            failures.append(error)
    if failures:
        reply.warnings += map(str, failures[1:])
        raise failures[0]


@contextmanager
def _with_stdin(sources: list[Path]) -> Iterator[list[Path]]:
    if Path("-") not in sources:
        yield sources
        return
    from core.sources.pasted import save_pasted
    from core.storage.temporary import temporary_folder

    with temporary_folder() as scratch:
        piped = save_pasted(sys.stdin.buffer.read(), scratch)
        yield [piped if path == Path("-") else path for path in sources]
