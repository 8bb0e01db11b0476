"""A first-order semi-Markov CRF (Sarawagi and Cohen, 2004) over segment scores that the caller computes.

A sentence is cut into labelled segments. Its score is the sum of its segments' scores and of a transition score for
each two neighbours. Label 0, OUTSIDE, always covers one token, so the other segments alone name a segmentation.

Every function takes a padded batch:

- `scores[sentence, start, width - 1, label]` scores the tokens `start : start + width` as one segment. Entries that
  pass the sentence's end, or give OUTSIDE more than one token, are ignored. Use -inf to forbid any other segment, but
  keep OUTSIDE's scores finite.
- `transitions[label, next label]`, finite.
- `lengths[sentence]`, in tokens. The work grows with the longest, so batch sentences of like length.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

OUTSIDE = 0

Floats = NDArray[np.float64]


class Segment(NamedTuple):
    """The tokens `start:stop`, under a label other than OUTSIDE."""

    start: int
    stop: int
    label: int = 1


class Marginals(NamedTuple):
    log_partition: Floats  # one for each sentence
    segments: Floats  # each segment's probability, shaped as the scores
    transitions: Floats  # each transition's expected count, summed over the batch


class Loss(NamedTuple):
    value: float
    score_gradient: Floats
    transition_gradient: Floats


def marginals(scores: ArrayLike, transitions: ArrayLike, lengths: ArrayLike) -> Marginals:
    """The log partition function and its gradients, by the forward-backward algorithm."""
    lengths, transitions = np.asarray(lengths), np.asarray(transitions, dtype=np.float64)
    scores = _allowed(scores, lengths)
    sentences, tokens, widths, labels = scores.shape
    ending, entering = _forward(scores, transitions, np.logaddexp)
    log_partition = np.logaddexp.reduce(ending[np.arange(sentences), lengths], axis=1)
    log_partition[lengths == 0] = 0

    # Both sum over the rest of a sentence from a position: given the label that ends there, or that starts there.
    after = np.full((sentences, tokens + widths, labels), -np.inf)
    starting = np.empty((sentences, tokens, labels))
    segments = np.empty_like(scores)
    for start in reversed(range(tokens)):
        after[lengths == start + 1, start + 1] = 0
        segments[:, start] = scores[:, start] + after[:, start + 1 : start + 1 + widths]
        starting[:, start] = np.logaddexp.reduce(segments[:, start], axis=1)
        after[:, start] = np.logaddexp.reduce(transitions + starting[:, start, None, :], axis=2)
    total = log_partition[:, None, None, None]
    pairs = ending[:, :tokens, :, None] + transitions + starting[:, :, None, :]
    return Marginals(
        log_partition, np.exp(entering[:, :, None, :] + segments - total), np.exp(pairs - total).sum(axis=(0, 1))
    )


def loss(scores: ArrayLike, transitions: ArrayLike, lengths: ArrayLike, gold: Sequence[Sequence[Segment]]) -> Loss:
    """The negative log-likelihood of each sentence's gold segments, summed over the batch, and its gradients.

    Raises ValueError if gold segments overlap, leave their sentence, or are wider than the scores allow.
    """
    scores, transitions, lengths = np.asarray(scores), np.asarray(transitions), np.asarray(lengths)
    log_partition, score_gradient, transition_gradient = marginals(scores, transitions, lengths)
    value = log_partition.sum()
    for sentence, (length, segments) in enumerate(zip(lengths, gold, strict=True)):
        starts, stops, labels = _segmentation(segments, length, widest=scores.shape[2]).T
        cells, steps = (sentence, starts, stops - starts - 1, labels), (labels[:-1], labels[1:])
        value -= scores[cells].sum(dtype=np.float64) + transitions[steps].sum(dtype=np.float64)
        score_gradient[cells] -= 1
        np.subtract.at(transition_gradient, steps, 1)
    return Loss(float(value), score_gradient, transition_gradient)


def viterbi(scores: ArrayLike, transitions: ArrayLike, lengths: ArrayLike) -> list[list[Segment]]:
    """Each sentence's best segmentation, in order, without its OUTSIDE tokens."""
    lengths, transitions = np.asarray(lengths), np.asarray(transitions, dtype=np.float64)
    scores = _allowed(scores, lengths)
    ending, entering = _forward(scores, transitions, np.maximum)
    found = []
    for sentence, stop in enumerate(lengths.tolist()):
        segments = []
        onward = np.zeros(len(transitions))
        while stop:
            label = int((ending[sentence, stop] + onward).argmax())
            starts = _starts(stop, scores.shape[2])
            totals = entering[sentence, starts, label] + scores[sentence, starts, stop - starts - 1, label]
            start = int(starts[totals.argmax()])
            if label != OUTSIDE:
                segments.append(Segment(start, stop, label))
            stop, onward = start, transitions[:, label]
        found.append(segments[::-1])
    return found


def _allowed(scores: ArrayLike, lengths: NDArray[np.int_]) -> Floats:
    allowed = np.array(scores, dtype=np.float64)
    _, tokens, widths, _ = allowed.shape
    stops = np.arange(tokens)[:, None] + np.arange(1, widths + 1)
    allowed[stops > lengths[:, None, None]] = -np.inf
    allowed[:, :, 1:, OUTSIDE] = -np.inf
    return allowed


def _starts(stop: int, widest: int) -> NDArray[np.int_]:
    return np.arange(max(0, stop - widest), stop)


def _forward(scores: Floats, transitions: Floats, combine: np.ufunc) -> tuple[Floats, Floats]:
    """Combines the paths up to each position: by the label that ends there, and by the label about to start there."""
    sentences, tokens, widths, labels = scores.shape
    ending = np.full((sentences, tokens + 1, labels), -np.inf)
    entering = np.zeros((sentences, tokens + 1, labels))
    for stop in range(1, tokens + 1):
        starts = _starts(stop, widths)
        ending[:, stop] = combine.reduce(entering[:, starts] + scores[:, starts, stop - starts - 1], axis=1)
        entering[:, stop] = combine.reduce(ending[:, stop, :, None] + transitions, axis=1)
    return ending, entering[:, :tokens]


def _segmentation(segments: Sequence[Segment], length: int, widest: int) -> NDArray[np.int_]:
    """Rows of start, stop and label that cover a sentence, with OUTSIDE in the gaps between the segments."""
    rows: list[tuple[int, int, int]] = []
    position = 0
    for start, stop, label in sorted(segments):
        if not position <= start < stop <= min(length, start + widest):
            raise ValueError(f"segment {start}:{stop} overlaps another, leaves its sentence or is wider than {widest}")
        rows += [(token, token + 1, OUTSIDE) for token in range(position, start)]
        rows.append((start, stop, label))
        position = stop
    rows += [(token, token + 1, OUTSIDE) for token in range(position, length)]
    return np.array(rows, dtype=int).reshape(-1, 3)
