"""Finds review bombs: short floods of negative reviews about one thing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamesum.digest import Game
from gamesum.insights.evidence import Effect, evidence, rate_of
from gamesum.insights.subjects import subject_of
from gamesum.insights.timeline import Timeline
from gamesum.insights.values import DAY, Bomb

# What is usual is taken from the time before a flood, so a bad launch is never one.
_USUAL_DAYS, _FEWEST_USUAL_DAYS, _FEWEST_USUAL_REVIEWS = 90, 14, 50
_FEWEST_REVIEWS, _FEWEST_ON_FIRST_DAY = 30, 5
_LONGEST_DAYS, _LONGEST_LULL = 45, 2
# Times the usual pace of negative reviews, and points above their usual share: to start a flood, and to go on with it.
_START, _GO_ON = (5.0, 0.25), (2.5, 0.15)
_LEAST_EVIDENCE = 5.0
_LEAST_COVERAGE = 0.25
_MOST_BOMBS = 3


class _Day(NamedTuple):
    number: int
    start: int  # its first review's position
    stop: int
    negative: int
    share: float
    pace: float  # negative reviews a day


def _days(timeline: Timeline) -> list[_Day]:
    numbers, starts = np.unique(timeline.times // DAY, return_index=True)
    stops = np.append(starts[1:], len(timeline))
    voted = timeline.thumbs.weights > 0
    negative = np.add.reduceat(voted & ~timeline.thumbs.flags, starts, dtype=int)
    shares = negative / np.add.reduceat(voted, starts, dtype=int).clip(min=1)
    # A sampled page is a run of consecutive reviews. Its weight is earned over its whole window, not on its own day.
    covered = (timeline.times[stops - 1] - timeline.times[starts] + 1) / DAY
    paces = negative * np.minimum(np.add.reduceat(timeline.weights, starts) / (stops - starts), 1 / covered)
    return list(map(_Day, *(column.tolist() for column in (numbers, starts, stops, negative, shares, paces))))


def _floods(timeline: Timeline) -> Iterator[tuple[slice, slice]]:
    """Each flood, with the usual time before it."""
    days = _days(timeline)
    against, weights = ~timeline.thumbs.flags, timeline.thumbs.weights
    calm = np.ones(len(timeline))  # 0 within the floods found so far
    free_from = 0
    for index, first in enumerate(days):
        if first.start < max(free_from, _FEWEST_USUAL_REVIEWS) or first.negative < _FEWEST_ON_FIRST_DAY:
            continue
        if first.share < _START[1] or first.number - days[0].number < _FEWEST_USUAL_DAYS:
            continue
        begin = min(timeline.until((first.number - _USUAL_DAYS) * DAY), first.start - _FEWEST_USUAL_REVIEWS)
        before = slice(begin, first.start)
        usual = rate_of(against[before], weights[before] * calm[before])
        span = first.number - timeline.times[max(0, begin - 1)] // DAY
        pace = usual.share * float((weights[before] * calm[before]).sum()) / max(1, span)
        if first.pace < _START[0] * pace or first.share < usual.share + _START[1]:
            continue
        last = first
        for later in days[index + 1 :]:
            if later.number - last.number > _LONGEST_LULL + 1:
                break
            if later.negative > 1 and later.pace >= _GO_ON[0] * pace and later.share >= usual.share + _GO_ON[1]:
                last = later
        flood, free_from = slice(first.start, last.stop), last.stop
        negative = int((against[flood] & (weights[flood] > 0)).sum())
        sure = evidence(usual, rate_of(against[flood], weights[flood]), Effect(_GO_ON[1])) >= _LEAST_EVIDENCE
        # A flood that does not end is the game's new normal, which the trend shows.
        if sure and negative >= _FEWEST_REVIEWS and last.number - first.number < _LONGEST_DAYS:
            calm[flood] = 0
            yield before, flood


def find_bombs(game: Game, timeline: Timeline, since: float = 0) -> list[Bomb]:
    """The largest bombs that lasted until `since` or later, the oldest first."""
    if not len(timeline):
        return []
    thumbs = timeline.thumbs
    floods = [(before, flood) for before, flood in _floods(timeline) if timeline.times[flood.stop - 1] >= since]
    floods.sort(key=lambda pair: -float(thumbs.weights[pair[1]][~thumbs.flags[pair[1]]].sum()))
    bombs: list[Bomb] = []
    for before, flood in floods[: 2 * _MOST_BOMBS]:
        protests = [entry.review.text for entry in timeline.entries[flood] if entry.review.voted_up is False]
        subject = subject_of(game, protests, [entry.review.text for entry in timeline.entries[before]])
        if subject.coverage >= _LEAST_COVERAGE:
            others = thumbs.weights.copy()
            others[flood] = 0
            start, end = timeline.times[[flood.start, flood.stop - 1]].tolist()
            about = ", ".join(f"“{word}”" for word in subject.words)
            shares = (rate_of(thumbs.flags, weights).share for weights in (thumbs.weights, others))
            bombs.append(Bomb(start, end, about, len(protests), *shares))
        if len(bombs) == _MOST_BOMBS:
            break
    return sorted(bombs, key=lambda bomb: bomb.start)
