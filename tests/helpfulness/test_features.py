import numpy as np
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from gamesum.review import Opinion
from helpfulness.features import features_of
from helpfulness.inputs import Writing
from helpfulness.readability import TEXTSTAT
from helpfulness.tokens import Tokens


def measured(*sentences, **known):
    writings = [Writing(sentences, **known)]
    families = features_of(writings, Tokens(writings)).values()
    return {name: column[0] for columns in families for name, column in columns.items()}


def test_each_kind_of_connective_is_counted():
    found = measured("Because it lags, I quit, but I returned.", "As a result, buy it if and when it works.")
    kinds = ("subordinating", "coordinating", "adverbial", "conjoined")
    # "if and when" also holds two subordinating words, a coordinating one, and the conjoined "and when".
    assert [found[f"{kind} connectives"] for kind in kinds] == [3, 2, 1, 2]


def test_a_connective_is_whole_words_of_one_sentence():
    assert measured("Sandy butter is iffy")["coordinating connectives"] == 0
    assert measured("The odds are even", "If you try")["conjoined connectives"] == 0
    assert measured("Good even if short")["conjoined connectives"] == 1


def test_length_pronouns_and_specificity():
    found = measured("I’ve sailed my ship to Brinehaven 12 times.", "You will love the ship.")
    assert (found["words"], found["sentences"], found["distinct words"]) == (13, 2, 12)
    assert (found["first person"], found["second person"]) == (2 / 13, 1 / 13)
    assert (found["names per word"], found["numbers per word"]) == (1 / 13, 1 / 13)


@pytest.mark.parametrize(("rating", "extremity"), [(0, 1), (0.25, 0), (0.5, 0), (1, 1)])
def test_extremity(rating, extremity):
    assert measured("Fine.", rating=rating)["extremity"] == extremity


def test_opinions_are_summed_and_stand_in_for_a_missing_thumb():
    findings = [Opinion(aspect, "negative", 0, 9, 0.5, 0.25, "") for aspect in ("bugs", "bugs", "price")]
    found = measured("Crashes, glitches, dear.", findings=findings)
    assert (found["aspects"], found["complaints"], found["total certainty"], found["rating"]) == (2, 3, 1.5, 0)
    assert measured("Crashes.", findings=findings, rating=1)["rating"] == 1


def test_the_grades_are_those_that_textstat_gives():
    sentences = [
        "The navigation feels wonderfully deliberate in heavy weather",
        "Every harbor offers different opportunities for trading",
        "Unfortunately the inventory remains complicated and slow",
    ]
    found, text = measured(*sentences), ". ".join(sentences) + "."
    assert found["SMOG"] == pytest.approx(TEXTSTAT.smog_index(text))
    assert found["Flesch-Kincaid"] == pytest.approx(TEXTSTAT.flesch_kincaid_grade(text))
    assert found["Coleman-Liau"] == pytest.approx(TEXTSTAT.coleman_liau_index(text))
    # textstat excuses a list of easy words. The paper's fog index counts every word of three syllables.
    assert found["Gunning fog"] == pytest.approx(0.4 * (22 / 3 + 100 * TEXTSTAT.polysyllabcount(text) / 22))


def test_the_grades_of_junk_are_clipped():
    assert measured("abracadabra " * 600)["Flesch-Kincaid"] == 25


def test_vader_reads_the_first_verdict_with_its_negation():
    wanted = SentimentIntensityAnalyzer().polarity_scores("is not very good")["compound"]
    assert measured("The sailing is not very good, though the music is great.")["opening sentiment"] == wanted < 0
    assert measured("I think not", "Good music")["opening sentiment"] > 0


def test_censored_swearing_is_not_love():
    found = measured("This ♥♥♥♥ is ♥♥♥♥ terrible")
    assert found["positive sentiment"] == 0
    assert found["opening sentiment"] < 0


@pytest.mark.parametrize("unit", ["good 😀", "[", "a"])
def test_work_on_endless_text_is_bounded(unit):
    (tokens,) = Tokens([Writing([unit * 100_000])]).by_review
    assert sum(map(len, tokens)) <= 8000
    assert max(map(len, tokens)) <= 24
    assert np.isfinite(list(measured(unit * 100_000).values())).all()
