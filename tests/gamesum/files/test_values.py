"""Ratings, dates, numbers, ids and games."""

import json
from datetime import UTC, datetime

import pytest

from gamesum.errors import GamesumError


@pytest.fixture
def column(read):
    """Reads a file with one column beside its text."""
    return lambda name, cells, **options: read(json.dumps([{"text": "Fun", name: c} for c in cells]), **options)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("recommendation", ["Recommended", "", "Not Recommended"]),
        ("voted_up", ["WAHR", None, "FALSCH"]),
        ("voted_up", [1, None, 0]),
        ("review_score", [1, 0, -1]),
        ("sentiment", ["positive", "neutral", "negative"]),
        ("score", [4, 3, 2]),
        ("score", [7, 5, 4]),
        ("score", ["85", "60", "5"]),
        ("rating", ["4,5", "2.5", "1,0"]),
        ("rating", ["9/10", "3 out of 5 stars", "20%"]),
        ("stars", ["★★★★☆", "★★★", "1 star"]),
        ("vote", ["👍", "n/a", "👎"]),
    ],
)
def test_ratings_become_thumbs(column, name, cells):
    assert [review.voted_up for review in column(name, cells).rows] == [True, None, False]


def test_the_scale_is_stated_and_can_be_set(column):
    assert "out of 5; --scale" in column("score", [4, 1]).warnings[0]
    assert [review.voted_up for review in column("score", [4, 1], scale=10).rows] == [False, False]


def test_one_slip_does_not_change_the_scale(column):
    contents = column("score", [5] * 200 + [55])
    assert [review.voted_up for review in contents.rows[-2:]] == [True, None]
    assert "record 201" in contents.warnings[1]


def test_only_ones_are_ambiguous_unless_the_name_says(column):
    assert column("stars", [1, 1]).rows[0].voted_up is False
    assert column("voted_up", [1, 1]).rows[0].voted_up is True
    with pytest.raises(GamesumError, match="--scale"):
        column("score", [1, 1])


def test_an_unknown_rating_column_is_pointed_out(column):
    assert column("my_rating", [4]).warnings == [
        "Column 'my_rating' is not read. --column rating='my_rating' reads it."
    ]


@pytest.mark.parametrize(
    "cell",
    [
        1706659200, 1706659200000, "1706659200.0", 45322, 20240131, "2024-01-31", "2024/01/31", "31.01.2024",
        "1/31/24", "31/1/2024 0:00", "1/31/2024 12:00:00 AM", "2024-01-31T01:00:00+01:00", "2024-01-31T00:00:00.000Z",
        "31 Jan 2024", "31-Jan-24", "Posted: January 31, 2024.", "Jan 31, 2024 @ 12:00am",
        "Tue, 30 Jan 2024 19:00 -0500",
    ],
)  # fmt: skip
def test_dates(column, cell):
    assert column("date", [cell]).rows[0].created == datetime(2024, 1, 31, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("cell", ["Nov 14 @ 8:56pm", "yesterday", 2024, "1.70666E+09", "31/31/2024", 1e300])
def test_an_unknown_date_is_reported_and_not_guessed(column, cell):
    contents = column("date", [cell])
    assert contents.rows[0].created is None
    assert "'date' could not be read in record 1" in contents.warnings[0]


def test_day_and_month_order(column):
    def month(cells, **options):
        return datetime.fromtimestamp(column("date", cells, **options).rows[0].created, UTC).month

    with pytest.raises(GamesumError, match=r"'3/4/2024' in record 2 is ambiguous.*--dates day-first"):
        month(["1/1/2024", "3/4/2024"])
    with pytest.raises(GamesumError, match="both orders"):
        month(["3/4/2024", "13/4/2024", "4/13/2024"])
    assert month(["3/4/2024", "13/4/2024"]) == month(["3/4/2024"], dates="day-first") == 4
    assert month(["3/4/2024", "4/13/2024"]) == month(["3/4/2024"], dates="month-first") == 3


def test_counts_and_hours(column):
    votes = [
        "1,234",
        "1.234",
        "12.0",
        "1.2e1",
        "１２",
        "12 of 15 people found this helpful",
        [12, 15],
        "n/a",
        "many",
        -1,
    ]
    assert [review.votes_up for review in column("helpful", votes).rows] == [1234, 1234, *[12] * 5, None, None, None]
    hours = [1.5, "1,5", "1,000.5 hrs on record", "1.000,5", "1,000", 2]
    assert [review.playtime_minutes for review in column("hours", hours).rows] == [90, 90, 60030, 60030, 60000, 120]


def test_languages(column):
    cells = ["English", "en-US", "de", ""]
    assert [review.language for review in column("language", cells).rows] == ["english", "english", "de", None]


def test_only_a_whole_steam_id_makes_a_link(column):
    cells = [76561190000000001, "7.65612E+16", 7.656119e16, "a name"]
    assert [review.author_id for review in column("steamid", cells).rows] == ["76561190000000001", None, None, None]


def test_made_ids_are_stable_and_keep_identical_reviews_apart(read):
    def ids(*rows):
        return {review.id for review in read("\n".join(["text,date", *rows])).reviews}

    first = ids("great game,2024-01-31", "great game,2024-01-31", "Dull,2024-01-31")
    assert len(first) == 3
    assert first < ids("New,1/30/2024", "Dull ,1/31/2024", "great game,1/31/2024", "great game,1/31/2024")
    assert first.isdisjoint(ids("great game,2024-02-01"))


def test_repeated_ids(read):
    rows = ["1,Old,1700000000", "1,Edited,1700000900", "1,Edited,1700000900", "2,One,", "2,Another,"]
    contents = read("\n".join(["review_id,text,updated", *rows]))
    assert [review.id for review in contents.rows] == ["1", "1", "1", "2", "2"]
    assert [review.text for review in contents.reviews] == ["Edited", "One", "Another"]
    assert len({review.id for review in contents.reviews}) == 3


def test_an_id_column_that_is_not_the_reviews_merges_nothing(read):
    assert len(read("id,text\n9,good\n9,good\n9,bad\n9,fine\n").reviews) == 4


GAMES = "app_id,app_name,review\n10,Harbor Rats™,a\n20,Moss,b\n10,Harbor Rats™,c\n,,d\n"


@pytest.mark.parametrize("game", ["harbor rats", "10"])
def test_one_of_several_games(read, game):
    contents = read(GAMES, game=game)
    assert (contents.name, contents.app_id, [r.text for r in contents.rows]) == ("Harbor Rats™", 10, ["a", "c"])
    assert [problem.place for problem in contents.unreadable] == ["line 5"]


@pytest.mark.parametrize("game", [None, "Harbor"])
def test_several_games_ask_for_one(read, game):
    with pytest.raises(GamesumError, match=r"'Harbor Rats™' \(app 10, 2 reviews\), 'Moss'.*--game"):
        read(GAMES, game=game)


def test_all_games_together(read):
    assert [review.text for review in read(GAMES, all_games=True).rows] == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    "document",
    [
        {"Moss": [{"text": "a"}], "Rats": [{"text": "b"}]},
        {"Moss": {"reviews": [{"text": "a"}]}, "Rats": {"reviews": [{"text": "b"}]}},
        [{"name": "Moss", "reviews": [{"text": "a"}]}, {"name": "Rats", "reviews": [{"text": "b"}]}],
    ],
)
def test_games_named_around_their_reviews(read, document):
    assert [review.text for review in read(json.dumps(document), game="Rats").rows] == ["b"]


def test_title_is_a_game_or_a_headline(read):
    assert read("title,text,stars\nWow,a,5\nMeh,b,2\nWow,c,5\n").name is None
    assert read("title,text,recommended\nMoss,a,yes\nRats,b,no\nMoss,c,no\n", game="Rats").name == "Rats"


def test_a_column_that_may_hold_thumbs_or_votes_is_named_and_not_guessed(read):
    (warning,) = read("Review,Thumbs Up\nThe music is fine.,Yes\n").warnings
    assert "--column rating='Thumbs Up' reads it" in warning
