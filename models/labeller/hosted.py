"""The labeller, as the core sees it."""

from collections.abc import Iterator, Sequence

from core.control import Control
from core.extraction.labels import Line, LineLabels
from models.host import EngineHost


class HostedLabeller:
    def __init__(self, host: EngineHost) -> None:
        self._host = host

    def label(self, lines: Sequence[Line], control: Control) -> Iterator[LineLabels]:
        for block in self._host.stream(control, _label, list(lines)):
            yield from block


def _label(lines: list[Line]) -> Iterator[list[LineLabels]]:
    from models.labeller.encoder import shipped_encoder

    return shipped_encoder().label(lines)
