"""The language model at one meeting's disposal, and how much of its work is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from core.control import Control
from core.engines import LanguageModel, Model, Prompt, Wording
from core.extraction.own_words import without_hesitation
from core.extraction.passages import Talk

T = TypeVar("T")


@dataclass
class Adviser:
    engine: LanguageModel
    model: Model
    control: Control

    def reply(self, prompt: Prompt) -> str:
        return self.engine.reply(self.model, prompt, self.control)

    def word(self, prompt: Prompt) -> list[Wording]:
        return self.engine.word(self.model, prompt, self.control)

    def choose(self, prompt: Prompt, choices: Sequence[str]) -> list[float]:
        return self.engine.choose(self.model, prompt, choices, self.control)


@dataclass(frozen=True)
class Phase:
    """A part of the extraction stage, between two fractions of it."""

    control: Control
    detail: str
    start: float
    end: float

    def split(self, share: float) -> tuple["Phase", "Phase"]:
        middle = self.start + (self.end - self.start) * share
        return replace(self, end=middle), replace(self, start=middle)

    def over(self, steps: Sequence[T]) -> Iterator[T]:
        every = 1 + len(steps) // 200
        for done, step in enumerate(steps):
            if done % every == 0:
                fraction = self.start + (self.end - self.start) * done / len(steps)
                self.control.report("extract", fraction, self.detail)
            yield step


def excerpt(talk: Talk, indices: Sequence[int]) -> str:
    """Passages as the model reads them: a line a turn, under the speaker's first name."""
    turns: list[str] = []
    last = before = None
    for index in indices:
        passage = talk[index]
        said = without_hesitation(passage.text)
        if turns and passage.speaker == last:
            turns[-1] += f" {said}" if before == index - 1 else f" […] {said}"
        else:
            turns.append(f"{short_name(passage.speaker)}: {said}")
        last, before = passage.speaker, index
    return "\n".join(turns)


def short_name(speaker: str | None) -> str:
    first, *rest = (speaker or "Speaker").split()
    return first.strip(",") if len(first) > 2 and not "".join(rest).isdigit() else speaker or first
