import pytest
from msgspec.structs import replace

from gamesum.copies import fingerprint
from gamesum.insights.bombs import find_bombs
from gamesum.insights.compare import compare
from gamesum.insights.news import news_since
from gamesum.insights.periods import period_digest
from gamesum.insights.status import annotate
from gamesum.insights.timeline import Timeline
from gamesum.insights.trend import trend
from gamesum.insights.wording import bomb_text
from gamesum.review import Reading
from tests.gamesum.insights.invented import GAME, GRIND, at, digest_of, reviews

CALM = reviews(0, 200, 1000, {GRIND: 0.1}, up=0.9)
PROTEST = "They put Denuvo in the game."
FLOOD = reviews(100, 103, 250, up=0, text=PROTEST)


def bombs_in(entries):
    return find_bombs(GAME, Timeline(entries))


def test_a_bomb_is_dated_named_and_counted_in_the_digest():
    entries = CALM + FLOOD
    digest = annotate(digest_of(entries), entries, [], at(200))
    (bomb,) = bombs_in(entries)
    assert "“Denuvo”" in bomb.about
    assert digest.notes == (
        f"Likely review bomb, 10 Apr 2024 to 12 Apr 2024: 252 negative reviews, many about {bomb.about}. "
        "They are counted here; without those days 90% recommend the game, not 72%.",
    )
    assert (digest.reviews, digest.recommended) == (1250, bomb.recommended)


def test_every_view_that_holds_a_bomb_names_it():
    entries = CALM + FLOOD
    digest = digest_of(entries)

    def named(notes):
        return sum("Denuvo" in note for note in notes)

    assert named(trend(digest, entries, [], at(200)).notes) == 1
    assert named(compare(GAME, entries, GAME, CALM).notes) == 1
    assert named(period_digest(digest, entries, "recent", [], at(120)).notes) == 1
    assert named(period_digest(digest, entries, "recent", [], at(200)).notes) == 0
    assert "Denuvo" in news_since(digest, entries, at(98), at(105)).bomb.about
    assert news_since(digest, entries, at(105), at(200)).bomb is None


def test_a_bomb_of_pasted_copies_is_not_dropped_in_silence():
    text = "Paste this everywhere until the publisher takes Denuvo back out of the game we paid for."
    pasted = Reading((), 0.5, None, fingerprint(text))
    (bomb,) = bombs_in(CALM + [replace(each, reading=pasted) for each in reviews(100, 103, 250, up=0, text=text)])
    assert bomb.about
    assert "Set aside as copies or unreadable: 249. The rest are counted here" in bomb_text(bomb)


def test_a_bomb_in_another_language_is_reported_without_a_subject():
    foreign = [replace(each, reading=Reading((), 0.0, "language")) for each in FLOOD]
    (bomb,) = bombs_in(CALM + foreign)
    assert (bomb.about, bomb.set_aside) == ("", 250)
    assert bomb_text(bomb).startswith("Possible review bomb")


def test_a_slur_never_names_a_bomb():
    (bomb,) = bombs_in(CALM + reviews(100, 103, 250, up=0, text="Denuvo is retarded."))
    assert bomb.about == "“Denuvo”"


def sampled():
    """Pages of consecutive reviews, each standing for its whole month."""
    pages = [reviews(day, day + 1, 100, up=0.9) for day in range(0, 200, 30)]
    return [replace(each, represents=30.0) for page in pages for each in page]


def test_a_bomb_is_found_in_a_sampled_page_whose_thumbs_are_scaled_to_its_month():
    page = reviews(210, 210.2, 100, up=0.1, text=PROTEST)
    scaled = [replace(each, represents=270.0 if each.review.voted_up else 8.0) for each in page]
    (bomb,) = bombs_in(sampled() + scaled)
    assert (bomb.reviews, "Denuvo" in bomb.about) == (90, True)


@pytest.mark.parametrize(
    "entries",
    [
        CALM,
        CALM + reviews(0, 3, 250, up=0, text=PROTEST),
        CALM + reviews(100, 200, 3000, up=0.2, text=PROTEST),
        CALM + reviews(100, 103, 2000, up=0.88),
        sampled(),
        [],
    ],
    ids=["calm", "a bad launch", "a lasting fall", "a busy weekend", "a sample", "no reviews"],
)
def test_what_is_no_bomb(entries):
    assert bombs_in(entries) == []


def test_the_day_that_steam_brought_in_the_thumb_down_is_no_bomb():
    day = 16_034 - 19_723
    assert bombs_in(reviews(day - 100, day, 500, up=1) + reviews(day, day + 3, 250, up=0, text=PROTEST)) == []
