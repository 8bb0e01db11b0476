"""The trained model: a random forest on a review's measurements, averaged with a linear model that adds its words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from helpfulness.features import as_table, families_of, features_of, sides_of
from helpfulness.forest import Forest
from helpfulness.inputs import Writing
from helpfulness.linear import Scale, Slopes
from helpfulness.tokens import Floats, Tokens
from helpfulness.wording import Wording

MODEL_FILE = Path(__file__).with_name("models") / "helpfulness.npz"
# Chosen on validation games.
_FOREST_SHARE = 1 / 3
_LINEAR_SHARE = 1 - _FOREST_SHARE
_WORDS_SHOWN = 5
_NOTABLE = 0.005  # smaller effects of a word are mostly noise


class Account(NamedTuple):
    """One prediction taken apart: it is the baseline plus the effect of each family of features."""

    baseline: float
    effects: dict[str, float]
    measurements: dict[str, dict[str, float]]
    helpful_words: tuple[str, ...]
    unhelpful_words: tuple[str, ...]


class Model(NamedTuple):
    forest: Forest
    scale: Scale
    slopes: Slopes
    wording: Wording

    def predict(self, writings: Sequence[Writing]) -> Floats:
        """From 0 to 1 for each review, whatever else is in the batch. A review with no text has 0."""
        tokens = Tokens(writings)
        features = features_of(writings, tokens)
        table, sides = as_table(features), sides_of(features)
        measured = self.slopes.effects(self.scale.apply(table), sides).sum(axis=1)
        linear = self.slopes.intercepts[sides] + measured + self.wording.scores(tokens, sides)
        scores: Floats = _FOREST_SHARE * self.forest.predict(table) + _LINEAR_SHARE * linear
        return np.where(tokens.words > 0, scores.clip(0, 1).round(4), 0.0)

    def account(self, writing: Writing) -> Account:
        tokens = Tokens([writing])
        features = features_of([writing], tokens)
        table, sides = as_table(features), sides_of(features)
        measured = self.slopes.effects(self.scale.apply(table), sides)[0]
        by_column = _FOREST_SHARE * self.forest.effects(table[0]) + _LINEAR_SHARE * measured
        families = np.array(families_of(features))
        effects = {family: float(by_column[families == family].sum()) for family in features}
        phrases = self.wording.effects(tokens, sides[0])
        ordered = sorted(phrases, key=phrases.__getitem__)
        return Account(
            _FOREST_SHARE * self.forest.baseline + _LINEAR_SHARE * float(self.slopes.intercepts[sides[0]]),
            effects | {"wording": _LINEAR_SHARE * float(self.wording.scores(tokens, sides)[0])},
            {family: {name: float(c[0]) for name, c in columns.items()} for family, columns in features.items()},
            tuple(phrase for phrase in ordered[::-1][:_WORDS_SHOWN] if phrases[phrase] > _NOTABLE),
            tuple(phrase for phrase in ordered[:_WORDS_SHOWN] if phrases[phrase] < -_NOTABLE),
        )

    def to_disk(self, path: Path) -> None:
        np.savez_compressed(path, **{name: array for part in self for name, array in part._asdict().items()})

    @classmethod
    def from_disk(cls, path: Path) -> "Model":
        with np.load(path) as arrays:
            return cls(
                Forest(*map(arrays.get, Forest._fields)),
                Scale(*map(arrays.get, Scale._fields)),
                Slopes(*map(arrays.get, Slopes._fields)),
                Wording(*map(arrays.get, Wording._fields)),
            )


@cache
def shipped_model() -> Model:
    return Model.from_disk(MODEL_FILE)
