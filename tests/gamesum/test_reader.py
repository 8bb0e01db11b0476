import json
from pathlib import Path

import numpy as np
import pytest
from tokenizers import Tokenizer

from gamesum.analysis import read_batch
from gamesum.reader import TOKENIZER_FILE, reader
from gamesum.review import Review
from gamesum.vocabulary import MODELS


def opinions(text, voted_up=None):
    (reading,) = read_batch([Review("1", text, voted_up)])
    return {(opinion.aspect, opinion.polarity) for opinion in reading.opinions}


def test_the_export_agrees_with_the_trained_network():
    probes = json.loads((Path(__file__).parents[1] / "data/reader-probes.json").read_text())
    assert reader().scores(list(probes)).presence == pytest.approx(np.array(list(probes.values())), abs=0.03)


@pytest.mark.parametrize("voted_up", [None, True, False])
def test_a_mixed_sentence_gives_both_opinions_under_any_thumb(voted_up):
    assert opinions("Great combat, awful servers.", voted_up) == {("combat", "positive"), ("servers", "negative")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Crashes every ten minutes", {("bugs", "negative")}),
        ("No microtransactions at all, which is great", {("monetization", "positive")}),
        ("Great game", {("overall", "positive")}),
        ("I bought it on a Tuesday.", set()),
    ],
)
def test_game_talk(text, expected):
    assert opinions(text) == expected


def test_a_heading_decides_an_item_that_takes_no_side_but_does_not_make_it_certain():
    pro, con = read_batch([Review("1", "Pros:\n- the soundtrack"), Review("2", "Cons:\n- the soundtrack")])
    assert [o.polarity for o in pro.opinions + con.opinions] == ["positive", "negative"]
    assert pro.opinions[0].certainty + con.opinions[0].certainty <= 1


def test_a_reading_does_not_depend_on_its_batch():
    reviews = [Review(str(n), f"The sails look great and dock {n} lags badly.", n % 2 == 0) for n in range(30)]
    assert read_batch(reviews) == [read_batch([review])[0] for review in reviews]


def test_tokenizing_word_by_word_matches_the_tokenizer():
    texts = ["It's CO-OP (4 players), naïve & ♥♥♥♥ing fun!", "gull " * 200, "a\tb\u00a0c 船"]
    assert reader()._pieces(texts) == [e.ids for e in Tokenizer.from_file(str(TOKENIZER_FILE)).encode_batch(texts)]


@pytest.mark.parametrize("text", ["😀" * 8000, "[" * 8000, "a" * 8000, "!" * 8000, "[b]" * 2600, "☐\n" * 4000, "\0"])
def test_junk_gives_no_specific_opinion(text):
    assert {aspect for aspect, _ in opinions(text)} <= {"overall"}


def test_the_shipped_weights_stay_under_30_mb():
    models = [*MODELS.iterdir(), *(MODELS.parents[1] / "helpfulness/models").iterdir()]
    assert sum(model.stat().st_size for model in models) < 30e6
