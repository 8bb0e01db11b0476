"""Separates the things that reviewers say about one aspect, by clustering the terms that they say them with."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gamesum.topics import Mention, Side
from gamesum.vocabulary import ADVERB, vocabulary

Centre = dict[str, float]

_MOST_TERMS = 70
_GENERIC_SPREAD = 0.66
_SAME_POINT = 0.5  # the likeness at which two clusters are one
_MOST_CLUSTERS = 4
_SMALLEST_CLUSTER = 0.06  # of its side's weight


class TermUse:
    """How one game's reviewers use each term."""

    def __init__(self, sides: dict[Side, list[Mention]], title_terms: Sequence[str]) -> None:
        self.title_terms = frozenset(title_terms)
        self._by_aspect: dict[str, Counter[str]] = defaultdict(Counter)
        for (aspect, _), found in sides.items():
            self._by_aspect[aspect].update(" ".join([mention.opinion.terms for mention in found]).split())
        self._opinions = sum(map(len, sides.values()))
        self._all: Counter[str] = Counter()
        self._most: dict[str, int] = {}
        for counts in self._by_aspect.values():
            self._all.update(counts)
            self._most |= {term: count for term, count in counts.items() if count > self._most.get(term, 0)}

    def belongs(self, term: str, aspect: str) -> bool:
        """Whether the term is this aspect's own, as "story" is not the graphics' in "great story and graphics"."""
        return self._by_aspect[aspect][term] >= 0.7 * self._most.get(term, 1)

    def is_generic(self, term: str) -> bool:
        words = vocabulary()
        return (
            words.spreads[words.row(term)] > _GENERIC_SPREAD or words.kind(term) == ADVERB or term in self.title_terms
        )

    def focus(self, term: str, aspect: str) -> float:
        """The share of the term's uses that are about this aspect."""
        return self._by_aspect[aspect][term] / (self._all[term] + 1)

    def lift(self, term: str) -> float:
        """How many times more often this game's opinions use the term than a usual game's."""
        words = vocabulary()
        return (self._all[term] + 1) / (2 * float(words.rates[words.row(term)]) * self._opinions + 2)


def centres(aspect: str, side: Sequence[Mention], weights: Sequence[float], use: TermUse) -> list[Centre]:
    """The side's clusters, heaviest first. A term's value is its share of its cluster's weight."""
    said: dict[int, set[str]] = defaultdict(set)
    for mention in side:
        said[mention.index].update(mention.opinion.terms.split())
    counts = Counter(chain.from_iterable(said.values()))
    least = 1 if len(said) < 12 else 2
    terms = []
    for term in sorted((t for t, count in counts.items() if count >= least), key=lambda t: (-counts[t], t)):
        if use.belongs(term, aspect) and not use.is_generic(term):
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
