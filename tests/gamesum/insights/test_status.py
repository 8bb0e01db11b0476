import pytest
from msgspec.structs import replace

from gamesum.insights.status import annotate
from gamesum.insights.values import Patch
from gamesum.render.wording import status
from tests.gamesum.insights.invented import CRASH, at, digest_of, reviews, sale

PATCHES = [Patch("Patch 1.3", at(20)), Patch("Patch 1.4", at(100)), Patch("Patch 1.5", at(170))]


def crash_status(entries, patches=PATCHES, now=200):
    (con,) = [con for con in annotate(digest_of(entries), entries, patches, at(now)).cons if con.aspect == "bugs"]
    return status(con)


def two_periods(before, after):
    return reviews(0, 100, 600, {CRASH: before}) + reviews(100, 200, 600, {CRASH: after})


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (0.1, 0.1, "ongoing"),
        (0.1, 0.08, "ongoing"),
        (0.005, 0.15, "new since Patch 1.4"),
        (0.2, 0.05, "fading since Patch 1.4"),
        (0.2, 0.0, "gone since Patch 1.4"),
    ],
)
def test_a_con_is_dated_against_the_patch_that_came_when_it_moved(before, after, expected):
    assert crash_status(two_periods(before, after)) == expected


def test_a_patch_from_another_time_gets_no_credit():
    assert crash_status(two_periods(0.5, 0.0), [PATCHES[0], PATCHES[2]]) in (
        "gone since 9 Apr 2024",
        "gone since 10 Apr 2024",
    )


def test_a_con_is_new_for_four_months_only():
    assert crash_status(two_periods(0.005, 0.15), now=300) == "ongoing since Patch 1.4"


def test_a_few_silent_reviews_do_not_clear_a_con():
    assert crash_status(reviews(0, 100, 600, {CRASH: 0.1}) + reviews(100, 200, 20)) == "ongoing"


def test_a_sale_does_not_clear_a_con():
    assert crash_status(reviews(0, 100, 600, {CRASH: 0.15}) + sale(100)) == "ongoing"


@pytest.mark.parametrize("created", [None, at(5)], ids=["no dates", "one date"])
def test_reviews_with_no_order_in_time_give_no_status(created):
    entries = [replace(each, review=replace(each.review, created=created)) for each in two_periods(0.2, 0.0)]
    assert crash_status(entries) is None
