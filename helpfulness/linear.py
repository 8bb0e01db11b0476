"""What a review's measurements add to its score, each in proportion to its logarithm."""

from typing import NamedTuple

import numpy as np

from helpfulness.tokens import Floats, Integers

_MOST_DEVIATIONS = 3  # so that junk text cannot run away with the score
# A rate per word is so small that its logarithm would not bend unless it is magnified first.
_SMALL, _MAGNIFIED = 0.3, 30.0


def _logarithms(table: Floats) -> Floats:
    logarithms: Floats = np.sign(table) * np.log1p(np.abs(table))
    return logarithms


class Scale(NamedTuple):
    """Puts every column on one scale, on which the usual review has 0."""

    magnifications: Floats
    centres: Floats
    spreads: Floats

    @classmethod
    def of(cls, table: Floats) -> "Scale":
        magnifications = np.where(np.abs(table).mean(axis=0) < _SMALL, _MAGNIFIED, 1.0)
        logarithms = _logarithms(table * magnifications)
        return cls(magnifications, logarithms.mean(axis=0), logarithms.std(axis=0).clip(min=1e-6))

    def apply(self, table: Floats) -> Floats:
        deviations = (_logarithms(table * self.magnifications) - self.centres) / self.spreads
        return deviations.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


class Slopes(NamedTuple):
    slopes: Floats  # side × column
    intercepts: Floats  # by side

    def effects(self, scaled: Floats, sides: Integers) -> Floats:
        """Review × column."""
        return scaled * self.slopes[sides]
