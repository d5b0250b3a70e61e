"""The trained tier's input and output. `training/LABELS.md` says what each label means."""

from msgspec import Struct

Span = tuple[int, int]  # characters of a line's text


class Line(Struct, frozen=True, array_like=True):
    speaker: str | None
    text: str


class Mark(Struct, frozen=True, array_like=True):
    span: Span
    score: float


class LineLabels(Struct, frozen=True, array_like=True):
    scores: dict[str, float]
    gist: Mark | None = None
    due: Mark | None = None
    owner: Mark | None = None
