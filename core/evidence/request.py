"""What to read, and how much of it. A command's options and a batch's row both become this."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from core.options import Profile

ReaderName = Literal["video", "transcript", "image", "article", "chat"]
Tier = Literal["visual", "audio", "both"]
Mode = Literal["auto", "fast", "thorough"]
Stop = Literal["probe", "frames"]
MAX_FRAMES = 1000


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """Consent is never part of it."""

    input: str
    reader: ReaderName | None = None
    tier: Tier = "both"
    backend: str | None = None
    transcribe_mode: Mode = "auto"
    frames: Annotated[int, Meta(ge=1, le=MAX_FRAMES)] | None = None
    out_words: Annotated[int, Meta(ge=0)] = 600
    stop_at: Stop | None = None
    start: str | float | None = None
    end: str | float | None = None
    timestamps: str | None = None
    no_dedup: bool = False
    profile: Profile | None = None
    model_asr: str | None = None
    language: str | None = None
    speakers: Annotated[int, Meta(ge=1)] | None = None
    initial_prompt: str | None = None
    word_timestamps: bool = False
    align_reference: str | None = None
    alignment_threshold: Annotated[float, Meta(ge=0, le=1)] = 0.8
