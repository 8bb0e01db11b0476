import pytest
from msgspec.structs import replace

from gamesum.digest import Score
from gamesum.render import wording
from tests.gamesum.render.values import CON, DIGEST, NOW, PRO


def test_the_lines_of_a_digest():
    assert wording.headline(DIGEST) == "Harbor Rats · Mostly Positive, 74% of 18,204 · last 30 days 81% ▲"
    assert wording.facts(PRO, DIGEST) == "12% of reviewers (480)"
    assert wording.facts(CON, DIGEST, brief=True) == "4% (160) · fading since Patch 1.4 · unusual for a game"
    assert wording.unusual(CON) == "unusual for a game: 3× the usual complaints about servers"
    assert wording.divisive(DIGEST) == "Divisive: difficulty (110 like it, 95 do not)"
    assert wording.footer(DIGEST, NOW) == (
        "From 4,000 English reviews, weighted by helpfulness · 130 set aside (100 not in English, 30 copied)"
        " · Steam's score counts all reviews · refreshed 2 hours ago"
    )


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (Score("Mixed", 5000, 10000, "", 300, 1000), "Mixed, 50% of 10,000 · last 30 days 30% ▼"),
        (Score("Mixed", 5000, 10000, "", 5200, 10000), "Mixed, 50% of 10,000 · last 30 days 52%"),
        (Score("Mixed", 5000, 10000, "", 36, 60), "Mixed, 50% of 10,000 · last 30 days 60%"),
        (Score("Mixed", 5000, 10000, "", 3, 3), "Mixed, 50% of 10,000 · last 30 days 3 of 3"),
        (Score("7 user reviews", 5, 7, ""), "5 of 7 recommend it"),
        (Score("No user reviews", 0, 0, ""), "74% recommend it"),
        (None, "74% recommend it"),
    ],
)
def test_an_arrow_or_a_percentage_needs_enough_reviews(score, expected):
    assert wording.verdict(replace(DIGEST, score=score)) == expected


@pytest.mark.parametrize(
    ("share", "expected"),
    [(0, "0%"), (0.0004, "under 0.1%"), (0.004, "0.4%"), (0.0096, "1%"), (0.998, "99%"), (1, "100%")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, expected):
    assert wording.percent(share) == expected


@pytest.mark.parametrize(
    ("minutes", "expected"),
    [(None, None), (0, None), (40, "40 min"), (120, "2 h"), (914, "15.2 h"), (90000, "1,500 h")],
)
def test_playtime_comes_in_minutes(minutes, expected):
    assert wording.playtime(minutes) == expected


@pytest.mark.parametrize(("seconds", "expected"), [(-90, "just now"), (60, "1 minute ago"), (86400 * 3, "3 days ago")])
def test_age(seconds, expected):
    assert wording.age(NOW - seconds, NOW) == expected


def test_a_point_from_helpful_pages_alone_has_a_count_and_no_share():
    assert wording.reach(replace(PRO, share=0), DIGEST) == "480 of 4,000 reviewers"
