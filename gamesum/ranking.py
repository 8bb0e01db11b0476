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
from gamesum.topics import Mention, Side, matching
from gamesum.vocabulary import vocabulary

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
    spread: float
    quotability: float
    best_typicality: float
    usual_typicality: float
    further: bool  # a heavier topic has the same aspect
    same_reviewers: float  # the part of its reviewers who also make the heaviest of those
    overlap: float  # the part of its sentences that a leading, heavier topic rests on too
    neighbours: int  # leading, heavier topics of a neighbouring aspect


class Ranking:
    """`weights` has one for each entry."""

    def __init__(self, entries: Sequence[Entry], sides: Mapping[Side, list[Mention]], weights: Sequence[float]) -> None:
        self._sides, self._weights = sides, weights
        # Those who reject a well-loved game are few, but they are the ones who know what is wrong with it.
        thumbs = Counter(entry.review.voted_up for entry in entries)
        self._even = [1 / max(30, thumbs[entry.review.voted_up]) for entry in entries]

    def _weight(self, found: Iterable[Mention]) -> float:
        """One who says something specific counts for more than one who says "nice graphics"."""
        best: dict[int, float] = {}
        for index, opinion in found:
            best[index] = max(best.get(index, 0.0), opinion.quotability * opinion.certainty)
        return sum([self._weights[index] * math.sqrt(said + 0.02) for index, said in best.items()])

    def _opening_weight(self, found: Iterable[Mention]) -> float:
        best: dict[int, float] = {}
        for index, opinion in found:
            if opinion.start < _OPENING:
                best[index] = max(best.get(index, 0.0), opinion.certainty)
        return sum([self._even[index] * said for index, said in best.items()])

    def _reviewers(self, found: Iterable[Mention]) -> float:
        return sum([self._weights[index] for index in sorted({index for index, _ in found})])

    def facts(self, cases: Sequence[Case]) -> list[TopicFacts]:
        """For the topics of one polarity, in the order given."""
        if not cases:
            return []
        polarity, words = cases[0].topic.polarity, vocabulary()
        own = {aspect: self._sides[aspect, polarity] for aspect in sorted({case.topic.aspect for case in cases})}
        whole = {aspect: self._weight(found) for aspect, found in own.items()}
        opening = {aspect: self._opening_weight(found) for aspect, found in own.items()}
        top, top_opening = (fmean(sorted(each.values())[-_LEADERS:]) + 1e-9 for each in (whole, opening))
        reviewers = {side: self._reviewers(found) for side, found in self._sides.items() if side[0] in own}
        weights = [self._weight(case.found) for case in cases]
        heaviest = sorted(range(len(cases)), key=lambda place: -weights[place])
        sentences = [{(index, opinion.start) for index, opinion in case.found} for case in cases]
        makers = [{index for index, _ in case.found} for case in cases]
        facts = []
        for place, case in enumerate(cases):
            aspect, centre, use = case.topic.aspect, case.topic.centre, case.use
            heavier = heaviest[: heaviest.index(place)]
            siblings = [other for other in heavier if cases[other].topic.aspect == aspect]
            typicalities = [typical for typical, _ in case.quotable] or [0]
            agree = self._reviewers(case.found)
            disagree = self._reviewers(matching(centre, self._sides.get((aspect, OPPOSITE[polarity]), ())))
            facts.append(
                TopicFacts(
                    math.log(weights[place] / top + 0.01),
                    math.log(self._opening_weight(case.found) / top_opening + 0.01),
                    math.log(whole[aspect] / top + 0.01),
                    math.log(opening[aspect] / top_opening + 0.01),
                    math.log((agree + 0.5) / (agree + disagree + 1)),
                    math.log1p(reviewers.get((aspect, "neutral"), 0) / (reviewers[aspect, polarity] + 1)),
                    math.log1p(reviewers.get((aspect, OPPOSITE[polarity]), 0) / (reviewers[aspect, polarity] + 1)),
                    sum(part * min(3.0, max(-1.0, math.log(use.lift(term)))) for term, part in centre.items()),
                    sum(part * use.focus(term, aspect) for term, part in centre.items()),
                    sum(part * float(words.spreads[words.row(term)]) for term, part in centre.items()),
                    fmean([opinion.quotability for _, opinion in case.found]),
                    math.log(max(typicalities) + 0.02),
                    fmean(typicalities),
                    bool(siblings),
                    len(makers[place] & makers[siblings[0]]) / len(case.found) if siblings else 0,
                    max([len(sentences[place] & sentences[o]) for o in heavier[:_LEADERS]], default=0)
                    / len(case.found),
                    sum({aspect, cases[other].topic.aspect} in _NEIGHBOURS for other in heavier[:_LEADERS]),
                )
            )
        return facts

    def in_order(self, cases: Sequence[Case]) -> list[Case]:
        """Those that a buyer most needs to hear of first. Each must have a reviewer."""
        scores = scorer("topics").scores(self.facts(cases))[:, 0].tolist()
        return [case for _, case in sorted(zip(scores, cases, strict=True), key=lambda pair: -pair[0])]
