"""A game's dated reviews in order of time, and what can be measured along them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesum.counting import counted
from gamesum.digest import Topic
from gamesum.insights.evidence import Effect, Flags, Numbers, Rate, evidence, rate_of, talk_of
from gamesum.insights.values import DAY
from gamesum.review import Entry
from gamesum.topics import Mention, Side, by_side, matching

THUMBS_EFFECT = Effect(points=0.05)
TOPIC_EFFECT = Effect(points=0.02, ratio=1.5)

# A day is set against the 90 that ended two weeks before it, so that a rush is not its own yardstick.
_USUAL_DAYS, _USUAL_LAG, _FEWEST_USUAL = 90, 14, 50
_RUSH_PACE, _RUSH_TALK, _FEWEST_IN_RUSH = 3.0, 0.8, 10


class Series(NamedTuple):
    """Something that each reviewer does or does not do."""

    flags: Flags
    weights: Numbers
    talk: Numbers | None
    effect: Effect

    def rate(self, part: slice) -> Rate:
        return rate_of(self.flags[part], self.weights[part], None if self.talk is None else self.talk[part])

    def evidence(self, before: slice, after: slice) -> float:
        return evidence(self.rate(before), self.rate(after), self.effect)


class Days(NamedTuple):
    """The days that have reviews."""

    numbers: NDArray[np.int64]
    starts: NDArray[np.intp]  # the position of each one's first review
    stops: NDArray[np.intp]
    scales: Numbers  # how many of the day's reviews each stored one stands for


class Dated:
    """Leaves out the reviews from helpful-order pages, which are no fair sample of their time."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        dated = [entry for entry in entries if entry.represents and entry.review.created is not None]
        self.entries = sorted(dated, key=lambda entry: entry.review.created or 0)
        self.times = np.array([entry.review.created for entry in self.entries], dtype=np.int64)
        self.weights = np.array([entry.represents for entry in self.entries], dtype=float)
        thumbs = np.array([entry.review.voted_up for entry in self.entries], dtype=float)
        self.thumbs = Series(thumbs == 1, self.weights * ~np.isnan(thumbs), None, THUMBS_EFFECT)

    def __len__(self) -> int:
        return len(self.entries)

    def until(self, time: float) -> int:
        """How many were written before this time."""
        return int(self.times.searchsorted(time))

    def days(self) -> Days:
        numbers, starts = np.unique(self.times // DAY, return_index=True)
        stops = np.append(starts, len(self))[1:]
        # A sampled page is a run of consecutive reviews. Its weight is earned over its window, not on its own day.
        covered = (self.times[stops - 1] - self.times[starts] + 1) / DAY
        scales = np.minimum(np.add.reduceat(self.weights, starts) / (stops - starts), 1 / covered)
        return Days(numbers, starts, stops, scales)


class Timeline(Dated):
    """The dated reviews that count."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.stored = entries
        self.counted, _, self.recommended = counted(entries)
        super().__init__(self.counted)
        self.talk = talk_of(self.entries)

    @cached_property
    def rush(self) -> Flags:
        """The reviews of days with far more, shorter and no less happy reviews than usual.

        Steam's sales and awards bring such days. Every complaint is rare in them, and none has been fixed.
        """
        days = self.days()
        first = np.maximum(days.numbers - _USUAL_LAG - _USUAL_DAYS, days.numbers[:1])
        usual = self.times.searchsorted([first * DAY, (days.numbers - _USUAL_LAG) * DAY])
        against = self.thumbs.weights * ~self.thumbs.flags
        running = np.pad(np.cumsum([self.weights, self.weights * self.talk, against], axis=1), ((0, 0), (1, 0)))
        own, before = (running[:, stop] - running[:, start] for start, stop in ((days.starts, days.stops), usual))
        counts = days.stops - days.starts
        rushed = (
            (counts >= _FEWEST_IN_RUSH)
            & (usual[1] - usual[0] >= _FEWEST_USUAL)
            & (counts * days.scales * (days.numbers - _USUAL_LAG - first) >= _RUSH_PACE * before[0])
            & (own[1] * before[0] <= _RUSH_TALK * before[1] * own[0])
            & (own[2] * before[0] <= before[2] * own[0])
        )
        return np.repeat(rushed, counts)

    @cached_property
    def sides(self) -> dict[Side, list[Mention]]:
        return by_side(self.entries)

    def mentions(self, topic: Topic) -> list[Mention]:
        return matching(topic.centre, self.sides.get((topic.aspect, topic.polarity), ()))

    def series(self, found: Iterable[Mention], effect: Effect = TOPIC_EFFECT) -> Series:
        """Who makes a point. The days of a rush have no weight in it."""
        flags = np.zeros(len(self), dtype=bool)
        flags[[mention.index for mention in found]] = True
        return Series(flags, self.weights * ~self.rush, self.talk, effect)
