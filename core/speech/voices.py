"""Grouping voiceprints into people."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from core.speech.best_path import best_path
from core.speech.listener import PRINT_SAMPLE_MS, Voiceprint

Floats = NDArray[np.float64]
MAX_GROUPED = 1500  # grouping is quadratic, so further prints only join the groups found
FIRST_GROUPS = 150
TRUSTED_MS = 500
# A print is a voice plus noise, and the shorter the noisier: at this length, half is noise.
HALF_NOISE_MS = 1000
USUAL_COHESION = 0.85  # how alike one person's prints are, with that noise allowed for
SAME_VOICE = 0.73  # groups this alike, as a share of their own cohesion, are one person
LENIENCY = 0.1  # small groups show their likeness less exactly, so less is asked of them
LEAST_SHARE, ENOUGH_MS = 0.01, 8000  # a group with less speech than both is not a person
STAY = 0.12  # the likeness given up to avoid a change of speaker within a breath
BREATH_MS = 500


def group_voices(prints: Sequence[Voiceprint], count: int | None) -> list[int]:
    """A person's number for each print, counted in order of appearance."""
    if len(prints) < 2:
        return [1] * len(prints)
    vectors = np.array([np.frombuffer(p.vector, "<f2") for p in prints], np.float32)
    lengths = np.array([p.end_ms - p.start_ms for p in prints], np.float64)
    heard = np.minimum(lengths, PRINT_SAMPLE_MS)
    signal = np.sqrt(heard / (heard + HALF_NOISE_MS))
    chosen = np.flatnonzero(lengths >= TRUSTED_MS)
    if len(chosen) < max(2, count or 0):
        chosen = np.arange(len(prints))
    chosen = chosen[np.linspace(0, len(chosen) - 1, min(len(chosen), MAX_GROUPED), dtype=int)]
    groups = _Groups(vectors[chosen].astype(np.float64), signal[chosen], lengths[chosen])
    least_share = min(LEAST_SHARE, ENOUGH_MS / lengths.sum())
    centres = groups.people(least_share * lengths[chosen].sum(), count)
    likeness = vectors @ (centres / np.linalg.norm(centres, axis=1, keepdims=True)).T.astype("f")
    if count is None and len(chosen) == MAX_GROUPED:  # in a sample, one laugh can pass for a person
        spoken = np.bincount(likeness.argmax(axis=1), lengths, len(centres))
        likeness = likeness[:, spoken >= least_share * lengths.sum()]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(label, len(numbers) + 1) for label in _smooth(likeness, prints)]


class _Groups:
    """Running sums, from which the mean likeness within and between groups follows."""

    def __init__(self, vectors: Floats, signal: Floats, lengths: Floats) -> None:
        labels = np.arange(len(vectors))
        if len(vectors) > FIRST_GROUPS:
            labels = fcluster(linkage(vectors, "average", "cosine"), FIRST_GROUPS, "maxclust")
        members = (labels == np.unique(labels)[:, None]).astype(np.float64)
        self._sums = members @ (vectors * signal[:, None])
        self._totals = members @ np.stack([signal**2, signal**4, lengths], axis=1)

    def people(self, least_ms: float, count: int | None) -> Floats:
        """The direction of each person's voice."""
        while len(self._sums) > (count or 1):
            margin, pair = self._closest()
            large = self._totals[:, 2] >= least_ms
            if margin < 0 and count is None:
                break
            if count and large.sum() == count and large[list(pair)].all():
                break
            if count and margin < 0 and large.sum() >= count and not large.all():
                self._sums, self._totals = self._sums[large], self._totals[large]
            else:
                self._join(*pair)
        spoken = self._totals[:, 2]
        count = count or max(1, int((spoken >= least_ms).sum()))
        return np.take(self._sums, np.argsort(-spoken)[:count], axis=0)

    def _closest(self) -> tuple[float, tuple[int, int]]:
        """The likest pair, and how far it is above what makes it one person."""
        weight, squares, _ = self._totals.T
        products = self._sums @ self._sums.T
        cohesion = (products.diagonal() - weight + USUAL_COHESION) / (weight**2 - squares + 1)
        scale = weight * np.sqrt(np.maximum(cohesion, USUAL_COHESION / 2))
        unsure = LENIENCY * np.sqrt(1 / weight + 1 / weight[:, None])
        likeness = products / np.outer(scale, scale)
        margin = likeness + unsure - SAME_VOICE
        np.fill_diagonal(margin, -np.inf)
        # Among the pairs that pass, the likest goes first, or noisy prints would pair up.
        rank = np.where(margin >= 0, likeness, -np.inf) if margin.max() >= 0 else margin
        one, other = divmod(int(rank.argmax()), len(rank))
        return float(margin[one, other]), (one, other)

    def _join(self, one: int, other: int) -> None:
        self._sums[one] += self._sums[other]
        self._totals[one] += self._totals[other]
        self._sums = np.delete(self._sums, other, axis=0)
        self._totals = np.delete(self._totals, other, axis=0)


def _smooth(likeness: Floats, prints: Sequence[Voiceprint]) -> list[int]:
    """An unclear print goes with its neighbours, unless a pause parts them."""
    gaps = [after.start_ms - before.end_ms for before, after in pairwise(prints)]
    return best_path(likeness, [STAY if gap < BREATH_MS else STAY / 3 for gap in gaps])
