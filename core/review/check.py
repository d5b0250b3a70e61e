"""What a criterion is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.review.disk import PacketOnDisk
from core.review.result import Issue

# One value for each thing looked at: None if it is right. No value: the criterion does not apply.
Verdicts = Iterable[Issue | None]


@dataclass(frozen=True)
class Check:
    id: str
    title: str
    run: Callable[[PacketOnDisk], Verdicts]
    weight: float = 1.0
    pass_mark: float = 1.0
    critical: bool = False
    of_the_source: bool = False  # a few misses are normal, and not listed while it passes


def fault(
    message: str, file: str | None, line: int | None = None, segment_id: str | None = None
) -> Issue:
    return Issue("", message, file, line, segment_id)


def unless(right: object, message: str, file: str | None, line: int | None = None) -> Issue | None:
    return None if right else fault(message, file, line)
