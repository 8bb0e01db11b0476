import pytest
from msgspec.structs import replace

from gamesum.analysis import read_batch
from gamesum.counting import counted
from gamesum.errors import GamesumError
from gamesum.explain import explain
from gamesum.review import Entry, Review
from gamesum.weighting import weights_of

REASONED = (
    "[h1]Pros[/h1]\nThe sailing is excellent because wind, weight and crew all affect the handling.\n"
    "[h1]Cons[/h1]\nHowever, the servers drop about one voyage in five, and the cargo is lost when they do."
)


@pytest.fixture(scope="module")
def entries():
    reviews = [
        Review("reasoned", REASONED, True, 1, votes_up=30, votes_funny=2, playtime_minutes=2400),
        Review("copied", REASONED, True, 2),
        Review("short", "lol", True, 3, votes_up=0),
        Review("against", "The game crashes all the time.", False, 4),
        Review("foreign", "Muy bueno", True, 5, language="spanish"),
    ]
    return list(map(Entry, reviews, read_batch(reviews)))


def test_the_weight_is_the_one_that_the_digest_uses(entries):
    kept = counted(entries)
    explained = [explain(entries, entry.review.id).weight for entry in kept.entries]
    assert explained == weights_of(kept.entries, kept.recommended).tolist()


def test_the_factors_and_votes_lead_to_the_score(entries):
    told = explain(entries, "reasoned")
    factors = {factor.name: factor for factor in told.factors}
    assert told.baseline + sum(factor.effect for factor in told.factors) == pytest.approx(told.predicted, abs=1e-4)
    assert "stored by an earlier model" not in factors
    assert factors["playtime"].measurements == {"hours": 40}
    assert factors["opinions"].measurements["listed pros and cons"] == 2
    assert (told.votes, told.vote_rank) == (28, 0.5)
    assert told.score >= told.predicted


def test_a_short_review_is_told_that_it_is_short(entries):
    told = explain(entries, "short")
    assert {factor.name: factor.effect for factor in told.factors}["length"] < 0
    assert (told.votes, told.vote_rank, told.score) == (0, 0, told.predicted)
    assert told.weight < explain(entries, "reasoned").weight


def test_unknown_votes_are_not_shown_as_none_cast(entries):
    told = explain(entries, "against")
    assert (told.votes, told.vote_rank) == (None, None)


def test_a_prediction_stored_by_another_model_still_adds_up(entries):
    told = explain([Entry(entries[0].review, replace(entries[0].reading, helpfulness=0.01))], "reasoned")
    assert told.factors[0].name == "stored by an earlier model"
    assert told.baseline + sum(factor.effect for factor in told.factors) == pytest.approx(0.01)


@pytest.mark.parametrize(("review_id", "reason"), [("copied", "copy"), ("foreign", "language")])
def test_a_review_that_is_set_aside_says_why(entries, review_id, reason):
    told = explain(entries, review_id)
    assert (told.weight, told.set_aside, told.factors) == (0, reason, ())


def test_an_unknown_id_is_a_clear_error(entries):
    with pytest.raises(GamesumError, match="No review has the id 'missing'"):
        explain(entries, "missing")
