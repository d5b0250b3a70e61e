"""The labeller and the pointer, as the core sees it."""

from collections.abc import Iterator, Sequence

from core.control import Control
from core.extraction.labels import Line, LineLabels
from core.extraction.pointers import Pointing, View
from models.host import EngineHost


class HostedLabeller:
    def __init__(self, host: EngineHost) -> None:
        self._host = host

    def label(self, lines: Sequence[Line], control: Control) -> Iterator[LineLabels]:
        for block in self._host.stream(control, _label, list(lines)):
            yield from block

    def point(self, views: Sequence[View], control: Control) -> Iterator[Pointing]:
        for block in self._host.stream(control, _point, list(views)):
            yield from block


def _label(lines: list[Line]) -> Iterator[list[LineLabels]]:
    from models.labeller.encoder import shipped_encoder

    return shipped_encoder().label(lines)


def _point(views: list[View]) -> Iterator[list[Pointing]]:
    from models.pointer.pointer import shipped_pointer

    return shipped_pointer().point(views)
