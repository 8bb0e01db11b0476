"""Cuts a series into steady stretches, and dates the cuts against patches."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gamesum.insights.evidence import Numbers, fit
from gamesum.insights.timeline import Series, Timeline
from gamesum.insights.values import DAY, Patch

# A cut is chosen among many, so it needs more than a single test would. Set by shuffling real games' dates.
SCAN_THRESHOLD = 4.2
_MOST_BINS, _SMALLEST_BIN = 120, 10
_CUT_COST = 5.0  # in log likelihood
# A patch explains a cut if cutting there instead loses no more likelihood than this, or if the cut soon follows it.
_PATCH_SLACK, _REACTION_TIME = 3.0, 7 * DAY


def _totals(series: Series, start: int, stop: int) -> tuple[Numbers, Numbers]:
    """Running counts of hits and reviews. Each review counts once here: weights enter when a cut is tested."""
    present = series.weights[start:stop] > 0
    return np.append(0.0, (series.flags[start:stop] & present).cumsum()), np.append(0.0, present.cumsum())


def _profile(series: Series, start: int, stop: int) -> Numbers:
    """The likelihood of a cut before each review of the range, and after its last."""
    hits, sizes = _totals(series, start, stop)
    return fit(hits, sizes) + fit(hits[-1] - hits, sizes[-1] - sizes)


def _candidates(timeline: Timeline, series: Series, stop: int) -> list[int]:
    """The best partition of bins of about equal size, by dynamic programming."""
    even = np.linspace(0, stop, min(_MOST_BINS, max(1, stop // _SMALLEST_BIN)), endpoint=False).astype(int)
    edges = np.append(np.unique(timeline.times.searchsorted(timeline.times[even])), stop)
    hits, sizes = (running[edges] for running in _totals(series, 0, stop))
    gains = fit(hits[:, None] - hits, sizes[:, None] - sizes) - _CUT_COST
    best, previous = np.zeros(len(edges)), [0]
    for end in range(1, len(edges)):
        options = best[:end] + gains[end, :end]
        previous.append(int(options.argmax()))
        best[end] = options[previous[-1]]
    chosen = [len(edges) - 1]
    while chosen[-1]:
        chosen.append(previous[chosen[-1]])
    return [int(edges[index]) for index in reversed(chosen)]


def stretches(timeline: Timeline, series: Series, stop: int | None = None, most: int = 12) -> list[slice]:
    """The steady stretches of the first `stop` reviews. Each really differs from the one before it."""
    edges = _candidates(timeline, series, len(timeline) if stop is None else stop)
    for index in range(1, len(edges) - 1):
        start, end = edges[index - 1], edges[index + 1]
        # Reviews of one moment, as in a file that gives only days, have no order to cut.
        possible = np.diff(timeline.times[start:end]) > 0
        edges[index] = start + 1 + int(np.where(possible, _profile(series, start, end)[1:-1], -np.inf).argmax())

    def strength(index: int) -> float:
        start, cut, end = edges[index - 1 : index + 2]
        return abs(series.evidence(slice(start, cut), slice(cut, end)))

    strengths = [strength(index) for index in range(1, len(edges) - 1)]
    while strengths and (min(strengths) < SCAN_THRESHOLD or len(strengths) >= most):
        weakest = strengths.index(min(strengths))
        del strengths[weakest], edges[weakest + 1]
        for index in range(max(0, weakest - 1), min(weakest + 1, len(strengths))):
            strengths[index] = strength(index + 1)
    return [slice(start, end) for start, end in pairwise(edges)]


def patch_between(
    timeline: Timeline, series: Series, before: slice, after: slice, patches: Sequence[Patch]
) -> Patch | None:
    """The patch that came out when the series moved from one stretch to the next."""
    profile = _profile(series, before.start, after.stop)
    cut_time = int(timeline.times[after.start])
    enough = profile[after.start - before.start] - _PATCH_SLACK
    fitting = []
    for patch in patches:
        position = timeline.until(patch.date)
        if before.start < position < after.stop:
            likelihood = float(profile[position - before.start])
            if likelihood >= enough or 0 <= cut_time - patch.date <= _REACTION_TIME:
                fitting.append((likelihood, patch.date, patch))
    return max(fitting, key=lambda row: row[:2])[2] if fitting else None
