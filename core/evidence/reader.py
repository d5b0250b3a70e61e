"""What every kind of source answers to."""

from typing import Protocol

from msgspec import Struct

from core.control import Control
from core.engines import Engines, ModelPlan, Shelf
from core.evidence.bundle import Bundle, Json


class Cost(Struct, frozen=True):
    seconds: float = 0.5  # at least what starting a command takes
    picture_tokens: int = 0
    text_tokens: int = 0
    plan: ModelPlan | None = None  # None: no model runs
    details: Json = {}
    needs_fetch: bool = False  # a document on the web, which is read only with consent


class Reader(Protocol):
    """Made from a path and a request. Making one probes the source, and refuses a bad one."""

    def facts(self) -> Json: ...

    def cost(self, shelf: Shelf) -> Cost:
        """Checks the request too. It writes nothing and loads no engine."""

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        """Follows `cost`, and the user's consent to any download in it."""


def picture_tokens(width: int, height: int) -> int:
    """One for each patch of 32 by 32 pixels."""
    return -(-width // 32) * -(-height // 32)


def word_tokens(words: int) -> int:
    return round(words * 1.33)
