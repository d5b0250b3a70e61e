"""The writer, as the core sees it."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.control import Control
from core.engines import Model, Wording
from models.child import resident
from models.host import EngineHost


class HostedWriter:
    def __init__(self, host: EngineHost) -> None:
        self._host = host

    def write(
        self, model: Model, briefs: Sequence[str], control: Control
    ) -> Iterator[list[Wording]]:
        return self._host.stream(control, _write, model, list(briefs))


def _write(model: Model, briefs: list[str]) -> Iterator[list[Wording]]:
    from models.writer.writer import Writer

    return resident(model, partial(Writer, model.path)).write(briefs)
