"""The small trained networks that edit a digest: they score terms, topics, headings and quotes."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesum.vocabulary import MODELS, unpacked

Kind = Literal["terms", "topics", "headings", "quotes"]
SCORERS = MODELS / "scorers"


class Scorer(NamedTuple):
    """One hidden layer over measurements, plus a learned amount for each cue, such as a word."""

    inner: NDArray[np.float64]  # measurement × unit
    inner_bias: NDArray[np.float64]
    outer: NDArray[np.float64]  # (measurement, then unit, then a constant) × output
    cue_rows: dict[str, int]
    cue_amounts: NDArray[np.float64]  # cue × output

    def scores(self, facts: Sequence[Sequence[float]], cues: Iterable[Iterable[str]] = ()) -> NDArray[np.float64]:
        """A row of logits for each row of facts."""
        table = np.array(facts, dtype=float).reshape(len(facts), len(self.inner))
        layer = np.hstack([table, np.tanh(table @ self.inner + self.inner_bias), np.ones((len(table), 1))])
        logits = layer @ self.outer
        for row, own in enumerate(cues):
            logits[row] += self.cue_amounts[[self.cue_rows[cue] for cue in own if cue in self.cue_rows]].sum(axis=0)
        # Rounded, so that the last bits of another processor's arithmetic seldom change an order.
        rounded: NDArray[np.float64] = logits.round(6)
        return rounded


@cache
def scorer(kind: Kind) -> Scorer:
    with np.load(SCORERS / f"{kind}.npz") as arrays:
        cue_rows = {cue: row for row, cue in enumerate(filter(None, unpacked(arrays["cues"])))}
        return Scorer(arrays["inner"], arrays["inner_bias"], arrays["outer"], cue_rows, arrays["amounts"].astype(float))


def log_odds(chance: float) -> float:
    return math.log((chance + 0.002) / (1.002 - chance))
