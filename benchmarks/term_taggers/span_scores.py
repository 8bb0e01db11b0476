"""A term score for every span of some sentences: the semi-Markov CRF's loss and decoding for a single kind of term."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.term_taggers.parsing import WIDEST
from training import semi_markov
from training.semi_markov import Floats, Segment

_BATCH = 256


class SpanScores(NamedTuple):
    """A word outside any term scores 0."""

    spans: list[Floats]  # for each sentence, [start, width - 1]
    transitions: Floats

    def decode(self) -> list[list[Segment]]:
        found = {}
        for batch, padded, lengths in self._batches():
            found.update(zip(batch, semi_markov.viterbi(padded, self.transitions, lengths), strict=True))
        return [found[index] for index in range(len(self.spans))]

    def loss(self, gold: Sequence[list[Segment]]) -> tuple[float, "SpanScores"]:
        """The negative log-likelihood and its gradient."""
        total, spans, transitions = 0.0, list(self.spans), np.zeros_like(self.transitions)
        for batch, padded, lengths in self._batches():
            loss = semi_markov.loss(padded, self.transitions, lengths, [gold[index] for index in batch])
            total += loss.value
            transitions += loss.transition_gradient
            for index, length, gradient in zip(batch, lengths, loss.score_gradient, strict=True):
                spans[index] = gradient[:length, :, 1]
        return total, SpanScores(spans, transitions)

    def _batches(self) -> Iterator[tuple[list[int], Floats, list[int]]]:
        for batch in batches_by_length([len(each) for each in self.spans], _BATCH):
            lengths = [len(self.spans[index]) for index in batch]
            padded = np.zeros((len(batch), max(lengths), WIDEST, 2))
            for row, index in enumerate(batch):
                padded[row, : lengths[row], :, 1] = self.spans[index]
            yield batch, padded, lengths


def batches_by_length(lengths: Sequence[float], size: int) -> list[list[int]]:
    order = np.argsort(lengths, kind="stable").tolist()
    return [order[first : first + size] for first in range(0, len(order), size)]


def blend(models: Sequence[SpanScores], weights: Sequence[float]) -> SpanScores:
    """The weighted mean of some models' scores."""
    sentences = zip(*(model.spans for model in models), strict=True)
    return SpanScores(
        [np.average(each, axis=0, weights=weights) for each in sentences],
        np.average([model.transitions for model in models], axis=0, weights=weights),
    )
