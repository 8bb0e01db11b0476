"""The rule baseline for a target's polarity, and the readers of its public sets."""

import pytest

from gamesum.aspects import NEGATIVE, NEUTRAL, POSITIVE
from training.polarity import mentions, rules
from training.polarity.mentions import Mention

LEXICON = {"great": 1, "lovely": 1, "awful": -1, "hard": -1}


@pytest.mark.parametrize(
    ("text", "target", "wanted"),
    [
        ("Great music, but the camera is often awful.", "music", POSITIVE),
        ("The music is great BUT camera work is often awful.", "camera", NEGATIVE),
        ("The music is great but I skipped the story.", "story", NEUTRAL),
        ("Lovely maps and some awful menus.", "maps", POSITIVE),
        ("Lovely maps and some awful menus.", "menus", NEGATIVE),
        ("The music isn’t very great.", "music", NEGATIVE),
        ("The music is not awful.", "music", POSITIVE),
        ("I played hard mode.", "hard mode", NEUTRAL),
        ("Great music, awful.", "music", NEUTRAL),
        ("Great butter.", "butter", POSITIVE),
    ],
)
def test_rules(text, target, wanted):
    start = text.index(target)
    assert rules.polarity(Mention(text, ((start, start + len(target)),)), LEXICON) == wanted


def test_every_slot_of_a_tweet_becomes_a_span(tmp_path):
    file = tmp_path / "public/twitter-2014/train.raw"
    file.parent.mkdir(parents=True)
    file.write_text("$T$ again , oh $T$\nharbor rats\n-1\n")
    wanted = Mention("harbor rats again , oh harbor rats", ((0, 11), (23, 34)))
    assert mentions.read(tmp_path, "Twitter", "train") == [(wanted, NEGATIVE)]


def test_a_conflicting_target_is_left_out(tmp_path):
    file = tmp_path / "public/semeval-2014/laptop/Laptop_Train_v2.xml"
    file.parent.mkdir(parents=True)
    file.write_text(
        "<sentences><sentence><text>Nice keys, odd fan.</text><aspectTerms>"
        '<aspectTerm polarity="positive" from="5" to="9"/><aspectTerm polarity="conflict" from="15" to="18"/>'
        "</aspectTerms></sentence></sentences>"
    )
    assert mentions.read(tmp_path, "laptops", "train") == [(Mention("Nice keys, odd fan.", ((5, 9),)), POSITIVE)]
