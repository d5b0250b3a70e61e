"""`rename-speaker`."""

from typing import Annotated

import typer

from app.commands.options import Packet
from app.output import AsJson, answering

commands = typer.Typer()


@commands.command()
def rename_speaker(
    packet: Packet,
    old: Annotated[str, typer.Argument(help="The name as the packet has it.")],
    new: Annotated[str, typer.Argument(help="The right name. Another speaker's merges the two.")],
    as_json: AsJson = False,
) -> None:
    """Rename a speaker throughout a packet, or merge two. The window can undo it."""
    with answering("rename-speaker", as_json) as reply:
        from core.corrections.desk import Desk
        from core.corrections.edits import RenameSpeaker
        from core.storage.folder import PacketFolder

        desk = Desk(PacketFolder(packet))
        merged = new != old and new in desk.meeting.transcript.speakers
        speakers = desk.apply(RenameSpeaker(old, new)).transcript.speakers
        reply.warnings += desk.publish().warnings
        reply.data = {"packet": packet, "merged": merged, "speakers": speakers}
        reply.lines.append(f"Merged {old} into {new}." if merged else f"Renamed {old} to {new}.")
