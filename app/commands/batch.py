"""`batch-preview`, `batch-read` and `watch`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands import options as shared
from app.commands.evidence import GUIDED_PANEL, cost_line, read_into
from app.consent import with_consent
from app.output import AsJson, Compact, Reply, answering, describe_error, envelope, progress_bar
from core.errors import InputError, MinutebookError, OperationFailed
from core.evidence.request import Request

if TYPE_CHECKING:
    from core.evidence.batch import BatchRun, Status
    from core.inbox import Arrival, Inbox
    from core.jobs.job import Job

commands = typer.Typer()
BatchFile = Annotated[str, typer.Argument(help="JSON Lines: a row for each source.")]
LOOK_SECONDS = 2.0


@commands.command(rich_help_panel=GUIDED_PANEL)
def batch_preview(file: BatchFile, as_json: AsJson = False, compact: Compact = False) -> None:
    """Check every row of a batch, and say what each would cost. It writes nothing."""
    with answering("batch-preview", as_json, compact=compact) as reply:
        from app.wiring import shelf
        from core.evidence.batch import check_batch

        batch = check_batch(file, shelf())
        reply.data = {
            "manifest_sha256": batch.sha256,
            "total": len(batch.rows),
            "items": [row.place | {"estimate": row.estimate} for row in batch.rows],
            "gates": batch.gates,
            "downloads": batch.downloads,
        }
        reply.lines += [f"{row.id}: {cost_line(row.estimate)}" for row in batch.rows]


@commands.command(rich_help_panel=GUIDED_PANEL)
def batch_read(
    file: BatchFile,
    workdir: Annotated[Path, typer.Option(help="A folder that does not exist yet.")],
    allow_model_download: shared.AllowDownload = False,
    as_json: AsJson = False,
    compact: Compact = False,
) -> None:
    """Read every row of a batch in order, going on past one that fails."""
    with answering("batch-read", as_json, compact=compact) as reply:
        from app.wiring import shelf
        from core.evidence.batch import SUMMARY, BatchRun, check_batch

        batch = check_batch(file, shelf())

        def start(allowed: bool) -> tuple["BatchRun", bool]:
            return BatchRun(batch, workdir, allow_download=allowed), allowed

        run, allowed = with_consent(start, allow_model_download)
        try:
            run.run(lambda request, folder: _read_row(request, folder, allowed))
        finally:
            reply.data = summary = run.summary
            reply.lines += [f"{item['id']}: {item['status']}" for item in summary["items"]]
            reply.lines.append(f"{workdir / SUMMARY}: {summary['status']}")
        if failed := [item for item in summary["items"] if item["status"] == "failed"]:
            raise OperationFailed(
                f"{len(failed)} of {summary['total']} rows failed. "
                f"{failed[0]['id']}: {failed[0]['result']['error']['message']}"
            )


def _read_row(request: Request, folder: Path, allowed: bool) -> tuple["Status", dict[str, Any]]:
    reply = Reply()
    try:
        read_into(reply, request, folder, allowed)
    except MinutebookError as error:
        return "failed", envelope("read", reply, error)
    return "stopped" if request.stop_at else "completed", envelope("read", reply, None)


@commands.command()
def watch(
    folder: Annotated[Path | None, typer.Argument(help="Default: the inbox.")] = None,
    output_dir: Annotated[
        Path | None, typer.Option("--output-dir", "--output", help="Default: the library.")
    ] = None,
    settle: Annotated[
        float, typer.Option(min=0, help="Seconds for which a file must not have grown.")
    ] = 10.0,
    once: Annotated[bool, typer.Option("--once", help="Take what is there, then end.")] = False,
    domain: shared.Domain = None,
    profile: shared.ProfileName = None,
    allow_model_download: shared.AllowDownload = False,
    as_json: AsJson = False,
) -> None:
    """Make a packet of each new file in a folder, until Ctrl+C."""
    results: list[dict[str, object]] = []
    with answering("watch", as_json) as reply, suppress(KeyboardInterrupt):
        from msgspec.structs import replace

        from core.domains.catalogue import load_domain
        from core.inbox import Inbox
        from core.jobs.job import Job
        from core.settings import load_settings

        settings, reply.data = load_settings(), {"results": results}
        if folder and not folder.is_dir():
            raise InputError(f"{folder} is not a folder. Make it, or name another.")
        options = replace(
            settings.options, models=settings.models(profile), domain=domain or settings.domain
        )
        load_domain(options.domain)
        target = str((output_dir or settings.library_folder).absolute())
        inbox = Inbox(folder or settings.inbox_folder, settle)
        typer.echo(f"Watching {inbox.folder}. Packets go to {target}.", err=True)
        while True:
            for arrival in inbox.look() if once else _keep_looking(inbox):
                job = Job(arrival.source, target, options)
                results.append(_take(inbox, arrival, job, allow_model_download, quiet=as_json))
            if once and not inbox.is_waiting:
                break
            time.sleep(min(LOOK_SECONDS, settle / 2 + 0.05))
        if once and (failed := sum(not result["ok"] for result in results)):
            raise OperationFailed(f"{failed} of {len(results)} files failed. See each one's error.")


def _keep_looking(inbox: "Inbox") -> "list[Arrival]":
    """A folder that is moved during a look, or a disk that is away, does not end the watch."""
    said = None
    while True:
        try:
            return inbox.look()
        except InputError as error:
            if said != (said := str(error)):
                typer.echo(f"Warning: {error}", err=True)
            time.sleep(LOOK_SECONDS)


def _take(
    inbox: "Inbox", arrival: "Arrival", job: "Job", allowed: bool, *, quiet: bool
) -> dict[str, object]:
    """A bad file is not tried again until it changes. Other faults get a try at the next start."""
    from app.wiring import engines
    from core.jobs.process import process
    from core.sources.contents import open_source

    source, contents = job.source.path, None
    try:
        contents = open_source(job.source, job.options)
        with progress_bar(Path(source).name) as control:
            outcome = process(job, engines(), control, allow_download=allowed)
    except MinutebookError as error:
        if contents is None:
            inbox.mark_taken(arrival)
        typer.echo(f"Error: {Path(source).name}: {error}", err=True)
        return {"source": source, "ok": False, "error": describe_error(error)}
    inbox.mark_taken(arrival)
    verdict = "passed" if outcome.review.passed else "FAILED"
    typer.echo(f"{outcome.packet}: review {verdict}", err=quiet)
    return {"source": source, "ok": True, "packet": outcome.packet, "passed": outcome.review.passed}
