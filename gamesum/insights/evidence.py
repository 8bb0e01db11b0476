"""Whether two weighted shares really differ."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesum.review import Entry

Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]


class Effect(NamedTuple):
    """The least difference that is worth a reader's time."""

    points: float
    ratio: float = 1.0  # of the odds, which for small shares is that of the shares

    def between(self, first: float, second: float) -> bool:
        low, high = sorted((first, second))
        return high - low >= self.points and high * (1 - low) >= self.ratio * low * (1 - high)


class Rate(NamedTuple):
    share: float
    size: float  # how many reviews of equal weight would give a share as precise
    talk: float = 1.0  # how much these reviewers write


def talk_of(entries: Sequence[Entry]) -> Numbers:
    """Each review's room to name a topic, which grows a little more slowly than its length."""
    talk: Numbers = np.array([len(entry.review.text) for entry in entries], dtype=float).clip(10, 1500) ** 0.75
    return talk


def rate_of(flags: Flags, weights: Numbers, talk: Numbers | None = None) -> Rate:
    total = float(weights.sum())
    if not total:
        return Rate(0.0, 0.0)
    squares = weights * weights
    all_squares, flagged_squares = float(squares.sum()), float(squares[flags].sum())
    share = min(1.0, float(weights[flags].sum()) / total)
    # Kish's effective size, or Korn and Graubard's where a few heavy reviews carry the share.
    size = total**2 / all_squares
    if 0 < share < 1:
        spread = flagged_squares * (1 - share) ** 2 + (all_squares - flagged_squares) * share**2
        size = min(size, share * (1 - share) * total**2 / spread)
    return Rate(share, size, 1.0 if talk is None else float((weights * talk).sum()) / total)


def fit(hits: Numbers, sizes: Numbers) -> Numbers:
    """The binomial log likelihood of each group at its own share."""
    shares = (hits / sizes.clip(min=1e-9)).clip(1e-12, 1 - 1e-12)
    likelihood: Numbers = hits * np.log(shares) + (sizes - hits) * np.log1p(-shares)
    return likelihood


def _deviations(before: Rate, after: Rate, effect: Effect) -> float:
    """The signed root of the likelihood-ratio test, with Yates's correction."""
    if not (before.size and after.size and effect.between(before.share, after.share)):
        return 0.0
    hits, size = before.share * before.size + after.share * after.size, before.size + after.size
    pooled = hits / size
    excess = (after.share - pooled) * after.size
    if abs(excess) <= 0.5:
        return 0.0
    excess -= math.copysign(0.5, excess)
    cells = [
        (pooled * after.size, excess),
        ((1 - pooled) * after.size, -excess),
        (pooled * before.size, -excess),
        ((1 - pooled) * before.size, excess),
    ]
    statistic = 2 * sum((expected + off) * math.log1p(off / expected) for expected, off in cells)
    return math.copysign(math.sqrt(max(0.0, statistic)), excess)


def agreed(first: float, second: float) -> float:
    """The weaker of two findings, or 0 where they point different ways."""
    return min(first, second, key=abs) if first * second > 0 else 0.0


def evidence(before: Rate, after: Rate, effect: Effect) -> float:
    """How many standard deviations `after` lies above `before`; 0 where the difference is smaller than `effect`.

    Shorter reviews name everything less often, so a difference must also hold with the wordier side scaled down.
    """
    least = min(before.talk, after.talk)
    early, late = (Rate(rate.share * least / rate.talk, rate.size * rate.talk / least) for rate in (before, after))
    return agreed(_deviations(before, after, effect), _deviations(early, late, effect))


def threshold(false_alarms: float, tests: float = 1) -> float:
    """The evidence that chance alone reaches this often, in either direction, over so many tests (Bonferroni)."""
    return -NormalDist().inv_cdf(false_alarms / 2 / max(1, tests))
