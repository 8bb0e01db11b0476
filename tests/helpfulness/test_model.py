import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpfulness.inputs import Writing
from helpfulness.model import MODEL_FILE, shipped_model

REASONED = [
    "The sailing is excellent because wind, weight and crew all affect the handling.",
    "However, the servers drop about one voyage in five, and the cargo is lost when they do.",
    "There are 12 ports, each with its own economy, so trading stays interesting for 40 hours.",
    "If you have friends to play with, it is worth the price.",
]
writings = st.builds(
    Writing,
    st.lists(st.text() | st.sampled_from([*REASONED, "not good", "\ud800", "😀" * 99]), max_size=4),
    st.sampled_from([None, True, False, 0.5]),
    st.none() | st.floats(),
    st.just(()),
    st.integers(0, 9),
)


@pytest.mark.parametrize("thumb", [True, False, None])
def test_reasons_beat_a_grunt_and_padding(thumb):
    texts = [REASONED, ["lol"], ["boat " * 1500], ["a" * 8000], []]
    reasoned, *poor, empty = shipped_model().predict([Writing(text, thumb, 10) for text in texts])
    assert reasoned > max(poor) + 0.1
    assert empty == 0


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(writings, max_size=5))
def test_any_review_gets_a_score_that_is_independent_of_its_batch(batch):
    together = shipped_model().predict(batch).tolist()
    assert together == [shipped_model().predict([writing])[0] for writing in batch]
    assert all(0 <= score <= 1 for score in together)


@pytest.mark.parametrize("writing", [Writing(REASONED, True, 40), Writing(["bad game lol"], False), Writing(["zqx"])])
def test_an_account_adds_up_to_the_prediction(writing):
    account = shipped_model().account(writing)
    total = account.baseline + sum(account.effects.values())
    assert total == pytest.approx(shipped_model().predict([writing])[0], abs=1e-4)
    assert all(word in " ".join(writing.sentences).lower() for word in account.helpful_words + account.unhelpful_words)


def test_the_shipped_model_is_small():
    assert MODEL_FILE.stat().st_size < 5_000_000


def test_predicting_uses_textstat_and_vader_but_no_training_library():
    script = """
import sys
from helpfulness import inputs, model, readability, sentiment
model.shipped_model().predict([inputs.Writing(["Wonderful sailing"])])
assert readability._syllables_of_word.cache_info().misses and sentiment._compound.cache_info().misses
assert not {"sklearn", "imblearn", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
