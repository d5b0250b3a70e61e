"""The language model, as the core sees it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from core.control import Control
from core.engines import Model, Prompt, Wording
from models.child import resident
from models.host import EngineHost

if TYPE_CHECKING:
    from models.language.chat import Chat


class HostedLanguageModel:
    def __init__(self, host: EngineHost) -> None:
        self._host = host

    def reply(self, model: Model, prompt: Prompt, control: Control) -> str:
        (text,) = self._host.stream(control, _reply, model, prompt)
        return text

    def word(self, model: Model, prompt: Prompt, control: Control) -> list[Wording]:
        return list(self._host.stream(control, _word, model, prompt))

    def choose(
        self, model: Model, prompt: Prompt, choices: Sequence[str], control: Control
    ) -> list[float]:
        return list(self._host.stream(control, _choose, model, prompt, list(choices)))


def _reply(model: Model, prompt: Prompt) -> Iterator[str]:
    yield _loaded(model).reply(prompt)


def _word(model: Model, prompt: Prompt) -> list[Wording]:
    return _loaded(model).word(prompt)


def _choose(model: Model, prompt: Prompt, choices: list[str]) -> list[float]:
    return _loaded(model).choose(prompt, choices)


def _loaded(model: Model) -> "Chat":
    from models.language.chat import Chat

    return resident(model, partial(Chat, model))
