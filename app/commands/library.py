"""`list`, `search`, `ask`, `actions`, `add`, `delete` and `collections`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands import options as shared
from app.output import AsJson, Reply, answering, progress_bar
from core.library.types import Entry, Line, Scope
from core.transcript import clock

if TYPE_CHECKING:
    from core.library.library import Library

commands = typer.Typer()
collections = typer.Typer(no_args_is_help=True, help="Group meetings by client or team.")
commands.add_typer(collections, name="collections")

Folder = Annotated[
    Path | None, typer.Option("--library", help="A folder of packets. Default: your library.")
]
Within = Annotated[str | None, typer.Option("--collection", help="Only this collection.")]
Only = Annotated[Path | None, typer.Option("--meeting", help="Only this packet, wherever it is.")]
Packet = Annotated[Path, typer.Argument(help="A packet's name, as `list` shows it, or its path.")]
Name = Annotated[str, typer.Argument(help="The collection's name.")]


@commands.command("list")
def list_meetings(
    collection: Within = None, folder: Folder = None, as_json: AsJson = False
) -> None:
    """List the library's meetings, newest first."""
    with answering("list", as_json) as reply:
        library = _library(folder)
        meetings = library.meetings(collection)
        reply.data = {"library": library.folder, "meetings": meetings}
        reply.lines += [_heading(entry) for entry in meetings]
        reply.warnings += [entry.problem for entry in meetings if entry.problem]
        if not meetings:
            reply.lines.append(f"No meetings in {collection or library.folder}.")


@commands.command()
def search(
    words: Annotated[list[str], typer.Argument(help="Words that a line must all have.")],
    collection: Within = None,
    meeting: Only = None,
    limit: Annotated[int, typer.Option(min=1, max=100_000, help="The most lines to show.")] = 50,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Search everything that was said."""
    with answering("search", as_json) as reply:
        library = _refreshed(folder, meeting, reply)
        hits = library.search(" ".join(words), Scope(collection, meeting), limit + 1)
        reply.data = {"hits": hits[:limit], "more": len(hits) > limit}
        for place, hit in enumerate(hits[:limit]):
            if not place or hit.meeting != hits[place - 1].meeting:
                reply.lines.append(_heading(hit.meeting))
            reply.lines.append(_said(hit.line))
        if not hits:
            reply.lines.append("No line has all of those words.")
        elif len(hits) > limit:
            reply.lines.append("There are more. Add a word, or raise --limit.")


@commands.command()
def ask(
    question: Annotated[list[str], typer.Argument(help="The question.")],
    collection: Within = None,
    meeting: Only = None,
    profile: shared.ProfileName = None,
    model_extractor: shared.ModelExtractor = None,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Ask about one meeting or all. The answer cites its lines."""
    with answering("ask", as_json) as reply:
        from app.wiring import engines
        from core.ask.ask import ask as run

        library = _refreshed(folder, meeting, reply)
        options = shared.model_options(profile, None, model_extractor)
        with progress_bar("Asking") as control:
            scope = Scope(collection, meeting)
            answer = run(library, " ".join(question), engines(), options, control, scope)
        reply.data = answer
        reply.lines.append(answer.text or answer.remark or "")
        if answer.citations:
            reply.lines += ["", _heading(answer.citations[0].meeting)]
            reply.lines += [_said(hit.line) for hit in answer.citations]
            return
        for passage in answer.passages:
            reply.lines += ["", _heading(passage.meeting), *map(_said, passage.lines)]


@commands.command()
def actions(
    owner: Annotated[str | None, typer.Option(help="Only this person's.")] = None,
    due_by: Annotated[str | None, typer.Option(help="Only those due by YYYY-MM-DD.")] = None,
    uncertain: Annotated[
        bool, typer.Option("--uncertain", help="With the uncertain ones.")
    ] = False,
    collection: Within = None,
    meeting: Only = None,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """List the open action items of all meetings, by owner and date."""
    with answering("actions", as_json) as reply:
        found = _refreshed(folder, meeting, reply).open_actions(
            Scope(collection, meeting),
            owner=owner,
            due_by=shared.parse_date(due_by),
            uncertain=uncertain,
        )
        reply.data = {"actions": found}
        for place, action in enumerate(found):
            if not place or action.owner != found[place - 1].owner:
                reply.lines.append(action.owner or "No owner")
            due = f" (due {action.due_on or action.due})" if action.due else ""
            doubt = "" if action.is_sure else " (uncertain)"
            reply.lines.append(f"  {action.text}{due}{doubt}")
            reply.lines.append(f"    {action.meeting.title}, {action.segment_id}")
        if not found:
            reply.lines.append("No open action items.")


@commands.command()
def add(
    packets: Annotated[list[Path], typer.Argument(help="transcript-… folders.")],
    collection: Annotated[str | None, typer.Option(help="Put them in this collection.")] = None,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Copy packets from elsewhere into the library."""
    with answering("add", as_json) as reply:
        library, added = _library(folder), list[Path]()
        reply.data = {"packets": added}
        name = library.collections.named(collection).name if collection else None
        for packet in packets:
            added.append(library.add(packet))
            if name:
                library.collections.assign(added[-1], name)
            reply.lines.append(str(added[-1]))


@commands.command()
def delete(packet: Packet, folder: Folder = None, as_json: AsJson = False) -> None:
    """Move a meeting to the system's trash, and out of the search index."""
    with answering("delete", as_json) as reply:
        library = _library(folder)
        path = library.find(packet)
        library.delete(path)
        reply.data = {"packet": path}
        reply.lines.append(f"Moved {path.name} to the trash.")


@collections.command("list")
def list_collections(folder: Folder = None, as_json: AsJson = False) -> None:
    """List the collections and their vocabulary."""
    with answering("collections list", as_json) as reply:
        _show_collections(_library(folder), reply)


@collections.command()
def create(name: Name, folder: Folder = None, as_json: AsJson = False) -> None:
    """Make an empty collection."""
    with answering("collections create", as_json) as reply:
        (library := _library(folder)).collections.create(name)
        _show_collections(library, reply)


@collections.command()
def rename(name: Name, new_name: str, folder: Folder = None, as_json: AsJson = False) -> None:
    """Rename a collection."""
    with answering("collections rename", as_json) as reply:
        (library := _library(folder)).collections.rename(name, new_name)
        _show_collections(library, reply)


@collections.command()
def vocabulary(name: Name, words: str, folder: Folder = None, as_json: AsJson = False) -> None:
    """Set the names and jargon to listen for in a collection's recordings."""
    with answering("collections vocabulary", as_json) as reply:
        (library := _library(folder)).collections.set_vocabulary(name, words)
        _show_collections(library, reply)


@collections.command()
def assign(
    packet: Packet,
    name: Annotated[str | None, typer.Argument(help="Leave out to take it out of any.")] = None,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Move a meeting into a collection."""
    with answering("collections assign", as_json) as reply:
        (library := _library(folder)).collections.assign(library.find(packet), name)
        _show_collections(library, reply)


@collections.command()
def remove(name: Name, folder: Folder = None, as_json: AsJson = False) -> None:
    """Remove a collection. Its meetings stay."""
    with answering("collections remove", as_json) as reply:
        (library := _library(folder)).collections.remove(name)
        _show_collections(library, reply)


def _library(folder: Path | None) -> "Library":
    from core.library.library import Library

    return Library(folder)


def _refreshed(folder: Path | None, meeting: Path | None, reply: Reply) -> "Library":
    library = _library(folder)
    if not meeting:
        with progress_bar("Library") as control:
            reply.warnings += library.refresh(control)
    return library


def _show_collections(library: "Library", reply: Reply) -> None:
    found = library.collections.all()
    reply.data = {"collections": found}
    reply.lines += [f"{c.name} ({len(c.meetings)})  {c.vocabulary}".rstrip() for c in found]
    if not found:
        reply.lines.append("No collections.")


def _heading(entry: Entry) -> str:
    collection = f" [{entry.collection}]" if entry.collection else ""
    return f"{entry.date or 'no date'!s:<10}  {entry.title}{collection}  ({entry.packet.name})"


def _said(line: Line) -> str:
    time = "" if line.start_ms is None else f" {clock(line.start_ms)}"
    speaker = f"{line.speaker}: " if line.speaker else ""
    return f"  {line.segment_id}{time}  {speaker}{line.text}"
