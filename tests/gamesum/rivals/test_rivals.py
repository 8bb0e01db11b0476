import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.digest import Rival
from gamesum.review import Entry, Opinion, Reading, Review
from gamesum.rivals.attribution import attributed
from gamesum.rivals.grammar import is_comparative
from gamesum.rivals.remarks import remarks_in
from gamesum.rivals.tally import rivals
from gamesum.rivals.titles import is_own, title_of, titles_in
from gamesum.text.sentences import Sentence


def saying(text, polarity="positive", term="", liked=None):
    """With its remarks read, and the opinion that a reader blind to other games would find."""
    opinion = Opinion("story", polarity, 0, len(text), 0.9, 0.9, "", term)
    remarks = remarks_in([Sentence(0, len(text), text, 0, True)])
    return Entry(Review("", text, liked), Reading((opinion,), 0.5, None, b"", remarks))


def polarities(entry, game="Harbor Rats"):
    return [opinion.polarity for opinion in attributed([entry], game)[0].reading.opinions]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Between BF4 and battlefield IV.", ["Battlefield 4", "Battlefield 4"]),
        ("Skyrim's quests, or no mans sky 10/10", ["Skyrim", "No Man's Sky"]),
        ("Fallout: New Vegas and Doom (2016)", ["Fallout: New Vegas", "Doom 2016"]),
        ("Left 4 Dead 2, 2k19 and Rome II", ["Left 4 Dead 2", "NBA 2K19", "Rome 2"]),
        ("I played Terraria 3 times", ["Terraria"]),
        ("My bf built a portal to Rome on the rust covered raft for 2k gold.", []),
    ],
)
def test_titles_are_found_in_any_spelling_and_ordinary_words_are_not(text, titles):
    assert [str(title_of(text[start:end])) for start, end in titles_in(text)] == titles


@pytest.mark.parametrize(
    ("game", "own", "others"),
    [
        ("Fallout 4", ["Fallout", "fallout IV", "FO4"], ["Fallout 3", "New Vegas", "Skyrim"]),
        ("The Elder Scrolls V: Skyrim Special Edition", ["Skyrim", "Elder Scrolls", "TES 5"], ["Oblivion", "TES 4"]),
        ("Dead by Daylight", ["DBD"], ["Dead Space"]),
        ("DOOM", ["Doom 2016"], ["Doom 3", "Doom Eternal"]),
        ("DOOM Eternal", ["Doom", "Doom Eternal"], ["Doom 2016"]),
        ("Football Manager 2020", ["FM20", "FM 2020"], ["FM19", "FIFA"]),
        ("The Sims™ 3", ["Sims", "sims 3"], ["Sims 4"]),
        ("no-mans-sky", ["No Man's Sky", "NMS"], ["Elite Dangerous"]),
        ("Death Stranding 2", ["DS2"], ["Dark Souls 3"]),
    ],
)
def test_a_game_is_known_by_its_title_initials_and_series(game, own, others):
    assert [name for name in own + others if is_own(name, game)] == own


@pytest.mark.parametrize(
    ("text", "ahead"),
    [
        ("This is far better than Skyrim.", -1),
        ("A big improvement over Skyrim.", -1),
        ("I prefer this to Skyrim.", -1),
        ("Skyrim is worse than this.", -1),
        ("Skyrim has a much better story.", 1),
        ("It's not as good as Skyrim.", 1),
        ("Less fun than skyrim", 1),
        ("Compared to Skyrim, this is a step back.", 1),
        ("Just play Skyrim instead.", 1),
        ("Save your money and buy Tide Runner instead.", 1),
        ("Tide Runner has a better story than this game.", 1),
        ("It's like Skyrim with boats.", 0),
        ("I hoped it would be better than Skyrim.", 0),
        ("It is no worse than Skyrim.", 0),
    ],
)
def test_which_game_a_comparison_favours(text, ahead):
    (remark,) = saying(text).reading.remarks
    assert (remark.role in ("standard", "rival"), remark.ahead) == (True, ahead)


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        (saying("Skyrim has a wonderful story."), []),
        (saying("I loved the story in Skyrim."), []),
        (saying("Skyrim had a dull story.", "negative"), []),
        (saying("Skyrim has a far better story."), ["negative"]),
        (saying("Skyrim has a worse story than this.", "negative"), ["positive"]),
        (saying("Skyrim has a wonderful story, unlike this game.", term="story"), []),
        (saying("For a wonderful story there is always Skyrim.", liked=False), []),
        (saying("Skyrim has a better story than Oblivion."), []),
        (saying("Skyrim was fine, but the story here is wonderful.", term="story"), ["positive"]),
        (saying("Skyrim's story was fine, but the story here is wonderful.", term="story"), ["positive"]),
        (saying("The story is better than Skyrim's."), ["positive"]),
        (saying("The Silent Hill chapter has a wonderful story.", liked=False), ["positive"]),
        (saying("Harbor Rats has a better story than Skyrim."), ["positive"]),
    ],
)
def test_praise_of_another_game_is_not_praise_of_this_one(entry, left):
    assert polarities(entry) == left


@pytest.mark.parametrize("game", ["Fallout 4", ""])
@pytest.mark.parametrize(
    "text",
    [
        "Fallout 4 has a wonderful story.",
        "FO4 is great.",
        "I love Fallout.",
        "Fallout 4 has a better story than Skyrim.",
    ],
)
def test_praise_by_its_own_name_counts_even_if_the_title_is_unknown(game, text):
    assert polarities(saying(text, liked=False), game) == ["positive"]


def test_without_a_title_the_wording_can_still_show_another_game():
    assert polarities(saying("Skyrim has a better story than this game."), "") == ["negative"]


def test_a_name_that_happy_reviewers_keep_describing_is_taken_as_this_games():
    entries = attributed([saying("Skyrim has a wonderful story.", liked=True)] * 8, "my export")
    assert all(entry.reading.opinions for entry in entries)


def compared(*counted_texts, game="Fallout 4"):
    return rivals(attributed([saying(text) for count, text in counted_texts for _ in range(count)], game))


def test_a_rival_and_its_favourite_are_named_only_on_enough_evidence():
    better, worse = "Better than New Vegas.", "FNV was better."
    assert compared((5, worse), (30, "Better than Fallout 4.")) == ()
    assert compared((4, better), (7, worse)) == (Rival("Fallout: New Vegas", 11, 4, 7, None),)
    assert compared((2, better), (12, worse)) == (Rival("Fallout: New Vegas", 14, 2, 12, "other"),)
    assert compared((9, "Fallout 4 is better than Fallout 3.")) == (Rival("Fallout 3", 9, 9, 0, "this"),)


def test_comparative_sentences():
    assert all(map(is_comparative, ["It loads faster than the old one.", "Not as good as before.", "The best map."]))
    assert not any(map(is_comparative, ["Other than that it is fine.", "It took more than 5 minutes.", "A fine map."]))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from("Skyrim Doom fm 2 ² ٣ IV İ is better than this like , ( ' instead play Ab".split())),
    st.text(max_size=8),
)
def test_any_sentence_and_title_can_be_read(words, game):
    entry = saying(" ".join(words))
    assert all(remark.name in entry.review.text for remark in entry.reading.remarks)
    assert len(rivals(attributed([entry] * 6, game))) <= 2
