import pytest
from msgspec.structs import replace

from gamesum.analysis import read_batch
from gamesum.counting import counted
from gamesum.review import Entry, Reading, Review
from gamesum.weighting import weigh, weights_of


def entry(thumb=True, helpfulness=0.4, set_aside=None, **fields):
    return Entry(Review("", "", thumb, **fields), Reading((), helpfulness, set_aside))


def test_a_prediction_ignores_votes_and_dates_but_not_playtime():
    review = Review("1", "The sailing is great because the wind matters.", True, playtime_minutes=6)
    others = [
        replace(review, votes_up=900, votes_funny=9, created=5, updated=9),
        replace(review, playtime_minutes=6000),
    ]
    plain, voted, veteran = (reading.helpfulness for reading in read_batch([review, *others]))
    assert plain == voted < veteran


def test_funny_votes_cancel_helpful_ones():
    votes = [(0, 0), (40, 0), (40, 60), (40, 4294967295), (None, None)]
    unseen, useful, joke, wrapped, unknown = weights_of([entry(votes_up=u, votes_funny=f) for u, f in votes], None)
    assert useful == wrapped > joke == unseen == unknown


def test_a_much_voted_minority_keeps_its_share_of_the_file():
    complaints = [entry(False, 0.7, votes_up=100 + n) for n in range(15)]
    praise = [entry(True, 0.3, votes_up=0)] * 60 + [entry(True, 0, "language")] * 25
    kept = counted(complaints + praise)
    weights = weights_of(kept.entries, kept.recommended)
    assert weights[[e.review.voted_up for e in kept.entries]].sum() / weights.sum() == pytest.approx(0.85)


def test_no_reviews_have_no_weights():
    assert weigh([], None).weights.tolist() == []
