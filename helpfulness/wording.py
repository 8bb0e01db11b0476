"""A linear model of a review's words and word pairs. Its score is one feature of the forest."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpfulness.inputs import Writing
from helpfulness.tokens import Floats, Integers, Tokens, look_up


class Presence(NamedTuple):
    """A sparse table of which reviews hold which phrases. Each row has unit length."""

    reviews: Integers
    phrases: Integers
    values: Floats


def phrase_keys(tokens: Tokens) -> Integers:
    """The word at each token, then the pair at each."""
    return np.concatenate([tokens.keys(1), tokens.keys(2)])


def presence(tokens: Tokens, keys: Integers) -> Presence:
    positions, phrases = look_up(keys, phrase_keys(tokens))
    cells = np.sort(np.tile(tokens.owners, 2)[positions] * len(keys) + phrases)
    reviews, phrases = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(keys))
    return Presence(reviews, phrases, 1 / np.sqrt(np.bincount(reviews)[reviews]))


class Wording(NamedTuple):
    keys: Integers  # of the chosen phrases, sorted
    coefficients: NDArray[np.float32]  # phrase × (in an unfavourable review, in a favourable one)

    def scores(self, tokens: Tokens, ratings: Floats) -> Floats:
        held = presence(tokens, self.keys)
        effects = self.coefficients[held.phrases, (ratings > 0.5).astype(int)[held.reviews]]
        return np.bincount(held.reviews, held.values * effects, len(ratings)).astype(float)

    def effects(self, writing: Writing, ratings: Floats) -> dict[str, float]:
        """The coefficient of each known word and pair of words in one review."""
        tokens = Tokens([writing])
        texts = [*tokens.texts, *map(" ".join, pairwise(tokens.texts))]
        positions, phrases = look_up(self.keys, phrase_keys(tokens)[: len(texts)])
        found = zip(positions.tolist(), self.coefficients[phrases, int(ratings[0] > 0.5)].tolist(), strict=True)
        return {texts[at].lower(): effect for at, effect in found if all(w[:1].isalpha() for w in texts[at].split(" "))}
