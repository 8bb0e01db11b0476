import random

import pytest

from gamesum.analysis import read_batch
from gamesum.digest import Game
from gamesum.labels import same_subject
from gamesum.review import Entry, Review
from gamesum.summarize import summarize
from gamesum.text.phrases import claim_of, clauses, written_phrases
from gamesum.text.spelling import Spelling


def digest_of(texts, voted_up):
    reviews = [Review(str(number), text, voted_up) for number, text in enumerate(texts)]
    return summarize(Game(7, "Harbor Rats"), list(map(Entry, reviews, read_batch(reviews))))


def phrases(sentence):
    return {" ".join(phrase) for clause in clauses(sentence) for phrase in written_phrases(clause)}


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("The servers are so laggy", "laggy servers"),
        ("The servers are trash", "poor servers"),
        ("It is fun with friends on a slow evening at the harbour", "fun with friends"),
        ("Enjoyed the the character progression", "character progression"),
    ],
)
def test_a_sentence_gives_its_heading(sentence, phrase):
    assert phrase in phrases(sentence)


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("It is not a good story for anyone who has read a book", "good story"),
        ("I would never call this a good story", "good story"),
        ("The harbour doesn't offer too much content", "too much content"),
    ],
)
def test_what_is_denied_gives_no_heading(sentence, phrase):
    assert phrase not in phrases(sentence)


def test_spelling_follows_the_reviewers():
    spelling = Spelling(["The MyHarbor mode has crashes", "More crashes in MyHarbor", "Crashes in co-op"])
    assert spelling.of(["myharbor", "crash"]) == "MyHarbor crashes"
    assert spelling.of(["co", "op"]) == "co-op"


def test_labels_share_a_subject_but_not_through_a_verdict():
    assert same_subject("Frequent crashes", "Bugs and crashes")
    assert same_subject("Beautiful artstyle", "Great art")
    assert not same_subject("Great story", "Great music")


def test_within_one_aspect_an_adjective_is_a_subject():
    assert same_subject("Toxic players", "Toxic community", one_aspect=True)
    assert not same_subject("Clunky controls", "Clunky combat")


def test_a_verb_is_not_made_plural():
    assert Spelling(["So many mods", "The mods are fun", "More mods"]).of(["easy", "to", "mod"]) == "easy to mod"


def test_a_quote_need_not_repeat_a_bare_verdict():
    assert claim_of("Great soundtrack") == {"soundtrack"}


def test_the_quote_bears_out_the_label():
    texts = ["The controls are clunky and unresponsive."] * 8 + ["The controls are terrible on a keyboard."] * 3
    (con,) = digest_of(texts, False).cons
    assert (con.label, con.reviews) == ("Clunky controls", 11)
    assert "clunky" in con.quote.text


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (
            [
                "The developers abandoned this game years ago.",
                "Sadly the devs have abandoned it for their next project.",
            ],
            "Abandoned by the developers",
        ),
        (
            ["The learning curve is far too steep for a beginner.", "I gave up because of the steep learning curve."],
            "Steep learning curve",
        ),
        (["The backgrounds are blurry and ugly.", "Blurry backgrounds spoil every scene."], "Blurry backgrounds"),
    ],
)
def test_a_label_reads_like_a_heading(texts, label):
    assert digest_of(texts * 6, False).cons[0].label == label


def test_a_stock_heading_needs_the_reviewers_words():
    (con,) = digest_of(["The game is much too easy from start to end.", "Every fight is way too easy."] * 6, False).cons
    assert con.label == "Too easy"


@pytest.mark.parametrize("seed", range(8))
def test_any_words_give_short_distinct_labels_and_verbatim_quotes(seed):
    chance = random.Random(seed)
    things = "controls,sails,music,story,servers,MyHarbor mode,customization microtransactions implementation,AI".split(
        ","
    )
    qualities = "clunky,great,not bad,terribly disappointing,laggy,too short,beautiful,ZZZXQ,♥♥♥♥,fine".split(",")
    frames = ["The {} is {}.", "{1} {0}", "I think the {} can be {}, and", "Why is the {} so {}?", "{}: {}!!"]
    texts = [chance.choice(frames).format(chance.choice(things), chance.choice(qualities)) for _ in range(120)]
    digest = digest_of(texts, None)
    assert digest.pros or digest.cons
    for side in (digest.pros, digest.cons):
        assert len({point.label.lower() for point in side}) == len(side)
        assert all(point.quote.text in texts[int(point.quote.review_id)] for point in side)
    assert all(0 < len(topic.label) <= 60 and "♥" not in topic.label for topic in digest.topics)


def test_a_complaint_that_nobody_puts_in_a_phrase_is_still_named():
    (con,) = digest_of(["The game crashes at every single dock."] * 20, False).cons
    assert "crashes" in con.label.lower()


def test_a_heading_does_not_deny_what_its_quote_complains_of():
    texts = ["The tutorial is far too long and boring.", "The tutorial drags on for a whole painful hour."] * 6
    (con,) = digest_of(texts, False).cons
    assert "tutorial" in con.label.lower()
    assert not con.label.startswith(("No ", "Not ", "Lack "))
