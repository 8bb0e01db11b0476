import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gamesum.insights.compare import compare
from gamesum.insights.news import complaint_fall, news_since
from gamesum.insights.trend import trend
from gamesum.insights.values import Patch
from gamesum.insights.wording import turn_text
from tests.gamesum.insights.invented import CRASH, GAME, GRIND, MUSIC, at, digest_of, entry, reviews, sale, shuffled

USUAL = {CRASH: 0.02, GRIND: 0.1, MUSIC: 0.2}
PATCHES = [Patch("Patch 2.0", at(100)), Patch("Hotfix", at(160)), Patch("Sequel news", at(900))]
BROKEN = (
    reviews(0, 100, 500, USUAL, up=0.9)
    + reviews(100, 160, 300, USUAL | {CRASH: 0.3}, up=0.5)
    + reviews(160, 260, 500, USUAL, up=0.9)
)
DIGEST = digest_of(BROKEN)


def trend_of(entries, aspect=None):
    return trend(digest_of(entries), entries, PATCHES, at(260), aspect)


def test_turning_points_are_dated_against_patches_and_explained():
    made = trend_of(BROKEN)
    fall, rise = made.turns
    assert turn_text(made, fall) == "10 Apr 2024, after Patch 2.0: recommended fell from 90% to 50%"
    assert (rise.patch.title, made.patches) == ("Hotfix", tuple(PATCHES[:2]))
    assert [[(c.aspect, c.for_the_better) for c in turn.changes] for turn in made.turns] == [
        [("bugs", False)],
        [("bugs", True)],
    ]
    assert fall.changes[0].quote != rise.changes[0].quote


def test_the_steps_hold_every_review_once():
    steps = trend_of(BROKEN).steps
    assert sum(step.reviews for step in steps) == len(BROKEN)
    assert min(step.reviews for step in steps) >= 25
    assert sum(step.recommended * step.reviews for step in steps) == pytest.approx(1050, abs=1)


def test_an_aspects_trend_follows_its_complaints():
    bugs, grind = trend_of(BROKEN, "bugs"), trend_of(BROKEN, "progression")
    assert "complaints about bugs rose from 2% to 3" in turn_text(bugs, bugs.turns[0])
    assert [con.aspect for con in bugs.cons] == ["bugs"]
    assert not grind.turns
    assert grind.notes[0].startswith("No turning point")


def test_without_thumbs_the_trend_follows_all_complaints():
    made = trend_of([replace(each, review=replace(each.review, voted_up=None)) for each in BROKEN])
    assert (made.measure, len(made.turns), made.steps[0].recommended) == ("complaints", 2, None)


def test_a_turn_that_no_topic_explains_names_the_new_words():
    made = trend_of(BROKEN[:500] + reviews(100, 200, 500, USUAL, up=0.4, text="It is all about the lighthouse now."))
    assert turn_text(made, made.turns[0]).endswith("as reviews turned to “lighthouse”")


def test_a_sale_is_in_the_chart_but_is_no_turning_point():
    made = trend_of(reviews(0, 260, 1300, USUAL) + sale(100))
    assert not made.turns
    assert max(step.recommended for step in made.steps) > 0.95
    assert "rushes of short, happy ones" in made.notes[0]


def test_shuffling_the_dates_leaves_no_turning_point():
    assert not any(trend(DIGEST, shuffled(BROKEN, seed), [], at(260)).turns for seed in range(10))


@pytest.mark.parametrize("entries", [[], BROKEN[:30], reviews(0, 1, 300, USUAL)], ids=["none", "few", "one day"])
def test_too_little_for_a_trend_is_said_so(entries):
    made = trend_of(entries)
    assert not made.steps
    assert made.notes[0].startswith("A trend needs more reviews over more days")


runs = st.tuples(
    st.sampled_from([-19_723, 0, 1, 40, 200]),
    st.integers(1, 60),
    st.sampled_from([True, False, None]),
    st.sampled_from([0.0, 1.0, 500.0]),
    st.sampled_from([(), (CRASH,), (MUSIC, GRIND)]),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(runs, max_size=8))
def test_any_mix_of_dates_thumbs_and_weights_gives_shares_within_bounds(drawn):
    entries = [
        replace(entry(day, *remarks, up=up), represents=weight)
        for day, count, up, weight, remarks in drawn
        for _ in range(count)
    ]
    made, news = trend(DIGEST, entries, PATCHES, at(260)), news_since(DIGEST, entries, at(20), at(260))
    fall = complaint_fall(DIGEST, entries, DIGEST.topics[-1], at(20), at(260))
    moves = filter(None, (*made.turns, *news.changes, news.recommended, fall))
    shares = [share for move in moves for share in (move.before, move.after)]
    shares += [share for step in made.steps for share in (step.praise, step.complaints, step.recommended or 0)]
    assert all(0 <= share <= 1 for share in shares)
    assert not any(matchup.winner for matchup in compare(GAME, entries, GAME, entries).matchups)
