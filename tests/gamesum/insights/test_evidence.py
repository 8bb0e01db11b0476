import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from gamesum.insights.evidence import Effect, Rate, evidence, rate_of, threshold

ANY = Effect(0.0)
rates = st.builds(Rate, st.floats(0, 1), st.just(0.0) | st.floats(1, 1e6), st.floats(5, 250))


def test_the_statistic_is_the_likelihood_ratio_test_with_yates_correction():
    expected = stats.chi2_contingency([[15, 485], [60, 440]], lambda_="log-likelihood").statistic
    assert evidence(Rate(0.03, 500), Rate(0.12, 500), ANY) ** 2 == pytest.approx(expected)


def test_the_threshold_rises_with_the_number_of_tests():
    assert threshold(0.05) == pytest.approx(1.96, abs=0.001)
    assert threshold(0.05, 50) == pytest.approx(stats.norm.isf(0.0005))


def test_a_sure_difference_that_is_small_is_no_evidence():
    before, after = Rate(0.20, 1e6), Rate(0.23, 1e6)
    assert evidence(before, after, ANY) > 10
    assert evidence(before, after, Effect(points=0.05)) == evidence(before, after, Effect(0.02, ratio=1.5)) == 0


def test_a_fall_that_shorter_reviews_explain_is_no_evidence():
    assert evidence(Rate(0.12, 5000, talk=60), Rate(0.04, 5000, talk=20), ANY) == 0
    assert evidence(Rate(0.04, 5000, talk=60), Rate(0.12, 5000, talk=20), ANY) > 10


def test_one_heavy_review_is_not_a_crowd():
    flags, weights = np.arange(500) == 0, np.where(np.arange(500) == 0, 100.0, 1.0)
    heavy = rate_of(flags, weights)
    assert heavy.share == pytest.approx(100 / 599)
    assert evidence(Rate(0.01, 500), heavy, ANY) < 2


@settings(derandomize=True, max_examples=200, deadline=None)
@given(rates, rates)
def test_evidence_points_the_way_the_share_moved_whichever_side_comes_first(before, after):
    found = evidence(before, after, ANY)
    assert found * (after.share - before.share) >= 0
    assert found == pytest.approx(-evidence(after, before, ANY), abs=1e-3)
