"""Orders the topics on one side of a digest."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from gamesum.aspects import OPPOSITE
from gamesum.cases import Case
from gamesum.review import Entry
from gamesum.scorers import scorer
from gamesum.topics import Mention, Side

MOST_CONTENDERS = 24
_LEADERS = 5
_OPENING = 600  # characters. What a review says first is mostly what its author cares about
# A careful reader often makes one point of each of these pairs.
_NEIGHBOURS = [
    {"gameplay", "combat"},
    {"gameplay", "content"},
    {"gameplay", "difficulty"},
    {"difficulty", "balance"},
    {"graphics", "audio"},
    {"graphics", "world"},
    {"bugs", "performance"},
    {"price", "monetization"},
    {"servers", "multiplayer"},
]


class TopicFacts(NamedTuple):
    """Weights are logarithms, of their part of what the side's leading aspects have."""

    weight: float
    opening_weight: float
    aspect_weight: float
    aspect_opening_weight: float
    uncontested: float
    aspect_neutral: float
    aspect_opposed: float
    own_words: float
    focus: float
    quotability: float
    typicality: float
    further: bool  # a heavier topic has the same aspect
    same_reviewers: float  # the part of its reviewers who also make the heaviest of those
    overlap: float  # the part of its sentences that a leading, heavier topic rests on too
    neighbours: int  # leading, heavier topics of a neighbouring aspect


class _Weight(NamedTuple):
    whole: float
    opening: float


def _opposition(case: Case) -> tuple[float, float, float]:
    """How far the topic's terms are uncontested, and how much of its aspect is neutral and opposed."""
    use, aspect, polarity = case.use, case.topic.aspect, case.topic.polarity
    agree, disagree = (
        sum([use.by_side.get((aspect, side), Counter())[term] for term in case.topic.centre])
        for side in (polarity, OPPOSITE[polarity])
    )
    neutral, opposed = (
        math.log1p(use.opinions.get((aspect, side), 0) / (use.opinions[aspect, polarity] + 1))
        for side in ("neutral", OPPOSITE[polarity])
    )
    return math.log((agree + 0.5) / (agree + disagree + 1)), neutral, opposed


def _wording(case: Case) -> tuple[float, float, float, float]:
    """Whether its terms are the game's own and its aspect's own, and how well its sentences put it."""
    use, centre = case.use, case.topic.centre
    return (
        sum(part * min(3.0, max(-1.0, math.log(use.lift(term)))) for term, part in centre.items()),
        sum(part * use.focus(term, case.topic.aspect) for term, part in centre.items()),
        fmean([opinion.quotability for _, opinion in case.found]),
        fmean([typical for typical, _ in case.quotable] or [0]),
    )


class Ranking:
    """For topics of one polarity at a time, each with a reviewer. `weights` has one for each entry."""

    def __init__(self, entries: Sequence[Entry], sides: Mapping[Side, list[Mention]], weights: Sequence[float]) -> None:
        self._sides, self._weights = sides, weights
        # Those who reject a well-loved game are few, but they are the ones who know what is wrong with it.
        thumbs = [entry.review.voted_up for entry in entries]
        parts = {thumb: 1 / max(30, count) for thumb, count in Counter(thumbs).items()}
        self._even = [parts[thumb] * entry.represents for thumb, entry in zip(thumbs, entries, strict=True)]

    def _weight(self, found: Iterable[Mention]) -> _Weight:
        """One who says something specific counts for more than one who says "nice graphics"."""
        specific: dict[int, float] = {}
        early: dict[int, float] = {}
        for index, opinion in found:
            if (said := opinion.quotability * opinion.certainty) >= specific.get(index, 0):
                specific[index] = said
            if opinion.start < _OPENING and opinion.certainty > early.get(index, 0):
                early[index] = opinion.certainty
        return _Weight(
            sum([self._weights[index] * math.sqrt(said + 0.02) for index, said in specific.items()]),
            sum([self._even[index] * said for index, said in early.items()]),
        )

    def contenders(self, cases: Sequence[Case]) -> list[tuple[Case, TopicFacts]]:
        """The heaviest topics, the heaviest first."""
        if not cases:
            return []
        polarity = cases[0].topic.polarity
        aspects = {name: self._weight(self._sides[name, polarity]) for name in {case.topic.aspect for case in cases}}
        tops = [fmean(sorted(column)[-_LEADERS:]) + 1e-9 for column in zip(*aspects.values(), strict=True)]
        weighed = sorted(((self._weight(case.found), case) for case in cases), key=lambda pair: -pair[0].whole)
        contenders: list[tuple[Case, TopicFacts]] = []
        for weight, case in weighed[:MOST_CONTENDERS]:
            aspect, heavier = case.topic.aspect, [other for other, _ in contenders]
            sibling = next((other for other in heavier if other.topic.aspect == aspect), None)
            parts = [math.log(own / top + 0.01) for own, top in zip(weight + aspects[aspect], tops * 2, strict=True)]
            facts = TopicFacts._make(
                (
                    *parts,
                    *_opposition(case),
                    *_wording(case),
                    sibling is not None,
                    len(case.reviewers & sibling.reviewers) / len(case.found) if sibling else 0,
                    max([case.shared_sentences(other) for other in heavier[:_LEADERS]], default=0) / len(case.found),
                    sum({aspect, other.topic.aspect} in _NEIGHBOURS for other in heavier[:_LEADERS]),
                )
            )
            contenders.append((case, facts))
        return contenders

    def in_order(self, cases: Sequence[Case]) -> list[Case]:
        """The contenders, with those that a buyer most needs to hear of first."""
        contenders = self.contenders(cases)
        scores = scorer("topics").scores([facts for _, facts in contenders])[:, 0]
        return [contenders[place][0] for place in (-scores).argsort(kind="stable")]
