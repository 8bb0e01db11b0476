from itertools import pairwise

import numpy as np
import pytest

from training.semi_markov import OUTSIDE, Segment, loss, marginals, viterbi

LENGTHS = [5, 0, 1, 6, 3]


@pytest.fixture(params=[(1, 2), (3, 2), (3, 3), (8, 3)], ids=str)
def batch(request):
    widths, labels = request.param
    random = np.random.default_rng(request.param)
    scores = random.normal(scale=2, size=(len(LENGTHS), max(LENGTHS), widths, labels))
    scores[..., 1:][random.random(scores[..., 1:].shape) < 0.15] = -np.inf
    return scores, random.normal(scale=2, size=(labels, labels)), LENGTHS


def segmentations(start, length, widths, labels):
    if start == length:
        yield []
        return
    for label in range(labels):
        for stop in range(start + 1, min(length, start + (1 if label == OUTSIDE else widths)) + 1):
            for rest in segmentations(stop, length, widths, labels):
                yield [Segment(start, stop, label), *rest]


def brute_force(scores, transitions, length):
    paths = list(segmentations(0, length, *scores.shape[1:]))
    totals = [
        sum(scores[start, stop - start - 1, label] for start, stop, label in path)
        + sum(transitions[one.label, other.label] for one, other in pairwise(path))
        for path in paths
    ]
    return paths, np.array(totals, dtype=float)


def inside(path):
    return [segment for segment in path if segment.label != OUTSIDE]


def test_partition_and_marginals_match_brute_force(batch):
    scores, transitions, lengths = batch
    found = marginals(*batch)
    segments, steps = np.zeros_like(scores), np.zeros_like(transitions)
    for sentence, length in enumerate(lengths):
        paths, totals = brute_force(scores[sentence], transitions, length)
        weights = np.exp(totals)
        assert found.log_partition[sentence] == pytest.approx(np.log(weights.sum()))
        for path, probability in zip(paths, weights / weights.sum(), strict=True):
            for start, stop, label in path:
                segments[sentence, start, stop - start - 1, label] += probability
            for one, other in pairwise(path):
                steps[one.label, other.label] += probability
    np.testing.assert_allclose(found.segments, segments, atol=1e-12)
    np.testing.assert_allclose(found.transitions, steps, atol=1e-12)


def test_viterbi_and_loss_match_brute_force(batch):
    scores, transitions, lengths = batch
    best, surprise = [], 0
    for sentence, length in enumerate(lengths):
        paths, totals = brute_force(scores[sentence], transitions, length)
        best.append(inside(paths[totals.argmax()]))
        surprise += np.log(np.exp(totals).sum()) - totals.max()
    assert viterbi(*batch) == best
    assert loss(*batch, best).value == pytest.approx(surprise)


def test_gradients_match_finite_differences(batch):
    scores, transitions, lengths = batch
    random = np.random.default_rng(0)
    gold = viterbi(np.where(np.isinf(scores), scores, -scores), transitions, lengths)
    score_step, transition_step = (1e-6 * random.normal(size=each.shape) for each in (scores, transitions))
    up, down = (loss(scores + s * score_step, transitions + s * transition_step, lengths, gold) for s in (1, -1))
    found = loss(*batch, gold)
    slope = (found.score_gradient * score_step).sum() + (found.transition_gradient * transition_step).sum()
    assert (up.value - down.value) / 2 == pytest.approx(slope, rel=1e-5)


def test_large_scores_do_not_overflow():
    scores = np.zeros((1, 200, 2, 2), dtype=np.float32)
    scores[0, :, 1, 1] = 1e4
    found = marginals(scores, np.zeros((2, 2)), [200])
    assert found.log_partition == pytest.approx([1e6])
    assert found.segments[0, ::2, 1, 1] == pytest.approx(1)


@pytest.mark.parametrize("gold", [[Segment(0, 2), Segment(1, 3)], [Segment(0, 3)], [Segment(3, 5)], [Segment(1, 1)]])
def test_impossible_gold_segments_are_refused(gold):
    with pytest.raises(ValueError, match="segment"):
        loss(np.zeros((1, 5, 2, 2)), np.zeros((2, 2)), [4], [gold])
