"""The trained model: a word score and a forest on top of it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from helpfulness.features import Features, as_table, features_of
from helpfulness.forest import Forest
from helpfulness.inputs import Writing
from helpfulness.tokens import Floats, Tokens
from helpfulness.wording import Wording

MODEL_FILE = Path(__file__).with_name("models") / "helpfulness.npz"
_WORDS_SHOWN = 5


class Account(NamedTuple):
    """One prediction taken apart: it is the baseline plus the effect of each family of features."""

    baseline: float
    effects: dict[str, float]
    measurements: dict[str, dict[str, float]]
    helpful_words: tuple[str, ...]
    unhelpful_words: tuple[str, ...]


class Model(NamedTuple):
    wording: Wording
    forest: Forest

    def features(self, writings: Sequence[Writing]) -> Features:
        tokens = Tokens(writings)
        features = features_of(writings, tokens)
        return features | {"wording": {"word score": self.wording.scores(tokens, features["rating"]["rating"])}}

    def predict(self, writings: Sequence[Writing]) -> Floats:
        """From 0 to 1 for each review, whatever else is in the batch."""
        chances = self.forest.predict(as_table(self.features(writings))).round(4)
        return chances * [bool(writing.sentences) for writing in writings]

    def account(self, writing: Writing) -> Account:
        features = self.features([writing])
        effects = iter(self.forest.effects(as_table(features)[0]).tolist())
        phrases = self.wording.effects(writing, features["rating"]["rating"])
        ordered = sorted(phrases, key=phrases.__getitem__)
        return Account(
            float(self.forest.values[self.forest.roots].mean()),
            {family: sum(next(effects) for _ in columns) for family, columns in features.items()},
            {family: {name: float(c[0]) for name, c in columns.items()} for family, columns in features.items()},
            tuple(phrase for phrase in ordered[::-1][:_WORDS_SHOWN] if phrases[phrase] > 0),
            tuple(phrase for phrase in ordered[:_WORDS_SHOWN] if phrases[phrase] < 0),
        )

    def to_disk(self, path: Path) -> None:
        np.savez_compressed(path, **self.wording._asdict(), **self.forest._asdict())

    @classmethod
    def from_disk(cls, path: Path) -> "Model":
        with np.load(path) as arrays:
            return cls(Wording(*map(arrays.get, Wording._fields)), Forest(*map(arrays.get, Forest._fields)))


@cache
def shipped_model() -> Model:
    return Model.from_disk(MODEL_FILE)
