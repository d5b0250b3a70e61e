"""The guided flow (`inspect`, `preview`, `read`), and the same under the raw protocol's names."""

import inspect as reflection
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from app.commands import options as shared
from app.consent import with_consent
from app.output import PROTOCOL_VERSION, AsJson, Compact, Reply, answering, progress_bar, to_json
from core import errors
from core.evidence.request import MAX_FRAMES, Mode, ReaderName, Request, Stop, Tier
from core.packet.markup import counted
from core.sizes import size_text
from core.web.links import is_link, redact

commands = typer.Typer()
GUIDED_PANEL, RAW_PANEL = "Evidence", "Evidence, for scripts"
Input = Annotated[str, typer.Argument(help="A file, a folder, a link or a name in the inbox.")]
Reader = Annotated[ReaderName | None, typer.Option(help="Default: the one that suits the input.")]
Workdir = Annotated[Path | None, typer.Option(help="A new or empty folder for the bundle.")]


def _source(input: Input, reader: Reader = None) -> None: ...


def _scope(
    tier: Annotated[Tier, typer.Option(help="Frames, words or both.")] = "both",
    backend: Annotated[str | None, typer.Option(help="captions, faster-whisper or both.")] = None,
    transcribe_mode: Annotated[Mode, typer.Option(help="auto: the profile's Whisper.")] = "auto",
    frames: Annotated[
        int | None, typer.Option(min=1, max=MAX_FRAMES, help="Default: by length.")
    ] = None,
    timestamps: Annotated[str | None, typer.Option(help="Times to pin, as 90,05:30.")] = None,
    no_dedup: Annotated[bool, typer.Option("--no-dedup", help="Keep near-duplicates.")] = False,
    stop_at: Annotated[Stop | None, typer.Option(help="The last stage to run.")] = None,
    out_words: Annotated[int, typer.Option(min=0, help="Your answer's length, for tokens.")] = 600,
    start: shared.Start = None,
    end: shared.End = None,
    profile: shared.ProfileName = None,
    model_asr: shared.ModelAsr = None,
    language: shared.Language = None,
    speakers: shared.Speakers = None,
    initial_prompt: shared.InitialPrompt = None,
    word_timestamps: shared.WordTimestamps = False,
    align_reference: shared.AlignReference = None,
    alignment_threshold: shared.AlignmentThreshold = 0.8,
) -> None: ...


def _writing(
    workdir: Workdir = None,
    allow_model_download: shared.AllowDownload = False,
    allow_fetch: Annotated[
        bool, typer.Option("--allow-fetch", "--allow-cloud", help="Fetch a linked article or feed.")
    ] = False,
) -> None: ...


def _guided(as_json: AsJson = False, compact: Compact = False) -> None: ...


def _raw(
    envelope: Annotated[bool, typer.Option("--envelope", help="Print the envelope.")] = False,
    human: Annotated[bool, typer.Option("--human", help="Print plain lines.")] = False,
    compact: Compact = False,
) -> None: ...


Step = Callable[[dict[str, Any], Reply], None]


def _step(
    guided: str | None, raw: str | None, *groups: Callable[..., None]
) -> Callable[[Step], Step]:
    """Makes a step's commands. They take the parameters of `groups`, so both take the same."""

    def register(step: Step) -> Step:
        for name, output, panel in ((guided, _guided, GUIDED_PANEL), (raw, _raw, RAW_PANEL)):
            if name:
                command = _command(name, step, [*groups, output])
                commands.command(name, help=step.__doc__, rich_help_panel=panel)(command)
        return step

    return register


def _command(name: str, step: Step, groups: list[Callable[..., None]]) -> Callable[..., None]:
    def command(**given: Any) -> None:
        with _answering(name, given) as reply:
            step(given, reply)

    parameters = [p for group in groups for p in reflection.signature(group).parameters.values()]
    command.__signature__ = reflection.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


@contextmanager
def _answering(name: str, given: dict[str, Any]) -> Iterator[Reply]:
    """A raw command prints its bare data, unless asked for the envelope or for lines."""
    enveloped = bool(given.get("as_json") or given.get("envelope"))
    with answering(name, enveloped, compact=given["compact"]) as reply:
        if enveloped and given.get("human"):
            raise errors.UsageError("--envelope and --human conflict. Leave one out.")
        try:
            yield reply
        finally:
            if not given.get("human", True) and reply.data is not None:
                reply.lines = [to_json(reply.data, compact=given["compact"])]


def _request(given: dict[str, Any]) -> Request:
    fields = {name: given[name] for name in Request.__struct_fields__ if name in given}
    return msgspec.convert(msgspec.to_builtins(fields, enc_hook=str), Request)


@_step("inspect", "probe", _source)
def inspect(given: dict[str, Any], reply: Reply) -> None:
    """Say what a source is."""
    from core.evidence import flow

    reply.data = facts = flow.inspect(_request(given))
    reply.lines += _plain(facts)


@_step("preview", "estimate", _source, _scope)
def preview(given: dict[str, Any], reply: Reply) -> None:
    """Say what reading a source would cost and need. It writes nothing."""
    from app.wiring import shelf
    from core.evidence import flow

    reply.data = estimate = flow.preview(_request(given), shelf())
    shown = ("input", "reader", "description", "item_count", "tier", "backend", "frames", "stop_at")
    reply.lines += _plain({name: estimate.get(name) for name in shown})
    reply.lines.append(f"cost: {cost_line(estimate)}")
    if steps := estimate.get("packet", {}).get("steps"):
        reply.lines.append(f"`process` would take {estimate['packet']['seconds']:g} s: {steps}.")


@_step("read", "run", _source, _scope, _writing)
def read(given: dict[str, Any], reply: Reply) -> None:
    """Write a source's evidence bundle: a manifest, with frames, text or images."""
    from core.evidence.flow import new_workdir

    request, workdir = _request(given), given["workdir"] or new_workdir()
    try:
        with_consent(
            lambda yes: read_into(reply, request, workdir, yes, given["allow_fetch"]),
            given["allow_model_download"],
        )
    except KeyboardInterrupt as error:
        raise errors.Cancelled("Cancelled. Read it again into a new --workdir.") from error


@_step("route", None, _source)
def route(given: dict[str, Any], reply: Reply) -> None:
    """Say which reader a source goes to."""
    from core.evidence import routes

    if is_link(given["input"]):
        _, origin = routes.open_reader(_request(given))
    else:
        path = routes.locate(given["input"])
        origin = {"source": "local", "input": path, "reader": given["reader"] or routes.route(path)}
    reply.data = origin
    reply.lines.append(str(origin["reader"]))


@_step("sources", None)
def sources(given: dict[str, Any], reply: Reply) -> None:
    """List what can be read."""
    from core.evidence.routes import SOURCES

    kinds = []
    for reader, (title, citation, suffixes) in SOURCES.items():
        kinds.append({"reader": reader, "title": title, "citation": citation, "suffixes": suffixes})
        reply.lines += [f"{reader}: {title}, cited as {citation}", f"  {' '.join(suffixes)}"]
    reply.data = {"sources": kinds}


@_step(None, "manifest")
def manifest(given: dict[str, Any], reply: Reply) -> None:
    """List the raw commands, their flags and the exit codes."""
    from core.evidence.routes import SOURCES

    group: Any = typer.main.get_command(commands)
    listed = {
        name: {
            "help": command.help,
            "flags": [flag for each in command.params for flag in each.opts if flag[0] == "-"],
        }
        for name, command in group.commands.items()
        if command.rich_help_panel == RAW_PANEL
    }
    kinds: list[type[errors.MinutebookError]] = [
        errors.MinutebookError,
        *errors.MinutebookError.__subclasses__(),
    ]
    codes = {"0": "success"} | {str(kind.exit_code): kind.code for kind in kinds}
    reply.data = {
        "protocol_version": PROTOCOL_VERSION,
        "readers": list(SOURCES),
        "commands": listed,
        "exit_codes": codes,
    }
    reply.lines += [f"{name} {' '.join(each['flags'])}" for name, each in listed.items()]
    reply.lines += [f"exit {number}: {code}" for number, code in codes.items()]


def read_into(
    reply: Reply, request: Request, workdir: Path, allow_download: bool, allow_fetch: bool = False
) -> None:
    """`reply` gets whatever was finished, even if this raises."""
    from app.wiring import engines
    from core.evidence import flow
    from core.evidence.bundle import MANIFEST, Bundle

    bundle = Bundle(workdir)
    try:
        with progress_bar(Path(redact(request.input)).name) as control:
            flow.read(
                request,
                bundle,
                engines(),
                control,
                allow_download=allow_download,
                allow_fetch=allow_fetch,
            )
    finally:
        reply.data, reply.meta, reply.warnings = bundle.manifest, bundle.meta, [*bundle.warnings]
        if bundle.manifest:
            files = f"{counted(len(bundle.files), 'file')} of evidence"
            reply.lines.append(f"{bundle.workdir / MANIFEST}: {bundle.manifest['status']}, {files}")


def cost_line(estimate: dict[str, Any]) -> str:
    parts = [
        f"about {estimate['seconds']:g} s",
        f"{size_text(estimate['memory_bytes'])} of memory",
        f"{estimate['tokens']['read_total']:,} tokens to read",
    ]
    if size := estimate["download_bytes"]:
        parts.append(f"a download of {size_text(size)}, which needs --allow-model-download")
    if estimate.get("requires_cloud_approval"):
        parts.append("and the document itself, which needs --allow-fetch")
    return ", ".join(parts)


def _plain(facts: dict[str, Any]) -> list[str]:
    return [
        f"{name}: {value if isinstance(value, str) else to_json(value, compact=True)}"
        for name, value in facts.items()
        if value not in (None, [])
    ]
