"""Fits the model to the order of reviews within their groups, so that it learns nothing of who agreed with whom."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from scipy.stats import rankdata

from helpfulness.features import as_table, families_of, features_of, sides_of
from helpfulness.forest_fitting import exported, grow
from helpfulness.inputs import Writing
from helpfulness.linear import Scale, Slopes
from helpfulness.model import Model
from helpfulness.selection import best_words
from helpfulness.tokens import Flags, Floats, Integers, Tokens
from helpfulness.wording import Occurrences, Wording, presence

_BATCH = 2000
# All chosen on validation games.
_HELPFUL_RANK = 0.55  # the forest learns which reviews stand above this within their group
_FEWEST_USES = 20
_WORDS_PER_CLASS = 30_000
_PENALTY = 27
_STEPS = 20
_ROUGH_WEIGHT = 2 / 3
_MEASUREMENT_GAIN = 0.05  # a larger input needs a smaller coefficient, and so pays less of the penalty
_SIDE_GAIN = 0.4  # what is true of one thumb only pays more


class Examples(NamedTuple):
    writings: Sequence[Writing]
    groups: Integers  # reviews that faced the same voters on equal terms, such as one game's with one thumb
    scores: Floats  # only their order within a group counts

    def ranks(self) -> Floats:
        """From 0 to 1 within each group."""
        ranks = np.empty(len(self.scores))
        for group in np.unique(self.groups):
            members = self.groups == group
            ranks[members] = (rankdata(self.scores[members]) - 0.5) / members.sum()
        return ranks


class _Measured(NamedTuple):
    table: Floats
    families: list[str]
    sides: Integers
    batches: list[Occurrences]  # reviews are numbered through all of them


def _measure(writings: Sequence[Writing]) -> _Measured:
    tables, sides, batches = [], [], []
    for start in range(0, len(writings), _BATCH):
        batch = writings[start : start + _BATCH]
        tokens = Tokens(batch)
        features, occurrences = features_of(batch, tokens), Occurrences.of(tokens)
        tables.append(as_table(features))
        sides.append(sides_of(features))
        batches.append(Occurrences(occurrences.reviews + start, occurrences.keys))
    return _Measured(np.vstack(tables), families_of(features), np.concatenate(sides), batches)


def _vocabulary(batches: Sequence[Occurrences], helpful: Flags) -> tuple[Integers, NDArray[np.float32]]:
    """The keys of the chosen phrases, and how rare each is."""
    keys, uses = np.unique(np.concatenate([batch.keys for batch in batches]), return_counts=True)
    keys = keys[uses >= _FEWEST_USES]
    counts = np.zeros((2, len(keys)))
    for batch in batches:
        reviews, phrases = batch.among(keys)
        counts += np.bincount(helpful[reviews] * len(keys) + phrases, minlength=counts.size).reshape(counts.shape)
    chosen = best_words(counts, np.bincount(helpful).astype(float), _WORDS_PER_CLASS)
    return keys[chosen], np.log1p(len(helpful) / counts.sum(axis=0)[chosen]).astype(np.float32)


def _ridge(inputs: sparse.csr_array, sides: Integers, ranks: Floats, groups: Integers, weights: Floats) -> Floats:
    """Side × input: coefficients that explain how each review differs from the mean of its group."""
    leans, roots = _SIDE_GAIN * (2 * sides - 1), np.sqrt(weights)
    sizes = np.bincount(groups).clip(min=1)

    def centred(values: Floats) -> Floats:
        means: Floats = np.bincount(groups, values) / sizes
        return values - means[groups]

    def forward(coefficients: Floats) -> Floats:
        shared, sided = np.split(coefficients, 2)
        return roots * centred(inputs @ shared + leans * (inputs @ sided))

    def backward(errors: Floats) -> Floats:
        errors = centred(roots * errors)
        return np.concatenate([inputs.T @ errors, inputs.T @ (leans * errors)])

    operator = LinearOperator((len(ranks), 2 * inputs.shape[1]), forward, backward, dtype=float)
    shared, sided = np.split(lsqr(operator, roots * centred(ranks), damp=_PENALTY**0.5, iter_lim=_STEPS)[0], 2)
    return np.stack([shared - _SIDE_GAIN * sided, shared + _SIDE_GAIN * sided])


def fit(exact: Examples, rough: Examples, seed: int) -> Model:
    """`exact` trains both parts. `rough` has noisier scores and no findings, and trains the linear part only."""
    count = len(exact.writings)
    table, families, sides, batches = _measure([*exact.writings, *rough.writings])
    ranks = np.concatenate([exact.ranks(), rough.ranks()])
    groups = np.concatenate([exact.groups, rough.groups + exact.groups.max() + 1])
    helpful = ranks > _HELPFUL_RANK

    keys, rarities = _vocabulary(batches, helpful)
    cells = [presence(batch, keys, rarities) for batch in batches]
    reviews, phrases, values = map(np.concatenate, zip(*cells, strict=True))
    scale = Scale.of(table[:count])
    gains = _MEASUREMENT_GAIN * (np.array(families) != "opinions")
    words = sparse.csr_array((values, (reviews, phrases)), (len(ranks), len(keys)))
    inputs = sparse.hstack([words, sparse.csr_array(scale.apply(table) * gains)], format="csr")

    weights = np.where(np.arange(len(ranks)) < count, 1, _ROUGH_WEIGHT)
    coefficients = _ridge(inputs, sides, ranks, groups, weights)
    # Each thumb's average review stands in the middle.
    intercepts = [0.5 - (inputs @ own)[:count][sides[:count] == side].mean() for side, own in enumerate(coefficients)]
    return Model(
        exported(grow(table[:count], helpful[:count], seed)),
        scale,
        Slopes(coefficients[:, len(keys) :] * gains, np.array(intercepts)),
        Wording(keys, rarities, coefficients[:, : len(keys)].astype(np.float32)),
    )
