import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpfulness.weights import blended, scaled, vote_ranks


def arrays(*columns):
    return [np.array(column, dtype=float) for column in columns]


def test_votes_are_ranked_within_a_thumb():
    ranks = vote_ranks(*arrays([0, 0, 1, 2, 500, 900, None], [1, 1, 1, 1, 0, 0, 0], [None] * 7))
    np.testing.assert_array_equal(ranks, [0, 0, 0.5, 0.75, 0, 0.5, np.nan])


def test_votes_are_ranked_among_reviews_of_the_same_age():
    old, new = [100] * 199 + [50], [0] * 199 + [3]
    ranks = vote_ranks(*arrays(old + new, [1] * 400, range(400)))
    assert (ranks[199], ranks[399]) == (0, 0.995)


def test_votes_lift_a_prediction_by_at_most_half_the_gap_and_never_lower_it():
    scores = blended(*arrays([0.4] * 5, [None, 0, 5, 10**9, 50], [None, 0, 1, 1, 0.1]))
    assert scores == pytest.approx([0.4, 0.4, 0.55, 0.7, 0.4])


reviews = st.tuples(st.floats(0, 1), st.sampled_from([1, 0, None]), st.sampled_from([0, 1, 250]))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(reviews, min_size=1))
def test_each_thumb_keeps_its_share_and_its_order(rows):
    scores, thumbs, represents = arrays(*zip(*rows, strict=True))
    weights = scaled(scores, thumbs, represents, None)
    for side in (thumbs == 1, thumbs == 0, np.isnan(thumbs)):
        assert weights[side] @ represents[side] == pytest.approx(represents[side].sum())
        assert (np.diff(weights[side][scores[side].argsort()]) >= 0).all()
    assert ((weights > 1 / 16.01) & (weights < 16.01)).all()


def test_a_given_share_of_thumbs_up_is_met():
    weights = scaled(*arrays([0.2, 0.3, 0.9, 0.8], [1, 1, 0, 0], [1] * 4), 0.8)
    assert (weights[:2].sum(), weights.sum()) == pytest.approx((3.2, 4))
