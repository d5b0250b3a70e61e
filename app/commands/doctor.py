"""`doctor` and `customize`."""

from pathlib import Path
from typing import Annotated

import typer

from app.output import AsJson, Compact, answering
from core.errors import DependencyError, InputError

commands = typer.Typer()


@commands.command()
def doctor(as_json: AsJson = False, compact: Compact = False) -> None:
    """Say what is ready and how to cure what is not. It changes nothing."""
    with answering("doctor", as_json, compact=compact) as reply:
        from app.doctor import check_packages, check_workspace
        from app.wiring import shelf
        from core.home import home

        tools = list(check_packages())
        checks = [*tools, *check_workspace(shelf())]
        is_well = {check.name: check.cure is None for check in checks}
        faults = [check for check in checks if check.cure and check.required]
        can_listen = any(m.kind == "speech" and m.state == "installed" for m in shelf().entries())
        reply.data = {
            "ready": not faults,
            "tools": {check.name: is_well[check.name] for check in tools},
            "local_backend_available": can_listen and is_well["faster_whisper"],
            "workspace_configured": (home() / "settings.json").is_file() and is_well["settings"],
            "checks": checks,
        }
        for check in checks:
            mark = "ok" if check.cure is None else "FAULT" if check.required else "note"
            reply.lines.append(f"{mark:5}  {check.name:20}  {check.finding}")
            reply.lines += [f"{'':29}Cure: {check.cure}"] if check.cure else []
        if faults:
            kind = DependencyError if faults[0] in tools else InputError
            raise kind(f"{faults[0].name}: {faults[0].finding} {faults[0].cure}")


@commands.command()
def customize(
    inbox: Annotated[
        str | None, typer.Option(help="The folder that `watch` watches; '' clears.")
    ] = None,
    library: Annotated[str | None, typer.Option(help="The folder of packets; '' clears.")] = None,
    backend: Annotated[str | None, typer.Option(help="The default for `read`; '' clears.")] = None,
    whisper_model: Annotated[str | None, typer.Option(help="The default; '' clears.")] = None,
    thorough_threshold: Annotated[
        float | None, typer.Option(min=0, help="Seconds above which `read` is thorough; 0: never.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(help="A private HOST or HOST:PORT that links may lead to; '' clears."),
    ] = None,
    create_dirs: Annotated[
        bool, typer.Option("--create-dirs", help="Make the inbox and the library.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Save. Without it, only show.")] = False,
    as_json: AsJson = False,
    compact: Compact = False,
) -> None:
    """Show or change the standing choices. They never hold a consent."""
    with answering("customize", as_json, compact=compact) as reply:
        from msgspec import structs

        from app.wiring import shelf
        from core.evidence.listening import backend_chain
        from core.options import ModelOptions
        from core.settings import load_settings, save_settings
        from core.storage.files import make_folder

        given = {
            "inbox": inbox and str(Path(inbox).expanduser().absolute()),
            "library": library and str(Path(library).expanduser().absolute()),
            "backend": backend and ",".join(backend_chain(backend)),
            "whisper_model": whisper_model,
            "thorough_threshold": thorough_threshold,
        }
        if whisper_model:
            shelf().plan(ModelOptions(asr=whisper_model, extracts=False), speech=True)
        changes = {name: value or None for name, value in given.items() if value is not None}
        settings = structs.replace(load_settings(), **changes)
        if allow_host:
            hosts = dict.fromkeys([*settings.allowed_hosts, *allow_host]) if all(allow_host) else {}
            settings = structs.replace(settings, allowed_hosts=tuple(hosts))
        folders = {"inbox": settings.inbox_folder, "library": settings.library_folder}
        if yes:
            for folder in folders.values() if create_dirs else ():
                make_folder(folder)
            save_settings(settings)
        shown = structs.asdict(settings) | folders
        reply.data = {"saved": yes, "settings": shown}
        reply.lines += [
            f"{name}: {'-' if value in (None, '', ()) else value}" for name, value in shown.items()
        ]
        if yes or changes or allow_host or create_dirs:
            reply.lines.append("Saved." if yes else "Nothing was saved. Add --yes to save this.")
