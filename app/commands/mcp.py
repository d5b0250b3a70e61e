"""`mcp`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from app.commands import options as shared
from app.output import answering

commands = typer.Typer()


@commands.command()
def mcp(
    allow: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True,
            file_okay=False,
            help="A folder whose files may be opened; repeat it for more. "
            "Default: the library and the inbox.",
        ),
    ] = None,
    profile: shared.ProfileName = None,
    model_asr: shared.ModelAsr = None,
    model_extractor: shared.ModelExtractor = None,
) -> None:
    """Serve meetings, text tracks and storyboards to an assistant, over stdio."""
    with answering("mcp", as_json=False):
        from app.mcp.server import build_server
        from app.mcp.session import Session
        from app.wiring import engines

        models = shared.model_options(profile, model_asr, model_extractor)
        with closing(Session(engines(), models, allow or ())) as session:
            build_server(session).run()
