import pytest

from gamesum.digest import Game
from gamesum.quotes import Brief, best_quotes, is_showable, ranked_quotes, review_url
from gamesum.review import Entry, Opinion, Reading, Review
from gamesum.text.flaws import stands_alone
from gamesum.topics import Mention

GAME = Game(7, "Harbor Rats")


def said(*rows):
    """Entries that each hold one complaint, from (text, certainty, quotability)."""
    opinions = [Opinion("servers", "negative", 0, len(text), sure, fit, "server drop") for text, sure, fit in rows]
    entries = [Entry(Review(str(n), row[0]), Reading((opinions[n],), 0.5)) for n, row in enumerate(rows)]
    return entries, [Mention(n, opinion) for n, opinion in enumerate(opinions)]


@pytest.mark.parametrize(
    "text",
    [
        "Bad servers",
        "The servers drop you " + "again and " * 30,
        "The ♥♥♥♥ing servers drop you all day.",
        "The servers are sh1t and drop you.",
        "The retarded servers drop you all day.",
        "See harbor-rats.example.com for how the servers drop.",
        "The servers drop you, mail me at rat@example.org",
        "The servers drop you, call 555 010 0199 about it.",
        "My wife left while the servers dropped me.",
        "It turns out to be the cook, and the servers drop.",
        "Dropped by the server, would drown again.",
        "The servers drop you all day lmao",
        "The servers \u202e drop you all day.",
        "The fxcking servers drop you all day.",
        "The servers drop you among brain dead teammates.",
        "The servers are full of Chinese clans.",
        "The servers drop you before the true ending.",
        "B O A T S A R E B A D",
    ],
)
def test_unfit_sentences_are_never_shown(text):
    assert not is_showable(text)


@pytest.mark.parametrize(
    "text",
    [
        "The assassin class passes every analysis.",
        "It costs $59.99 (far too much).",
        "The Asian companions are well written.",
        "The cockpit view drops to 20 FPS.",
    ],
)
def test_innocent_sentences_are_shown(text):
    assert is_showable(text)


def test_a_sentence_that_is_unsure_without_the_thumb_or_not_whole_is_not_quoted():
    entries, found = said(("The servers drop you, great stuff.", 0.3, 0.9), ("The servers drop you at sea.", 0.9, 0))
    assert best_quotes(GAME, entries, found, 5) == []


def test_a_sentence_that_stands_alone_beats_one_that_needs_context():
    entries, found = said(("Also the servers drop you at sea.", 0.9, 0.9), ("The servers drop you at sea.", 0.9, 0.9))
    assert [quote.review_id for quote in best_quotes(GAME, entries, found, 2)] == ["1", "0"]


def test_the_more_helpful_review_is_quoted():
    entries, found = said(("The servers drop you at sea.", 0.9, 0.9), ("The servers drop you at bay.", 0.9, 0.9))
    assert next(ranked_quotes(GAME, entries, Brief(found), [0.5, 2.0])).review_id == "1"


def test_a_link_needs_the_app_and_a_real_steam_id():
    assert review_url(GAME, Review("1", "", author_id="42")) == "https://steamcommunity.com/profiles/42/recommended/7/"
    assert review_url(GAME, Review("1", "", author_id="../x")) is None
    assert review_url(Game(None, "file"), Review("1", "", author_id="42")) is None


@pytest.mark.parametrize(
    "text",
    [
        "As I said before, the servers drop you at sea.",
        "The servers drop you, see below for more.",
        "The servers drop you at sea and the",
        "The servers drop you at sea (even in port",
        "The servers drop you like a book by Arthur C.",
        "Or the servers drop you at sea.",
    ],
)
def test_a_point_is_never_quoted_by_a_fragment_but_its_reviews_still_list_it(text):
    entries, found = said((text, 0.99, 0.9))
    assert not list(ranked_quotes(GAME, entries, Brief(found, heading="Servers drop")))
    assert [quote.text for quote in ranked_quotes(GAME, entries, Brief(found))] == [text]


@pytest.mark.parametrize("text", ["The music is a cut above.", "I like the above average music.", "It beats GTA V."])
def test_whole_sentences_stand_alone(text):
    assert stands_alone(text)


def test_a_concrete_complaint_beats_a_bare_or_played_down_one():
    texts = [
        "The servers are really bad.",
        "The servers drop you in most voyages, and all of your cargo is lost.",
        "The servers drop you now and then but that is not a big deal.",
    ]
    entries, found = said(*((text, 0.95, 0.6) for text in texts))
    assert best_quotes(GAME, entries, found, 1)[0].text == texts[1]
