import pytest

from gamesum.analysis import read_batch
from gamesum.digest import Game
from gamesum.labels import same_subject
from gamesum.review import Entry, Review
from gamesum.summarize import summarize
from gamesum.text.phrases import claim_of, clauses, written_phrases
from gamesum.text.spelling import Spelling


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


def test_a_quote_need_not_repeat_a_bare_verdict():
    assert claim_of("Great soundtrack") == {"soundtrack"}


def test_the_quote_bears_out_the_label():
    texts = ["The controls are clunky and unresponsive."] * 8 + ["The controls are terrible on a keyboard."] * 3
    reviews = [Review(str(number), text, False) for number, text in enumerate(texts)]
    (con,) = summarize(Game(7, "Harbor Rats"), list(map(Entry, reviews, read_batch(reviews)))).cons
    assert (con.label, con.reviews) == ("Clunky controls", 11)
    assert "clunky" in con.quote.text
