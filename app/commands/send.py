"""`export`, `summary` and `recipe`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.options import Packet
from app.output import AsJson, Reply, answering
from core.errors import DependencyError, UsageError
from core.exports.formats import FORMATS, FormatName, Include, Painter, format_of
from core.recipes.names import RecipeName

if TYPE_CHECKING:
    from core.exports.document import Document
    from core.meeting import Meeting
    from core.storage.folder import PacketFolder

commands = typer.Typer()
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that is in the way.")]
SaveAs = Annotated[
    Path | None, typer.Option(help="Save it as .md, .html, .docx or .pdf, and do not print it.")
]


@commands.command()
def export(
    packet: Packet,
    to: Annotated[
        FormatName | None, typer.Option(help="Default: what the output's name ends in.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="The file; for a packet, the folder to put it in.")
    ] = None,
    with_uncertain: Annotated[
        bool, typer.Option("--with-uncertain", help="Add uncertain items, marked as such.")
    ] = False,
    with_notes: Annotated[
        bool, typer.Option("--with-notes", help="Add your notes to minutes or a packet.")
    ] = False,
    no_slides: Annotated[bool, typer.Option("--no-slides", help="Leave out any slides.")] = False,
    with_transcript: Annotated[
        bool, typer.Option("--with-transcript", help="End the minutes with the transcript.")
    ] = False,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Save minutes, an action tracker, the transcript, the mindmap or a packet to send."""
    with answering("export", as_json) as reply:
        from core.exports.export import export as run
        from core.exports.export import suggested_name

        format = to or (format_of(output) if output else None)
        if format is None:
            raise UsageError(f"Say what to export with --to: {', '.join(FORMATS)}.")
        folder, meeting = _opened(packet, reply)
        target = output or Path("" if format == "packet" else suggested_name(meeting, format))
        include = Include(with_uncertain, with_notes, with_transcript, not no_slides)
        path = run(folder, format, target.absolute(), _LatePainter(), include, overwrite=overwrite)
        reply.data = {"packet": packet, "format": format, "output": path}
        reply.lines.append(str(path))


@commands.command()
def summary(
    packet: Packet,
    notes: Annotated[
        Path | None, typer.Option(help="Rough notes, one a line, to add to the packet's.")
    ] = None,
    output: SaveAs = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Print the five-part summary, in which each of your notes grows into cited points."""
    with answering("summary", as_json) as reply:
        from core.notes.store import add_notes, read_notes, read_notes_file
        from core.notes.summary import notes_summary

        folder, meeting = _opened(packet, reply)
        if notes:
            add_notes(folder, read_notes_file(notes))
        _deliver(notes_summary(meeting, read_notes(folder)), folder, output, overwrite, reply)


@commands.command()
def recipe(
    packet: Packet,
    name: Annotated[RecipeName, typer.Argument(help="Which one.")],
    output: SaveAs = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Print a follow-up email, a table of pain points or an alignment risk audit."""
    with answering("recipe", as_json) as reply:
        from core.recipes.catalogue import RECIPES

        folder, meeting = _opened(packet, reply)
        _deliver(RECIPES[name].make(meeting), folder, output, overwrite, reply)


def _opened(packet: Path, reply: Reply) -> tuple["PacketFolder", "Meeting"]:
    from core.corrections.load import load_corrected
    from core.storage.folder import PacketFolder

    folder = PacketFolder(packet)
    meeting, unplaced = load_corrected(folder)
    reply.warnings += unplaced
    return folder, meeting


def _deliver(
    document: "Document", folder: "PacketFolder", output: Path | None, overwrite: bool, reply: Reply
) -> None:
    from core.exports.export import export_document
    from core.exports.markdown import to_markdown

    markdown = to_markdown(document)
    if output:
        output = output.absolute()
        export_document(folder, document, output, _LatePainter(), overwrite=overwrite)
    reply.data = {"markdown": markdown, "document": document, "output": output}
    reply.lines.append(str(output or markdown.rstrip()))


class _LatePainter:
    """Loads Qt only for the two formats that need it."""

    def pdf(self, html: str, title: str) -> bytes:
        return self._painter().pdf(html, title)

    def png(self, svg: str) -> bytes:
        return self._painter().png(svg)

    def _painter(self) -> Painter:
        try:
            from ui.send.painter import QtPainter
        except ImportError as error:
            raise DependencyError(
                f"PDF and PNG need Qt, which did not load ({error}). Install that library, or "
                "export to DOCX, HTML or SVG."
            ) from error
        return QtPainter()
