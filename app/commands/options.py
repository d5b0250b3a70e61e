"""Options that several commands share, and how they become the core's."""

import datetime as dt
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.errors import UsageError
from core.options import MindmapFormat, ModelOptions, Profile


class Mindmaps(StrEnum):
    MERMAID = "mermaid"
    ASCII = "ascii"
    BOTH = "both"

    @property
    def formats(self) -> tuple[MindmapFormat, ...]:
        every: tuple[MindmapFormat, ...] = ("mermaid", "ascii")
        return tuple(name for name in every if self in (name, Mindmaps.BOTH))


def _models(text: str, *names: str) -> typer.models.OptionInfo:
    return typer.Option(*names, help=text, rich_help_panel="Models")  # type: ignore[no-any-return]


def _speech(text: str, *names: str) -> typer.models.OptionInfo:
    return typer.Option(*names, help=text, rich_help_panel="Recordings")  # type: ignore[no-any-return]


Packet = Annotated[Path, typer.Argument(help="A transcript-… folder.")]
PacketOrNone = Annotated[Path | None, typer.Argument(help="A transcript-… folder.")]
PacketPath = Annotated[Path | None, typer.Option(help="The same as PACKET.")]
OutputDir = Annotated[
    Path, typer.Option("--output-dir", "--output", help="The folder to put packets in.")
]
Format = Annotated[str | None, typer.Option(help="The transcript's form, if not recognised.")]
Domain = Annotated[str | None, typer.Option(help="A domain's name, or a YAML file of your own.")]
Date = Annotated[str | None, typer.Option(help="The meeting's date, as YYYY-MM-DD.")]
ChunkTokens = Annotated[int, typer.Option(min=100, help="Tokens in each chunk.")]
ProfileName = Annotated[Profile | None, _models("Default: the best that is installed.")]
ModelAsr = Annotated[str | None, _models("A Whisper model's name or folder.")]
ModelExtractor = Annotated[str | None, _models("A language model's name or GGUF file.")]
AllowDownload = Annotated[
    bool, _models("Download the models that this run lacks.", "--allow-model-download")
]
Language = Annotated[str | None, _speech("A code such as en or de. Default: detect throughout.")]
Speakers = Annotated[
    int | None, typer.Option(min=1, help="How many people speak.", rich_help_panel="Recordings")
]
Start = Annotated[str | None, _speech("Start here: seconds, MM:SS or HH:MM:SS.")]
End = Annotated[str | None, _speech("End here.")]
InitialPrompt = Annotated[str | None, _speech("Names and jargon to listen for.")]
WordTimestamps = Annotated[bool, _speech("Write words.json.", "--word-timestamps")]
AlignReference = Annotated[Path | None, _speech("A script or captions to take wording from.")]
AlignmentThreshold = Annotated[
    float,
    typer.Option(min=0, max=1, help="How alike a line must be.", rich_help_panel="Recordings"),
]
DEFAULT_OUTPUT = Path("transcript-output")


def model_options(profile: Profile | None, asr: str | None, extractor: str | None) -> ModelOptions:
    from msgspec.structs import replace

    from core.settings import load_settings

    return replace(load_settings().models(profile, asr), extractor=extractor)


def one_packet(packet: Path | None, packet_path: Path | None) -> Path:
    path = packet or packet_path
    if path is None or (packet and packet_path):
        raise UsageError("Name one packet folder, as the argument or with --packet-path.")
    return path


def parse_date(text: str | None) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text) if text else None
    except ValueError as error:
        raise UsageError(f"'{text}' is not a date. Write it as YYYY-MM-DD.") from error
