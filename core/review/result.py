"""What a review found."""

from msgspec import Struct

from core.packet.markup import counted


class Issue(Struct, frozen=True):
    criterion: str
    message: str
    file: str | None = None  # relative to the packet
    line: int | None = None
    segment_id: str | None = None
    critical: bool = False  # fails the packet, whatever the score

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class Criterion(Struct, frozen=True):
    id: str
    title: str
    score: float | None  # 0 to 1; None where the source cannot meet it
    pass_mark: float
    passed: bool
    checked: int = 0  # how many things were looked at


class Review(Struct, frozen=True):
    quality_score: float
    passed: bool
    issues: tuple[Issue, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    threshold: float = 0.9

    @property
    def verdict(self) -> str:
        """One sentence, for a status line or a warning."""
        score = f"{self.quality_score:.2f} (pass mark {self.threshold:.2f})"
        if self.passed:
            return f"The packet passed its review with {score}."
        critical = sum(issue.critical for issue in self.issues)
        faults = f" and {counted(critical, 'critical fault')}" if critical else ""
        return f"The packet failed its review with {score}{faults}."
