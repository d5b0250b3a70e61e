"""`mindmap` and `review`: the last two stages, on a packet that is already there."""

from typing import Annotated

import typer

from app.commands.options import Mindmaps, PacketOrNone, PacketPath, one_packet
from app.output import AsJson, answering
from core.errors import OperationFailed

commands = typer.Typer()


@commands.command()
def mindmap(
    packet: PacketOrNone = None,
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

        path = one_packet(packet, packet_path)
        published = add_mindmaps(PacketFolder(path), format.formats)
        files = [path / name for name in published.mindmaps]
        reply.data = {"packet": path, "files": files}
        reply.lines += map(str, files)
        reply.warnings += published.warnings


@commands.command()
def review(
    packet: PacketOrNone = None,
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

        folder = PacketFolder(one_packet(packet, packet_path))
        result = publish_review(folder, quality_threshold, reply.warnings.append)
        reply.data = result
        reply.lines += (f"{issue} ({issue.criterion})" for issue in result.issues)
        if not result.passed:
            raise OperationFailed(
                f"{result.verdict} Mend the faults listed, or delete the pages "
                "that you changed and run `minutebook resume --from formatting`."
            )
        reply.lines.append(result.verdict)
