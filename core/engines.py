"""What the core asks of the engines. `models` supplies them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from core.control import Control
from core.extraction.labels import Line, LineLabels
from core.extraction.pointers import Pointing, View
from core.options import ModelOptions, Profile
from core.speech.listener import Listener


class Model(Struct, frozen=True):
    name: str
    path: Path


class Download(Struct, frozen=True):
    """One model that a consent would cover."""

    name: str
    size_bytes: int
    licence: str
    instead_of: str | None = None  # fetched only if that candidate cannot be had


class ModelPlan(Struct, frozen=True):
    """The models for one run. While `downloads` is not empty, they are what would be used."""

    profile: Profile
    speech: Model | None = None
    speakers: Model | None = None
    extractor: Model | None = None
    downloads: tuple[Download, ...] = ()
    memory_bytes: int = 0  # of the largest engine
    remarks: tuple[str, ...] = ()
    writer: Model | None = None


class Shelf(Protocol):
    def plan(self, options: ModelOptions, *, speech: bool) -> ModelPlan:
        """Chooses models without touching the network or loading an engine."""

    def fetch(self, options: ModelOptions, control: Control, *, speech: bool) -> ModelPlan:
        """Downloads what the plan lacks, and returns the plan that then holds."""


class Labeller(Protocol):
    def label(self, lines: Sequence[Line], control: Control) -> Iterator[LineLabels]:
        """The trained tier's reading of each line, in order."""

    def point(self, views: Sequence[View], control: Control) -> Iterator[Pointing]:
        """Which words of each view name its item, in order."""


class Prompt(Struct, frozen=True):
    instruction: str
    text: str  # from the meeting: never read as control tokens
    examples: tuple[tuple[str, str], ...] = ()  # (text, reply)
    max_tokens: int = 32
    least_chance: float = 0  # a small model's less likely reply is of no use, and is not finished


class Wording(Struct, frozen=True):
    text: str
    chance: float  # that the model gives the whole line
    by_small_model: bool = True  # such a one often takes the wrong thing for "it"


class LanguageModel(Protocol):
    def reply(self, model: Model, prompt: Prompt, control: Control) -> str:
        """One line of text. It ends in … if it ran out of room."""

    def word(self, model: Model, prompt: Prompt, control: Control) -> list[Wording]:
        """A few lines of minutes, likeliest first. A model may have an adapter for them."""

    def choose(
        self, model: Model, prompt: Prompt, choices: Sequence[str], control: Control
    ) -> list[float]:
        """How likely each of `choices` is to start the reply. They sum to 1."""


class Writer(Protocol):
    def write(
        self, model: Model, briefs: Sequence[str], control: Control
    ) -> Iterator[list[Wording]]:
        """For each brief in order, a few lines of minutes, likeliest first."""


@dataclass(frozen=True)
class Engines:
    shelf: Shelf
    listener: Listener
    labeller: Labeller
    language_model: LanguageModel
    writer: Writer
