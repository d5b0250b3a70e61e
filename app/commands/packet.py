"""`mindmap` and `review`: the last two stages, on a packet that is already there."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.options import Mindmaps
from app.output import AsJson, answering
from core.errors import OperationFailed, UsageError

commands = typer.Typer()
Packet = Annotated[Path | None, typer.Argument(help="A transcript-… folder.")]
PacketPath = Annotated[Path | None, typer.Option(help="The same as PACKET.")]


@commands.command()
def mindmap(
    packet: Packet = None,
    packet_path: PacketPath = None,
    format: Annotated[
        Mindmaps, typer.Option("--format", "--mindmap-format", help="Which to draw.")
    ] = Mindmaps.BOTH,
    as_json: AsJson = False,
) -> None:
    """Draw a packet's mindmaps again."""
    with answering("mindmap", as_json) as reply:
        from core.packet.publish import add_mindmaps
        from core.storage.folder import PacketFolder

        path = _one_of(packet, packet_path)
        published = add_mindmaps(PacketFolder(path), format.formats)
        files = [path / name for name in published.mindmaps]
        reply.data = {"packet": path, "files": files}
        reply.lines += map(str, files)
        reply.warnings += published.warnings


@commands.command()
def review(
    packet: Packet = None,
    packet_path: PacketPath = None,
    quality_threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The pass mark. Default: the packet's own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a packet as it lies on disk. Exits 6 if it fails."""
    with answering("review", as_json) as reply:
        from core.packet.publish import publish_review
        from core.storage.folder import PacketFolder

        folder = PacketFolder(_one_of(packet, packet_path))
        result = publish_review(folder, quality_threshold, reply.warnings.append)
        reply.data = result
        reply.lines += (f"{issue} ({issue.criterion})" for issue in result.issues)
        if not result.passed:
            raise OperationFailed(
                f"{result.verdict} Mend the faults listed, or delete the pages "
                "that you changed and run `minutebook resume --from formatting`."
            )
        reply.lines.append(result.verdict)


def _one_of(packet: Path | None, packet_path: Path | None) -> Path:
    path = packet or packet_path
    if path is None or (packet and packet_path):
        raise UsageError("Name one packet folder, as the argument or with --packet-path.")
    return path
