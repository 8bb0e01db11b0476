import itertools
import random

import pytest
from msgspec.structs import replace

from gamesum.analysis import read_batch
from gamesum.digest import Game
from gamesum.review import Entry, Review
from gamesum.summarize import summarize
from gamesum.tallies import complaint_rates
from gamesum.topics import by_side, mentions

GAME = Game(7, "Harbor Rats")
MUSIC = [
    "The soundtrack is absolutely beautiful",
    "The music is wonderful and catchy",
    "I love the beautiful soundtrack",
]
ADS = [
    "The unskippable ads ruin every match",
    "There are far too many unskippable ads",
    "I hate the ads between matches",
]
PAY = [
    "The whole thing is pay to win",
    "Greedy microtransactions make it pay to win",
    "It is full of greedy microtransactions",
]
HARD = ["The difficulty is perfect and the challenge is rewarding"], ["The difficulty is way too hard and frustrating"]
CRASHES = ["The game crashes all the time", "Constant crashes make it unplayable"]
ids = itertools.count()


def written(count, sentences, voted_up):
    return [Review(f"{next(ids):05}", f"{sentences[n % len(sentences)]}.", voted_up) for n in range(count)]


def read(reviews):
    return list(map(Entry, reviews, read_batch(reviews)))


@pytest.fixture(scope="module")
def entries():
    praise = written(90, MUSIC, True) + written(200, ["Fun"], True) + written(20, HARD[0], True)
    return read(praise + written(30, ADS, False) + written(42, PAY, False) + written(18, HARD[1], False))


@pytest.fixture(scope="module")
def digest(entries):
    return summarize(GAME, entries)


def point(digest, word):
    (found,) = [p for p in digest.pros + digest.cons if word in p.label.lower()]
    return found


def test_one_aspect_splits_into_its_different_complaints(digest):
    ads, pay = (p for p in sorted(digest.cons, key=lambda p: p.reviews) if p.aspect == "monetization")
    assert (ads.reviews, pay.reviews) == (30, 42)
    assert "unskippable ads" in ads.label.lower()
    assert "ads" in ads.quote.text
    assert "ads" not in pay.label + pay.quote.text


def test_synonyms_make_one_point(digest):
    assert [p.reviews for p in digest.pros if p.aspect == "audio"] == [90]


def test_each_count_opens_to_its_reviews_and_each_quote_is_verbatim(digest, entries):
    behind = mentions(digest.topics, entries)
    for shown in digest.pros + digest.cons:
        texts = {entries[index].review.id: entries[index].review.text for index, _ in behind[shown.id]}
        assert len(texts) == shown.reviews
        assert shown.quote.text in texts[shown.quote.review_id]


def test_an_aspect_that_splits_players_is_divisive(digest):
    assert [tally.aspect for tally in digest.aspects if tally.divisive] == ["difficulty"]
    for tally in digest.aspects:
        assert tally.weighted.positive + tally.weighted.neutral + tally.weighted.negative == pytest.approx(1)


def test_a_complaint_far_above_the_usual_is_marked_once(digest):
    assert [p.aspect for p in digest.cons if p.times_usual] == ["monetization"]


def test_the_order_of_the_reviews_does_not_matter(digest, entries):
    assert summarize(GAME, random.Random(1).sample(entries, len(entries))) == digest


def test_shares_follow_the_windows_and_counts_do_not(entries):
    ads = [replace(e, represents=3.0) if " ads" in e.review.text else e for e in entries]
    helpful_order = [replace(e, represents=0.0) for e in read(written(10, ADS, False))]
    found = point(summarize(GAME, ads + helpful_order), "ads")
    assert (found.reviews, found.share) == (40, pytest.approx(90 / 460))


def test_points_keep_their_identity_and_a_new_complaint_joins_them(digest, entries):
    later = summarize(GAME, entries + read(written(60, CRASHES, False) + written(40, ADS[2:], False)), previous=digest)
    assert all(topic in later.topics for topic in digest.topics)
    assert point(later, "ads").id == point(digest, "ads").id
    assert point(later, "crash").reviews == 60


def test_another_models_points_are_not_carried_over(digest, entries):
    old = replace(digest, model_version="other", topics=tuple(replace(t, id=f"old-{t.id}") for t in digest.topics))
    assert summarize(GAME, entries, previous=old) == digest


def test_copies_of_one_review_make_no_point(digest, entries):
    text = "The servers lag so badly that every single voyage ends in a disconnect before we reach port number {}."
    spammed = summarize(GAME, entries + read([Review(f"s{n}", text.format(n), False) for n in range(500)]))
    assert [p.id for p in spammed.cons] == [p.id for p in digest.cons]
    assert spammed.set_aside == {"copy": 499}


def test_one_aspect_alone(entries):
    narrowed = summarize(GAME, entries, aspect="monetization")
    assert (len(narrowed.pros), len(narrowed.cons)) == (0, 2)


def test_a_single_review_shows_what_there_is():
    digest = summarize(GAME, read(written(1, CRASHES, None)))
    assert [(p.aspect, p.reviews, p.share) for p in digest.cons] == [("bugs", 1, 1.0)]
    assert digest.recommended is None


def test_no_reviews():
    digest = summarize(GAME, [])
    assert (digest.reviews, digest.pros, digest.cons, digest.aspects) == (0, (), (), ())


def test_a_feeling_is_a_point_about_the_gameplay():
    digest = summarize(GAME, read(written(12, ["This game is so relaxing", "A very relaxing game to play"], True)))
    assert [(p.aspect, p.reviews) for p in digest.pros] == [("gameplay", 12)]
    assert "relaxing" in digest.pros[0].label.lower()


def test_a_feeling_counts_towards_the_complaint_rate():
    bored = read(written(12, ["This game is really boring"], False))
    assert complaint_rates(by_side(bored), bored)[0]["gameplay"] == 1


def test_a_pro_and_a_con_of_one_aspect_are_called_divisive():
    digest = summarize(GAME, read(written(70, HARD[0], True) + written(30, HARD[1], False)))
    assert [p.aspect for p in digest.pros + digest.cons] == ["difficulty"] * 2
    assert [tally.aspect for tally in digest.aspects if tally.divisive] == ["difficulty"]


def test_a_well_loved_game_shows_its_few_cons():
    digest = summarize(GAME, read(written(400, MUSIC, True) + written(4, CRASHES, False)))
    assert [(p.aspect, p.reviews) for p in digest.cons] == [("bugs", 4)]


def test_a_refresh_with_nothing_new_changes_nothing(digest, entries):
    assert summarize(GAME, entries, previous=digest) == digest
