"""A game's dated reviews in order of time, and what can be measured along them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gamesum.counting import counted
from gamesum.digest import Topic
from gamesum.insights.evidence import Effect, Flags, Numbers, Rate, evidence, rate_of, talk_of
from gamesum.review import Entry
from gamesum.topics import Mention, Side, by_side, matching

THUMBS_EFFECT = Effect(points=0.05)
TOPIC_EFFECT = Effect(points=0.02, ratio=1.5)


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


class Timeline:
    """Leaves out the reviews from helpful-order pages, which are no fair sample of their time."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.counted = counted(entries).entries
        self.entries = [entry for entry in self.counted if entry.represents and entry.review.created is not None]
        self.times = np.array([entry.review.created for entry in self.entries], dtype=np.int64)
        self.weights = np.array([entry.represents for entry in self.entries], dtype=float)
        self.talk = talk_of(self.entries)
        thumbs = np.array([entry.review.voted_up for entry in self.entries], dtype=float)
        self.thumbs = Series(thumbs == 1, self.weights * ~np.isnan(thumbs), None, THUMBS_EFFECT)

    def __len__(self) -> int:
        return len(self.entries)

    def until(self, time: float) -> int:
        """How many were written before this time."""
        return int(self.times.searchsorted(time))

    @cached_property
    def sides(self) -> dict[Side, list[Mention]]:
        return by_side(self.entries)

    def mentions(self, topic: Topic) -> list[Mention]:
        return matching(topic.centre, self.sides.get((topic.aspect, topic.polarity), ()))

    def series(self, found: Iterable[Mention], effect: Effect = TOPIC_EFFECT) -> Series:
        flags = np.zeros(len(self), dtype=bool)
        flags[[mention.index for mention in found]] = True
        return Series(flags, self.weights, self.talk, effect)
