"""What a review's words and word pairs add to its score. They are known by their keys, not by their text."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpfulness.tokens import Floats, Integers, Tokens, distinct_values


class Occurrences(NamedTuple):
    """Every word of a batch, then every pair."""

    reviews: Integers
    keys: Integers

    @classmethod
    def of(cls, tokens: Tokens) -> "Occurrences":
        starts, pairs = tokens.pairs()
        return cls(np.concatenate([tokens.owners, tokens.owners[starts]]), np.concatenate([tokens.keys, pairs]))

    def among(self, keys: Integers) -> tuple[Integers, Integers]:
        """Each review with each of the sorted keys that it holds, once: the review's index, and the key's."""
        order = np.argsort(self.keys)  # searching in order is faster
        sought = self.keys[order]
        places = np.searchsorted(keys, sought)
        found = keys.take(places, mode="clip") == sought
        return np.divmod(distinct_values(self.reviews[order[found]] * len(keys) + places[found]), len(keys))


def presence(
    occurrences: Occurrences, keys: Integers, rarities: NDArray[np.float32]
) -> tuple[Integers, Integers, Floats]:
    """A sparse table of reviews × phrases, as rows, columns and values. Each row has unit length."""
    reviews, phrases = occurrences.among(keys)
    values = rarities[phrases].astype(float)
    return reviews, phrases, values / np.sqrt(np.bincount(reviews, values**2))[reviews]


class Wording(NamedTuple):
    keys: Integers  # of the chosen phrases, sorted
    rarities: NDArray[np.float32]
    coefficients: NDArray[np.float32]  # side × phrase

    def scores(self, tokens: Tokens, sides: Integers) -> Floats:
        reviews, phrases, values = presence(Occurrences.of(tokens), self.keys, self.rarities)
        return np.bincount(reviews, values * self.coefficients[sides[reviews], phrases], len(sides)).astype(float)

    def effects(self, tokens: Tokens, side: int) -> dict[str, float]:
        """What each known word and pair of words adds to the score of a lone review."""
        occurrences = Occurrences.of(tokens)
        (own,) = tokens.by_review
        by_key = dict(zip(occurrences.keys.tolist(), [*zip(own), *pairwise(own)], strict=True))
        _, phrases, values = presence(occurrences, self.keys, self.rarities)
        effects = zip(self.keys[phrases].tolist(), (values * self.coefficients[side, phrases]).tolist(), strict=True)
        return {" ".join(by_key[k]).lower(): effect for k, effect in effects if all(t[0].isalpha() for t in by_key[k])}
