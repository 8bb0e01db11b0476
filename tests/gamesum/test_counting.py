import random

import pytest

from gamesum.copies import fingerprint
from gamesum.counting import counted
from gamesum.review import Entry, Reading, Review

LONG = (
    "The harbour master hands you a leaking boat and a crew of rats "
    "and somehow that is enough for a hundred hours of sailing"
)


def entry(number, text, voted_up=True, set_aside=None, represents=1.0):
    return Entry(
        Review(str(number), text, voted_up, number), Reading((), 0.5, set_aside, fingerprint(text)), represents
    )


def test_short_identical_reviews_all_count():
    assert len(counted([entry(n, "great game with friends") for n in range(20)]).entries) == 20


def test_the_first_of_a_set_of_copies_is_kept():
    result = counted([entry(3, LONG.upper()), entry(1, LONG), entry(2, LONG + "!!!")])
    assert [e.review.id for e in result.entries] == ["1"]
    assert result.set_aside == {"copy": 2}


def test_lightly_varied_copies_count_about_once():
    chance = random.Random(0)
    copies = []
    for number in range(500):
        words = LONG.split()
        for _ in range(2):
            words[chance.randrange(len(words))] = f"word{chance.randrange(999)}"
        copies.append(entry(number, " ".join(words)))
    assert len(counted(copies).entries) <= 5


def test_different_reviews_in_the_same_words_are_not_copies():
    chance = random.Random(0)
    words = LONG.split()
    assert not counted([entry(n, " ".join(chance.sample(words, len(words)))) for n in range(300)]).set_aside


def test_the_recommended_share_follows_the_windows_and_ignores_spam_but_not_unreadable_reviews():
    result = counted(
        [
            entry(1, "fun", represents=6),
            entry(2, "dull", voted_up=False, represents=1),
            entry(3, "", voted_up=False, set_aside="empty", represents=1),
            entry(4, "from a helpful-order page", voted_up=False, represents=0),
            entry(5, "award me", set_aside="award farming", represents=50),
        ]
    )
    assert result.recommended == pytest.approx(0.75)
    assert result.set_aside == {"award farming": 1, "empty": 1}
