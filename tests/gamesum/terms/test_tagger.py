import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.analysis import read_batch
from gamesum.aspects import ASPECTS, LONGEST_TERM
from gamesum.review import Review
from gamesum.terms import segments
from gamesum.terms.tagger import tagger
from training import semi_markov


def terms_of(text, *aspects):
    return tagger().terms([text], [0] * len(aspects), list(map(ASPECTS.index, aspects)))


@pytest.mark.parametrize(
    ("text", "aspect", "term"),
    [
        ("I think the Zorvault is a boring grind.", "progression", "Zorvault"),
        ("Honestly, MyHarbor is a waste of time.", "gameplay", "MyHarbor"),
        ("The Gloom Kraken is way too strong.", "balance", "Gloom Kraken"),
        ("The match engine is awful.", "gameplay", "match engine"),
        ("THE NETCODE IS TERRIBLE", "servers", "NETCODE"),
        ("I love this game.", "overall", ""),
        ("It is not as deep as New Vegas.", "content", ""),
    ],
)
def test_it_finds_names_that_it_has_never_seen_and_no_game(text, aspect, term):
    assert terms_of(text, aspect) == [term]


def test_each_opinion_of_a_sentence_gets_its_own_term():
    text = "The soundtrack is great but the servers are awful and it costs too much."
    assert terms_of(text, "servers", "audio", "price") == ["servers", "soundtrack", ""]


def test_a_reading_holds_the_terms_whatever_else_is_in_its_batch():
    reviews = [Review("1", "The netcode is terrible."), Review("2", ""), Review("3", "The soundtrack is wonderful.")]
    readings = read_batch(reviews)
    assert [{opinion.term for opinion in reading.opinions} for reading in readings] == [
        {"netcode"},
        set(),
        {"soundtrack"},
    ]
    assert [read_batch([review])[0].opinions for review in reviews] == [reading.opinions for reading in readings]


@pytest.mark.parametrize("seed", range(5))
def test_the_short_cut_decodes_as_the_full_recursion_does(seed):
    scores = np.random.default_rng(seed).normal(-1, 2, (40, segments.WIDEST)).astype(np.float32)
    scores[np.add.outer(np.arange(40), np.arange(segments.WIDEST)) >= 40] = -np.inf
    padded = np.stack([np.zeros_like(scores), scores], axis=2)[None]
    (best,) = semi_markov.viterbi(padded, np.zeros((2, 2)), [40])
    assert list(zip(*segments.best_segments(scores), strict=True)) == [(start, stop) for start, stop, _ in best]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from(["The", "map", "Krypt", "is", "bad", ",", "İ", "😀", "²", "_", "x" * 50])).map(
            " ".join
        )
    )
)
def test_a_term_is_a_short_stretch_of_its_own_sentence(texts):
    terms = tagger().terms(texts, range(len(texts)), [0] * len(texts))
    assert all(term in text and len(term) <= LONGEST_TERM for term, text in zip(terms, texts, strict=True))
