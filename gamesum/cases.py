"""The case for a topic: who makes the point, and which of their words carry it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gamesum.digest import Topic
from gamesum.scorers import scorer
from gamesum.term_use import TermUse, term_counts
from gamesum.topics import Mention
from gamesum.vocabulary import ADJECTIVE, NOUN, VERB, vocabulary

_MOST_TERMS = 60
_MOST_SAMPLED = 200


class TermFacts(NamedTuple):
    """Shares, counts and rates are logarithms. No term is known by name."""

    topic_share: float
    side_share: float
    side_count: float
    same_polarity: float
    same_aspect: float
    lift: float
    usual_rate: float
    spread: float
    lean: float
    centrality: float
    is_phrase: bool
    in_title: bool
    unknown: bool
    noun: bool
    adjective: bool
    verb: bool


def centrality(centre: Mapping[str, float], terms: Iterable[str]) -> float:
    """1 if the centre's main term is among these, and 0 if none of its terms is."""
    held = centre.keys() & terms
    return max(map(centre.__getitem__, held)) / max(centre.values()) if held else 0


def typicality(salience: Mapping[str, float], terms: Iterable[str]) -> float:
    """The chance that a sentence with these terms says the point as a careful reader would sum it up."""
    return 1 - math.exp(-1e-3 - sum([salience.get(term, 0) for term in terms]))


def plain_salience(found: Sequence[Mention]) -> dict[str, float]:
    """For mentions that stand alone, where nothing is known of the rest of the game."""
    words = vocabulary()
    return {
        term: 2 * math.sqrt(count / (len(found) + 3)) * max(0.0, 0.85 - float(words.spreads[words.row(term)]))
        for term, count in term_counts(found).most_common(_MOST_TERMS)
    }


class Case:
    """`found` has one mention for each reviewer who makes the point."""

    def __init__(self, topic: Topic, found: Sequence[Mention], use: TermUse) -> None:
        self.topic, self.found, self.use = topic, found, use
        self.sign = 1 if topic.polarity == "positive" else -1

    @cached_property
    def counts(self) -> Counter[str]:
        return term_counts(self.found)

    def term_facts(self) -> dict[str, TermFacts]:
        words, use, side = vocabulary(), self.use, (self.topic.aspect, self.topic.polarity)
        facts = {}
        for term, count in self.counts.most_common(_MOST_TERMS):
            row, in_side, in_polarity = words.row(term), use.by_side[side][term], use.by_polarity[side[1]][term]
            facts[term] = TermFacts(
                math.log(count / (len(self.found) + 3)),
                math.log(in_side / (use.opinions[side] + 3)),
                math.log(in_side),
                math.log(in_polarity / (use.everywhere[term] + 1)),
                math.log(in_side / (in_polarity + 1)),
                math.log(use.lift(term)),
                math.log(words.rates[row] + 1e-6),
                words.spreads[row],
                words.leans[row] * self.sign,
                centrality(self.topic.centre, [term]) ** 0.5,
                "_" in term,
                term in use.title_terms,
                row < 0,
                words.kinds[row] == NOUN,
                words.kinds[row] == ADJECTIVE,
                words.kinds[row] == VERB,
            )
        return facts

    @cached_property
    def salience(self) -> dict[str, float]:
        """How much each term does to make the point. The amounts of a sentence's terms add up."""
        facts = self.term_facts()
        amounts = np.logaddexp(0, scorer("terms").scores(list(facts.values()))[:, 0])
        return dict(zip(facts, amounts.tolist(), strict=True))

    @cached_property
    def quotable(self) -> list[tuple[float, frozenset[str]]]:
        """The typicality and terms of the sentences that are likely to be fit to quote, or of a sample of many."""
        fit = [o.terms for _, o in self.found if o.certainty >= 0.8 and o.quotability > 0.2]
        sample = map(str.split, fit[:: 1 + len(fit) // _MOST_SAMPLED])
        return [(typicality(self.salience, terms), frozenset(terms)) for terms in sample]

    @cached_property
    def reviewers(self) -> set[int]:
        return {index for index, _ in self.found}

    @cached_property
    def _sentences(self) -> set[tuple[int, int]]:
        return {(index, opinion.start) for index, opinion in self.found}

    def shared_sentences(self, other: "Case") -> int:
        return len(self._sentences & other._sentences)
