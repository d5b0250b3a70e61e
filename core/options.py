"""Everything that a user can choose about one run."""

import datetime as dt
from typing import Literal

from msgspec import Struct

Profile = Literal["speed", "economy", "balanced", "quality"]
MindmapFormat = Literal["mermaid", "ascii"]


class ModelOptions(Struct, frozen=True):
    profile: Profile | None = None  # None: the best that is installed
    asr: str | None = None  # a catalogue name or a path
    extractor: str | None = None
    extracts: bool = True  # False: the run only reads, so it needs no language model


class SpeechOptions(Struct, frozen=True):
    language: str | None = None
    speakers: int | None = None
    start_ms: int | None = None
    end_ms: int | None = None
    initial_prompt: str | None = None  # never written to a packet
    word_timestamps: bool = False
    align_reference: str | None = None
    alignment_threshold: float = 0.8


class PacketOptions(Struct, frozen=True):
    mindmaps: tuple[MindmapFormat, ...] = ("mermaid", "ascii")
    confidence_threshold: float = 0.7
    quality_threshold: float = 0.9
    chunk_target_tokens: int = 18_000
    slides: bool = True  # whether to look for them in a video


class Options(Struct, frozen=True):
    models: ModelOptions = ModelOptions()
    speech: SpeechOptions = SpeechOptions()
    packet: PacketOptions = PacketOptions()
    domain: str = "general"  # a name, or the path of a YAML file
    format: str | None = None  # None: recognise it
    date: dt.date | None = None
