import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.errors import GamesumError
from gamesum.insights.ask import ask
from gamesum.insights.wording import answer_text
from tests.gamesum.insights.invented import GAME, entry

SAID = {
    ("It runs great on the Steam Deck.", "performance", "positive"): 8,
    ("It runs terribly on my Steam Deck.", "performance", "negative"): 2,
    ("Playing alone is a dreary chore.", "multiplayer", "negative"): 6,
    ("The story is gripping from start to end.", "story", "positive"): 5,
    ("The story is a dull mess.", "story", "negative"): 4,
    ("There are no microtransactions at all.", "monetization", "positive"): 4,
    ("The game is not pay to win.", "monetization", "positive"): 3,
    ("I wish it had controller support.", "controls", "negative"): 3,
    ("The fishing is calm and pleasant.", "gameplay", "positive"): 6,
    ("The game crashes at every single dock.", "bugs", "negative"): 7,
    ("I was worried about crashes on this old laptop.", "bugs", "neutral"): 5,
    ("The voyage is far too easy.", "difficulty", "negative"): 4,
    ("It works nicely on Linux here.", "performance", "positive"): 1,
    ("Some other pirate title had better trading.", "gameplay", "negative"): 3,
}
ENTRIES = [entry(1, remark) for remark, count in SAID.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does it run on Steam Deck?", ("yes", 8, 2)),
        ("does harbor rats work on steamdeck", ("yes", 8, 2)),
        ("How does it run on the Steam Deck?", ("yes", 8, 2)),
        ("Is it fun solo?", ("no", 0, 6)),
        ("Is it boring alone?", ("yes", 6, 0)),
        ("Is the plot good?", ("mixed", 5, 4)),
        ("Does it have microtransactions?", ("no", 0, 4)),
        ("Is it free of microtransactions?", ("yes", 4, 0)),
        ("is it p2w", ("no", 0, 3)),
        ("Can I use a gamepad?", ("no", 0, 3)),
        ("Is there fishing?", ("yes", 6, 0)),
        ("Is the fishng fun?", ("yes", 6, 0)),
        ("Does it crash?", ("yes", 7, 0)),
        ("Doesn't it crash?", ("yes", 7, 0)),
        ("Is it hard?", ("no", 0, 4)),
        ("Is it easy or not?", ("yes", 4, 0)),
        ("Does it work on Linux?", ("unknown", 1, 0)),
        ("Is there trading?", ("unknown", 3, 0)),
        ("Does it support VR?", ("unknown", 0, 0)),
    ],
)
def test_reviewers_are_counted_on_the_side_that_they_take(question, expected):
    answer = ask(GAME, ENTRIES, question)
    assert (answer.verdict, answer.yes, answer.no) == expected


def test_a_comma_can_part_two_verdicts():
    entries = [entry(1, ("The music is wonderful, the servers are terrible.", "audio", "negative")) for _ in range(3)]
    assert ask(GAME, entries, "Is the music good?").verdict == "yes"


def test_each_side_has_its_own_linked_quotes():
    answer = ask(GAME, ENTRIES, "Does it run on Steam Deck?")
    assert answer_text(answer) == "Mostly yes: 8 reviewers say yes and 2 no, in 61 reviews."
    assert [quote.text for quote in answer.yes_quotes + answer.no_quotes] == [said[0] for said in SAID][:2]
    assert answer.yes_quotes[0].url.endswith("/recommended/7/")


@pytest.mark.parametrize("entries", [ENTRIES, []])
def test_silence_is_said_plainly(entries):
    assert answer_text(ask(GAME, entries, "Does it support VR?")).startswith("The reviews do not say")


def test_a_reviewer_who_repeats_themselves_counts_once():
    assert ask(GAME, [entry(1, *[next(iter(SAID))] * 5)], "Does it run on Steam Deck?").yes == 1


def test_a_few_crashes_among_many_reviews_are_no_yes():
    answer = ask(GAME, ENTRIES + [entry(1) for _ in range(3000)], "Does it crash?")
    assert answer_text(answer).startswith("It seldom comes up: 7 reviewers say yes")


def test_a_how_question_shows_the_question_that_was_answered():
    assert ask(GAME, ENTRIES, "How is the story?").question == "Is the story good?"


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What is the best ship?", "cannot be answered with yes or no"),
        ("Is it fun or boring?", "cannot be answered with yes or no"),
        ("Is it fun and does it crash?", "more than one question"),
        ("???", "names nothing"),
        ("Is it fun? " * 100_000, "longer than 200 characters"),
    ],
    ids=["open", "either", "two", "empty", "long"],
)
def test_other_questions_are_refused_with_a_hint(question, reason):
    with pytest.raises(GamesumError, match=f"{reason}.*Ask a yes/no question"):
        ask(GAME, ENTRIES, question)


WORDS = "how is it not fun without free of deck story crash can play or run worth bad"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=6), max_size=8).map(" ".join))
def test_any_question_is_answered_or_refused(question):
    try:
        answer = ask(GAME, ENTRIES, question)
    except GamesumError as error:
        assert "Ask a yes/no question" in str(error)
    else:
        assert answer.yes + answer.no <= answer.reviews == len(ENTRIES)
