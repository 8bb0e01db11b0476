"""Turns predictions and real votes into weights. In these arrays NaN stands for what is not known."""

import numpy as np

from helpfulness.tokens import Flags, Floats

_COHORT = 200  # reviews of about the same age
_MOST_TRUST = 0.5  # however many votes a review has, they close at most this part of the gap to its rank
_HALF_TRUST_VOTES = 5
_WIDEST_RATIO = 16.0  # between the heaviest and the lightest review of one side


def _sides(thumbs: Floats) -> list[Flags]:
    return [thumbs == 1, thumbs == 0, np.isnan(thumbs)]


def vote_ranks(votes: Floats, thumbs: Floats, times: Floats) -> Floats:
    """The part of its peers that has fewer votes than each review. Peers share its thumb and its age.

    Old reviews have had longer to gather votes, and voters favour the side that they agree with.
    """
    ranks = np.full(len(votes), np.nan)
    for side in _sides(thumbs):
        members = np.flatnonzero(side & ~np.isnan(votes))
        ages = np.nan_to_num(times[members], nan=-np.inf)
        # Reviews of one date share a cohort, so the order of the input does not matter.
        cohorts = np.searchsorted(np.sort(ages), ages) * max(len(members) // _COHORT, 1) // max(len(members), 1)
        for cohort in set(cohorts.tolist()):
            peers = members[cohorts == cohort]
            ranks[peers] = np.sort(votes[peers]).searchsorted(votes[peers]) / len(peers)
    return ranks


def blended(predictions: Floats, votes: Floats, ranks: Floats) -> Floats:
    """Votes can only lift a prediction: most reviews have none because nobody saw them."""
    trust = _MOST_TRUST * votes / (votes + _HALF_TRUST_VOTES)
    lifts: Floats = np.nan_to_num(trust * (ranks - predictions).clip(min=0))
    return predictions + lifts


def scaled(scores: Floats, thumbs: Floats, represents: Floats, recommended: float | None) -> Floats:
    """Weights that average 1 and leave each thumb its share: `recommended` if given, else the one that it has."""
    weights: Floats = _WIDEST_RATIO ** (scores.clip(0, 1) - 0.5)
    up, down, _ = sides = _sides(thumbs)
    for side in filter(np.any, sides):
        weights[side] /= np.average(weights[side], weights=represents[side] if represents[side].any() else None)
    ups, downs = represents[up].sum(), represents[down].sum()
    if recommended is not None and ups and downs:
        weights[up] *= recommended * (ups + downs) / ups
        weights[down] *= (1 - recommended) * (ups + downs) / downs
    return weights
