import pytest
from msgspec.structs import replace

from gamesum.errors import GamesumError
from gamesum.insights.periods import period_digest
from gamesum.insights.values import Patch
from tests.gamesum.insights.invented import CRASH, GRIND, MUSIC, at, digest_of, reviews

ENTRIES = reviews(0, 70, 700, {CRASH: 0.2, GRIND: 0.05, MUSIC: 0.2}) + reviews(70, 100, 300, {GRIND: 0.2, MUSIC: 0.2})
DIGEST = digest_of(ENTRIES)


def test_the_last_30_days_are_counted_alone_on_the_same_points():
    recent = period_digest(DIGEST, ENTRIES, "recent", [], at(100.5))
    (con,) = recent.cons
    assert (recent.period, recent.reviews, con.reviews, con.share) == ("last 30 days", 300, 60, pytest.approx(0.2))
    assert (con.id, con.label) in {(point.id, point.label) for point in DIGEST.cons}
    assert con.status == "new"


def test_the_last_patch_is_the_newest_that_is_out():
    patches = [Patch("Patch 2", at(90)), Patch("Patch 1", at(10)), Patch("Patch 3", at(120))]
    since = period_digest(DIGEST, ENTRIES, "patch", patches, at(100))
    assert (since.period, since.reviews) == ("since Patch 2 (31 Mar 2024)", 100)


def test_a_game_without_patches_gets_a_clear_error():
    with pytest.raises(GamesumError, match="No patch was found"):
        period_digest(DIGEST, ENTRIES, "patch", [], at(100))


def test_an_aspect_narrows_the_points():
    narrowed = period_digest(DIGEST, ENTRIES, "all", [], at(100), "bugs")
    assert [(point.aspect, point.status) for point in narrowed.pros + narrowed.cons] == [("bugs", "gone")]


@pytest.mark.parametrize(
    ("entries", "now", "note"),
    [
        (ENTRIES, 400, "No stored review is from this period. The newest is from 9 Apr 2024."),
        ([replace(e, review=replace(e.review, created=None)) for e in ENTRIES], 100, "These reviews have no dates"),
        (ENTRIES[:700] + [replace(e, represents=0.0) for e in ENTRIES[700:]], 100, "Only much-voted reviews"),
    ],
)
def test_a_period_that_cannot_be_told_fairly_says_why(entries, now, note):
    assert period_digest(DIGEST, entries, "recent", [], at(now)).notes[0].startswith(note)
