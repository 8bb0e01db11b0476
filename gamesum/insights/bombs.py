"""Finds review bombs: short floods of negative reviews."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamesum.counting import counted
from gamesum.digest import Game
from gamesum.insights.evidence import Effect, evidence, rate_of
from gamesum.insights.subjects import subject_of
from gamesum.insights.timeline import Dated, Timeline
from gamesum.insights.values import DAY, Bomb
from gamesum.review import Entry

# What is usual is taken from the time before a flood, so a bad launch is never one.
_USUAL_DAYS, _USUAL_REVIEWS = 90, 200  # whichever reaches further back
_FEWEST_USUAL_DAYS, _FEWEST_USUAL_REVIEWS = 14, 50
_FEWEST_REVIEWS, _FEWEST_ON_FIRST_DAY = 20, 5
_LONGEST_DAYS, _LONGEST_LULL = 45, 2
# Times the usual pace of negative reviews, and points above their usual share: to start a flood, and to go on with it.
_START, _GO_ON = (4.0, 0.25), (2.5, 0.15)
_LEAST_EVIDENCE = 4.0
_MOST_BOMBS = 3
# Steam brought in the thumb down on this day, 25 November 2013, and every older game had a flood of them.
_FIRST_THUMBS_DOWN = 16_034


class _Day(NamedTuple):
    number: int
    start: int  # its first review's position
    stop: int
    negative: int
    share: float
    pace: float  # negative reviews a day


def _days(timeline: Dated) -> list[_Day]:
    numbers, starts, stops, scales = timeline.days()
    voted = timeline.thumbs.weights > 0
    negative = np.add.reduceat(voted & ~timeline.thumbs.flags, starts, dtype=int)
    shares = negative / np.add.reduceat(voted, starts, dtype=int).clip(min=1)
    paces = negative * scales
    return list(map(_Day, *(column.tolist() for column in (numbers, starts, stops, negative, shares, paces))))


def _floods(timeline: Dated) -> Iterator[tuple[slice, slice]]:
    """Each flood, with the usual time before it."""
    days = _days(timeline)
    against, weights = ~timeline.thumbs.flags, timeline.thumbs.weights
    calm = np.ones(len(timeline))  # 0 within the floods found so far
    free_from = 0
    for index, first in enumerate(days):
        if first.start < max(free_from, _FEWEST_USUAL_REVIEWS) or first.negative < _FEWEST_ON_FIRST_DAY:
            continue
        if first.share < _START[1] or first.number - max(days[0].number, _FIRST_THUMBS_DOWN) < _FEWEST_USUAL_DAYS:
            continue
        begin = min(timeline.until((first.number - _USUAL_DAYS) * DAY), max(0, first.start - _USUAL_REVIEWS))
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
        # Unweighted: a sample's weights scale the thumbs to those of a whole window, which hides a few bad days.
        own = rate_of(against[flood], np.sign(weights[flood]))
        sure = evidence(usual, own, Effect(_GO_ON[1])) >= _LEAST_EVIDENCE
        # A flood that does not end is the game's new normal, which the trend shows.
        if sure and negative >= _FEWEST_REVIEWS and last.number - first.number < _LONGEST_DAYS:
            calm[flood] = 0
            yield before, flood


def _bomb(game: Game, timeline: Timeline, dated: Dated, before: slice, flood: slice) -> Bomb:
    protests = [entry for entry in dated.entries[flood] if entry.review.voted_up is False]
    subject = subject_of(game, _readable(protests), _readable(dated.entries[before]))
    start, end = dated.times[[flood.start, flood.stop - 1]].tolist()
    others = [entry for entry in timeline.stored if not start <= (entry.review.created or 0) <= end]
    kept = {entry.review.id for entry in timeline.entries[timeline.until(start) : timeline.until(end + 1)]}
    set_aside = sum(entry.review.id not in kept for entry in protests)
    shares = timeline.recommended or 0.0, counted(others).recommended or 0.0
    return Bomb(start, end, subject.named, len(protests), *shares, set_aside)


def _readable(entries: Sequence[Entry]) -> list[str]:
    return [entry.review.text for entry in entries if not entry.reading.set_aside]


def find_bombs(game: Game, timeline: Timeline, since: float = 0) -> list[Bomb]:
    """The largest bombs that lasted until `since` or later, the oldest first."""
    # Protesters paste each other's text and write in any language, so the reviews set aside are looked at too.
    dated = Dated(timeline.stored)
    if not len(dated):
        return []
    thumbs = dated.thumbs
    floods = [(before, flood) for before, flood in _floods(dated) if dated.times[flood.stop - 1] >= since]
    floods.sort(key=lambda pair: -float(thumbs.weights[pair[1]][~thumbs.flags[pair[1]]].sum()))
    bombs = [_bomb(game, timeline, dated, before, flood) for before, flood in floods[:_MOST_BOMBS]]
    return sorted(bombs, key=lambda bomb: bomb.start)
