"""Separates the things that reviewers say about one aspect, by clustering the terms that they say them with."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gamesum.term_use import TermUse
from gamesum.topics import Mention
from gamesum.vocabulary import vocabulary

Centre = dict[str, float]

_MOST_TERMS = 70
_SAME_POINT = 0.42  # the likeness at which two clusters are one
_MOST_CLUSTERS = 4
_SMALLEST_CLUSTER = 0.06  # of its side's weight


def centres(aspect: str, side: Sequence[Mention], weights: Sequence[float], use: TermUse) -> list[Centre]:
    """The side's clusters, heaviest first. A term's value is its share of its cluster's weight."""
    said: dict[int, set[str]] = defaultdict(set)
    for mention in side:
        said[mention.index].update(mention.opinion.terms.split())
    counts = Counter(chain.from_iterable(said.values()))
    least = 1 if len(said) < 12 else 2
    terms = []
    for term in sorted((t for t, count in counts.items() if count >= least), key=lambda t: (-counts[t], t)):
        if not use.is_generic(term) and use.belongs(term, aspect):
            terms.append(term)
            if len(terms) == _MOST_TERMS:
                break
    if not terms:
        return []

    columns = {term: column for column, term in enumerate(terms)}
    cells = [row * len(terms) + columns[t] for row, own in enumerate(said.values()) for t in own if t in columns]
    holds = np.zeros((len(said), len(terms)), dtype=np.float32)
    holds.ravel()[cells] = 1
    reviewers = np.array([weights[index] for index in said], dtype=np.float32) + 1e-6
    together = (holds.T * reviewers) @ holds
    mass = together.diagonal() * np.array([use.focus(term, aspect) ** 0.5 for term in terms])

    clusters = _agglomerate(_likeness(terms, together), mass)
    covered = [float(reviewers @ holds[:, cluster].max(axis=1)) for cluster in clusters]
    found: list[Centre] = []
    for weight, cluster in sorted(zip(covered, clusters, strict=True), key=lambda pair: -pair[0])[:_MOST_CLUSTERS]:
        if not found or weight >= _SMALLEST_CLUSTER * reviewers.sum():
            heaviest = sorted(cluster, key=lambda column: -mass[column])
            found.append({terms[column]: round(float(mass[column] / mass[cluster].sum()), 4) for column in heaviest})
    return found


def _likeness(terms: list[str], together: NDArray[np.float32]) -> NDArray[np.float64]:
    """Terms are alike when they mean much the same in games at large, or when this game's reviewers pair them."""
    words = vocabulary()
    vectors = words.vectors[[words.row(term) for term in terms]]
    alone = together.diagonal()
    paired = together / np.minimum.outer(alone, alone)
    return np.maximum(vectors @ vectors.T + 0.25 * paired, paired).astype(np.float64)


def _agglomerate(likeness: NDArray[np.float64], mass: NDArray[np.float64]) -> list[list[int]]:
    """Average linkage, where each term counts by the helpfulness of the reviews that use it."""
    clusters = {column: [column] for column in range(len(mass))}
    mass = mass.copy()
    np.fill_diagonal(likeness, -np.inf)
    while True:
        kept, merged = sorted(divmod(int(likeness.argmax()), len(mass)))
        if likeness[kept, merged] < _SAME_POINT:
            return list(clusters.values())
        joined = (mass[kept] * likeness[kept] + mass[merged] * likeness[merged]) / (mass[kept] + mass[merged])
        likeness[kept] = likeness[:, kept] = joined
        likeness[merged] = likeness[:, merged] = -np.inf
        mass[kept] += mass[merged]
        clusters[kept] += clusters.pop(merged)
