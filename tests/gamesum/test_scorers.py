import math

import numpy as np
import pytest

from gamesum.cases import TermFacts
from gamesum.labels import HeadingFacts
from gamesum.quote_grades import Echo, Fit, Standing
from gamesum.ranking import TopicFacts
from gamesum.scorers import Scorer, scorer
from gamesum.text.flaws import Flaws


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("terms", [TermFacts]),
        ("topics", [TopicFacts]),
        ("headings", [HeadingFacts]),
        ("quotes", [Fit, Echo, Standing, Flaws]),
    ],
)
def test_each_shipped_scorer_takes_the_facts_that_the_code_gives(kind, parts):
    assert len(scorer(kind).inner) == sum(len(part._fields) for part in parts)
    assert len(scorer(kind).scores([])) == 0


def test_a_score_adds_the_facts_the_hidden_units_the_constant_and_known_cues():
    tiny = Scorer(np.array([[1.0]]), np.array([-1.0]), np.array([[2.0], [3.0], [5.0]]), {"sail": 0}, np.array([[7.0]]))
    assert tiny.scores([[1], [2]], [["sail", "oar"], []])[:, 0] == pytest.approx([2 + 5 + 7, 4 + 3 * math.tanh(1) + 5])
