import pytest
from msgspec.structs import replace

from gamesum.insights.news import complaint_fall, news_since
from gamesum.insights.wording import change_text, news_headline
from tests.gamesum.insights.invented import (
    CRASH,
    GRIND,
    LAUNCHER,
    MUSIC,
    at,
    digest_of,
    entry,
    reviews,
    sale,
    shuffled,
    topic_of,
)

USUAL = {CRASH: 0.03, GRIND: 0.1, MUSIC: 0.2}
PAST = reviews(0, 100, 500, USUAL)
CRASHING = reviews(0, 100, 500, USUAL | {CRASH: 0.15})


def news(entries, since=100, now=200):
    return news_since(digest_of(entries), entries, at(since), at(now))


def test_a_complaint_that_rises_from_3_to_12_percent_is_reported_with_a_new_quote():
    fresh = reviews(100, 200, 500, USUAL | {CRASH: 0.12})
    found = news(PAST + fresh)
    (change,) = found.changes
    assert (change.aspect, change.for_the_better, found.recommended) == ("bugs", False, None)
    assert change_text(change).endswith("complaints rose from 3% to 12% of reviewers")
    assert change.quote.text == CRASH[0]
    assert change.quote.review_id in {each.review.id for each in fresh}


def test_steady_opinion_is_not_worth_posting():
    found = news(PAST + reviews(100, 200, 500, USUAL | {CRASH: 0.045}, up=0.78))
    assert not found.worth_posting
    assert news_headline(found) == "No real change in 500 new reviews since 10 Apr 2024."


def test_shuffling_the_dates_leaves_no_news():
    entries = PAST + reviews(100, 200, 500, USUAL | {CRASH: 0.2}, up=0.5)
    digest = digest_of(entries)
    assert not any(news_since(digest, shuffled(entries, seed), at(100), at(200)).worth_posting for seed in range(20))


def test_a_fall_in_thumbs_leads_the_post():
    headline = news_headline(news(PAST + reviews(100, 200, 300, USUAL, up=0.5)))
    assert headline.startswith("The share who recommend it fell from 80% to 50%")


def test_a_complaint_too_new_for_the_digest_is_found_by_its_aspect():
    entries = PAST + reviews(100, 200, 300, USUAL | {LAUNCHER: 0.15})
    (change,) = news_since(digest_of(PAST), entries, at(100), at(200)).changes
    assert (change.id, change.quote.text) == ("drm:negative", LAUNCHER[0])


def test_the_last_posts_news_is_not_told_again():
    worse = USUAL | {CRASH: 0.2}
    entries = reviews(0, 100, 1000, USUAL) + reviews(100, 120, 200, worse) + reviews(120, 140, 200, worse)
    assert news(entries, 100, 120).changes
    assert not news(entries, 120, 140).worth_posting


def test_a_bad_week_is_not_drowned_by_a_quiet_year():
    entries = reviews(0, 500, 7000, USUAL) + reviews(500, 507, 100, USUAL | {CRASH: 0.25})
    found = news(entries, 100, 507)
    (change,) = found.changes
    assert (found.since, found.reviews, change.after) == (at(500), 100, pytest.approx(0.25))


def test_reviews_from_helpful_order_pages_make_no_change():
    voted = [replace(each, represents=0.0) for each in reviews(100, 200, 200, {CRASH: 0.9}, up=0.1)]
    assert not news(PAST + reviews(100, 200, 300, USUAL) + voted).worth_posting


def test_a_sale_fixes_no_complaint_and_its_end_is_no_news():
    entries = CRASHING + sale(100) + reviews(107, 167, 300, USUAL | {CRASH: 0.15})
    assert not news(entries, 100, 107).changes
    assert not news(entries, 107, 167).worth_posting


def test_a_handful_of_reviews_is_shown_newest_first_with_no_percentages():
    long = entry(103, MUSIC, CRASH, up=False, text="I kept a diary of my voyages. " * 12)
    fresh = [entry(101, text="Great game"), entry(102, text="Free keys at scam.example.com today"), long]
    found = news(PAST + fresh)
    assert [(new.voted_up, new.quote and new.quote.text) for new in found.handful] == [
        (False, CRASH[0]),
        (True, None),
        (True, "Great game"),
    ]
    assert all(new.url for new in found.handful)
    assert (found.recommended, found.changes, found.worth_posting) == (None, (), True)
    assert news_headline(found) == "3 new reviews since 10 Apr 2024."


def test_a_handful_is_counted_from_the_last_look_and_a_change_from_the_baseline():
    def latest(shares):
        entries = PAST + reviews(100, 199, 500, shares) + [entry(199.5, text="Great game")]
        return news_since(digest_of(entries), entries, at(100), at(200), looked=at(199))

    assert news_headline(latest(USUAL)) == "1 new review since 18 Jul 2024."
    drifted = latest(USUAL | {CRASH: 0.12})
    assert (len(drifted.changes), drifted.handful, drifted.reviews) == (1, (), 501)


def test_a_review_written_around_a_refresh_is_left_for_the_next_news():
    entries = [*PAST, entry(101, text="Great game"), entry(101.999, text="Fine game"), entry(102.001)]
    found = news_since(replace(digest_of(entries), refreshed=at(102)), entries, at(100), at(103))
    assert ([new.quote.text for new in found.handful], found.until) == (["Great game"], at(102) - 600)


@pytest.mark.parametrize("entries", [[], PAST])
def test_no_new_reviews_is_no_news(entries):
    found = news(entries)
    assert not found.worth_posting
    assert news_headline(found) == "No new reviews since 10 Apr 2024."


def test_a_game_with_no_earlier_reviews_has_nothing_to_compare():
    assert not news(CRASHING, since=-1).worth_posting


def fall(entries, now, since=100):
    digest = digest_of(entries)
    return complaint_fall(digest, entries, topic_of(digest, CRASH), at(since), at(now))


def test_an_alert_fires_once_the_complaint_has_surely_fallen():
    entries = CRASHING + reviews(100, 160, 300, USUAL | {CRASH: 0.02})
    assert fall(entries, now=104) is None
    change = fall(entries, now=160)
    assert change.for_the_better
    assert (change.before, change.after) == pytest.approx((0.15, 0.02), abs=0.005)


def test_a_late_fix_is_not_drowned_by_the_time_before_it():
    entries = CRASHING + reviews(100, 500, 2000, {CRASH: 0.15}) + reviews(500, 580, 400, {CRASH: 0.01})
    assert fall(entries, now=500) is None
    assert fall(entries, now=580).after < 0.02


@pytest.mark.parametrize(
    "later",
    [
        reviews(100, 400, 1500, USUAL | {CRASH: 0.11}),
        reviews(100, 300, 1000, {CRASH: 0.01}) + reviews(300, 400, 500, {CRASH: 0.15}),
        sale(100),
        [],
    ],
    ids=["a small fall", "it came back", "a sale", "no reviews"],
)
def test_an_alert_stays_quiet(later):
    assert fall(CRASHING + later, now=400) is None


def test_a_fall_from_before_the_request_fires_no_alert():
    assert fall(CRASHING + reviews(100, 400, 1500, {CRASH: 0.03}), now=400, since=250) is None
