"""The paper's semi-Markov CRF: linear in sparse features, fitted by L-BFGS with an L2 penalty."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import optimize, sparse
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.term_taggers.parsing import WIDEST, Parsed
from benchmarks.term_taggers.span_scores import SpanScores
from training.semi_markov import Floats

# A token feature has a weight for each of: anywhere in a term, at its start, at its end.
_ROLES = 3
_TRANSITIONS = (2, 2)


class _Design:
    """The linear map from the weights to some sentences' span scores, and its transpose."""

    def __init__(self, lengths: list[int], tokens: sparse.csr_matrix, segments: sparse.csr_matrix) -> None:
        self._bounds = np.cumsum(lengths)[:-1]
        self._tokens, self._segments = tokens, segments
        self._roles = _roles(tokens.shape[0])
        self._parts = np.cumsum([tokens.shape[1] * _ROLES, segments.shape[1], np.prod(_TRANSITIONS)])
        self.size = self._parts[-1]

    def scores(self, weights: Floats) -> SpanScores:
        token_weights, segment_weights, transitions = np.split(weights, self._parts[:-1])
        by_role = self._tokens @ token_weights.reshape(-1, _ROLES)
        spans = self._roles @ by_role.ravel(order="F") + self._segments @ segment_weights
        return SpanScores(np.split(spans.reshape(-1, WIDEST), self._bounds), transitions.reshape(_TRANSITIONS))

    def weight_gradient(self, gradient: SpanScores) -> Floats:
        spans = np.concatenate(gradient.spans).ravel()
        by_role = (self._roles.T @ spans).reshape(-1, _ROLES, order="F")
        return np.concatenate([self._tokens.T @ by_role, self._segments.T @ spans, gradient.transitions], axis=None)


def _roles(words: int) -> sparse.csr_matrix:
    """Marks, for each span, the words that it covers, its first word and its last."""
    last = np.eye(WIDEST)
    covered = np.tril(np.ones_like(last))
    first = covered * last[0]
    blocks = [
        sum(sparse.kron(sparse.eye(words, k=step), role[:, [step]], format="csr") for step in range(WIDEST))
        for role in (covered, first, last)
    ]
    return sparse.hstack(blocks, format="csr")


def fit_and_score(
    training: Sequence[Parsed], unseen: Sequence[Parsed], clusters: Mapping[str, list[str]], penalty: float
) -> SpanScores:
    gold = [each.gold() for each in training]
    tokens, segments = (CountVectorizer(analyzer=iter, dtype=np.float64) for _ in range(2))
    tokens.fit(features for each in training for features in each.token_features(clusters))
    # Most spans are not terms and never recur, so only the features of some true term get a weight.
    segments.fit(each.segment_features(*term[:2]) for each, terms in zip(training, gold, strict=True) for term in terms)

    def design(sentences: Sequence[Parsed]) -> _Design:
        return _Design(
            [len(each.words) for each in sentences],
            tokens.transform(features for each in sentences for features in each.token_features(clusters)),
            segments.transform(
                each.segment_features(start, start + width)
                for each in sentences
                for start in range(len(each.words))
                for width in range(1, WIDEST + 1)
            ),
        )

    known = design(training)

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, gradient = known.scores(weights).loss(gold)
        return value + penalty * weights @ weights, known.weight_gradient(gradient) + 2 * penalty * weights

    fitted = optimize.minimize(objective, np.zeros(known.size), jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return design(unseen).scores(fitted.x)
