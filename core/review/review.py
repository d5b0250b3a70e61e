"""Runs every check on a packet's files, and scores them."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from core.review.check import Check
from core.review.disk import PacketOnDisk
from core.review.integrity import INTEGRITY
from core.review.mindmaps import ASCII_CHECKS, MERMAID_CHECKS
from core.review.result import Criterion, Issue, Review
from core.review.structure import SCHEMA, TRANSCRIPT

MOST_ISSUES = 50  # listed for one criterion
Weighted = tuple[float | None, float]


def review_packet(path: Path, threshold: float) -> Review:
    reviewer = _Reviewer(PacketOnDisk(path))
    packet = reviewer.packet
    core = _mean((reviewer.score(checks), 1) for checks in (INTEGRITY, TRANSCRIPT, SCHEMA))
    mermaid = None if packet.mermaid is None else reviewer.score(MERMAID_CHECKS)
    plain = None if packet.ascii is None else reviewer.score(ASCII_CHECKS)
    mindmap = _mean([(mermaid, 0.6), (plain, 0.4)])
    score = _rounded_down(_mean([(core, 0.85), (mindmap, 0.15)]) or 0.0)
    issues = sorted(reviewer.issues, key=lambda issue: not issue.critical)
    passed = score >= threshold and not any(issue.critical for issue in issues)
    return Review(score, passed, tuple(issues), tuple(reviewer.criteria), threshold)


class _Reviewer:
    def __init__(self, packet: PacketOnDisk) -> None:
        self.packet = packet
        self.criteria: list[Criterion] = []
        self.issues: list[Issue] = []
        self._scores: dict[Callable[..., object], tuple[float | None, int]] = {}

    def score(self, checks: Iterable[Check]) -> float | None:
        return _mean([(self._judge(check), check.weight) for check in checks])

    def _judge(self, check: Check) -> float | None:
        if check.run not in self._scores:  # two sets may share a check
            self._scores[check.run] = self._run(check)
        score, checked = self._scores[check.run]
        passed = score is None or score >= check.pass_mark
        shown = None if score is None else _rounded_down(score)
        self.criteria.append(
            Criterion(check.id, check.title, shown, check.pass_mark, passed, checked)
        )
        return score

    def _run(self, check: Check) -> tuple[float | None, int]:
        verdicts = list(check.run(self.packet))
        if not verdicts:
            return None, 0
        faults = [verdict for verdict in verdicts if verdict]
        score = 1 - len(faults) / len(verdicts)
        if not check.of_the_source or score < check.pass_mark:
            listed = list(dict.fromkeys(faults))
            if len(listed) > MOST_ISSUES:
                more = f"There are {len(listed) - MOST_ISSUES:,} more faults of this kind."
                listed[MOST_ISSUES:] = [Issue("", more)]
            self.issues += (replace(f, criterion=check.id, critical=check.critical) for f in listed)
        return score, len(verdicts)


def _mean(scores: Iterable[Weighted]) -> float | None:
    """Of those that apply."""
    applying = [(score, weight) for score, weight in scores if score is not None]
    total = sum(weight for _, weight in applying)
    return sum(score * weight for score, weight in applying) / total if applying else None


def _rounded_down(score: float) -> float:
    """So that 1.00 means no fault, and a score shown at the pass mark has reached it."""
    return math.floor(score * 100 + 1e-9) / 100
