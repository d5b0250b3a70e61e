"""`minutebook models list|get|add|remove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.options import AllowDownload
from app.consent import with_consent
from app.output import AsJson, answering, progress_bar
from core.options import Profile
from core.sizes import size_text

if TYPE_CHECKING:
    from models.shelf import Delivery, ModelShelf, ShelfEntry

commands = typer.Typer()
verbs = typer.Typer(help="List, get, add and remove models.", no_args_is_help=True)
commands.add_typer(verbs, name="models")


@verbs.command("list")
def list_models(as_json: AsJson = False) -> None:
    """Show the models that are installed, and those that can be downloaded."""
    with answering("models list", as_json) as reply:
        entries = _shelf().entries()
        reply.data = {"folder": _shelf().folder, "models": entries}
        reply.lines += [*_table(entries), "", f"Models folder: {_shelf().folder}"]


@verbs.command()
def get(
    names: Annotated[list[str] | None, typer.Argument(help="Names from `models list`.")] = None,
    profile: Annotated[
        Profile | None, typer.Option(help="All that a profile needs. Default: balanced.")
    ] = None,
    allow_model_download: AllowDownload = False,
    as_json: AsJson = False,
) -> None:
    """Download models. A download that was interrupted goes on from where it stopped."""
    from core.consent import consent_needed

    wanted = names or []
    profile = profile or (None if wanted else "balanced")

    def fetch(allowed: bool) -> "Delivery":
        if not allowed and (downloads := _shelf().offer(wanted, profile)):
            raise consent_needed(downloads)
        with progress_bar("Models") as control:
            return _shelf().get(control, wanted, profile)

    with answering("models get", as_json) as reply:
        delivery = with_consent(fetch, allow_model_download)
        reply.data = {"installed": delivery.installed}
        reply.lines += [f"Installed {name}." for name in delivery.installed]
        reply.lines = reply.lines or ["Nothing new was installed."]
        reply.warnings += delivery.remarks


@verbs.command()
def add(
    path: Annotated[Path, typer.Argument(help="A model's file or folder, or a checkpoint.")],
    name: Annotated[str | None, typer.Option(help="Default: the name of the file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Install a model that is already on this machine. The original stays where it is."""
    with answering("models add", as_json) as reply, progress_bar("Models") as control:
        reply.data = entry = _shelf().add(path, control, name)
        reply.lines.append(f"Installed {entry.name} ({entry.kind}, {size_text(entry.size_bytes)}).")


@verbs.command()
def remove(
    name: Annotated[str, typer.Argument(help="A name from `models list`.")], as_json: AsJson = False
) -> None:
    """Delete a model, or the start of its download."""
    with answering("models remove", as_json) as reply, progress_bar("Models") as control:
        entry = _shelf().remove(name, control)
        reply.data = {"removed": entry.name, "freed_bytes": entry.size_bytes}
        reply.lines.append(f"Removed {entry.name}, which freed {size_text(entry.size_bytes)}.")


def _shelf() -> "ModelShelf":
    from app.wiring import shelf

    return shelf()


def _table(entries: "list[ShelfEntry]") -> list[str]:
    rows = [("Name", "Kind", "State", "Size", "Licence", "Profiles")] + [
        (
            entry.name,
            entry.kind,
            entry.state,
            size_text(entry.size_bytes),
            entry.licence,
            ", ".join(entry.profiles),
        )
        for entry in entries
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
