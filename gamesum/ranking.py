"""Orders the topics on one side of a digest."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamesum.clustering import TermUse
from gamesum.digest import Topic
from gamesum.topics import Mention, matching

# Fitted to reference digests of 33 training games; see docs/digest.md. Strengths are logarithms.
_SIDE_PART = 0.4  # an aspect's leading topic also speaks for those who make its point in other words
_FURTHER_TOPIC = -1.2
_OWN_WORDS = 0.3
_CONTESTED = 0.5
_NEIGHBOUR_SHOWN = -0.3
_NEIGHBOURS = (
    {"gameplay", "combat"},
    {"graphics", "audio"},
    {"bugs", "performance"},
    {"price", "monetization"},
    {"servers", "multiplayer"},
)


class Ranked(NamedTuple):
    strength: float
    topic: Topic
    found: list[Mention]


def _mass(found: Iterable[Mention], weights: Sequence[float]) -> float:
    """The reviewers' weight. One who says something specific counts for more than one who says "nice graphics"."""
    best: dict[int, float] = {}
    for index, opinion in found:
        best[index] = max(best.get(index, 0.0), opinion.quotability * opinion.certainty)
    return sum([weights[index] * math.sqrt(said + 0.02) for index, said in best.items()]) + 1e-9


def rank_aspect(
    topics: Sequence[Topic],
    side: Sequence[Mention],
    opposite: Sequence[Mention],
    weights: Sequence[float],
    use: TermUse,
) -> list[Ranked]:
    """The strengths of the topics of one aspect and polarity."""
    alone = []
    for topic in topics:
        found = matching(topic.centre, side)
        own_words = sum(part * min(3.0, max(-1.0, math.log(use.lift(term)))) for term, part in topic.centre.items())
        alone.append(Ranked(math.log(_mass(found, weights)) + _OWN_WORDS * own_words, topic, found))
    ranked = []
    for place, (strength, topic, found) in enumerate(sorted(alone, key=lambda each: -each.strength)):
        strength += _FURTHER_TOPIC if place else _SIDE_PART * (math.log(_mass(side, weights)) - strength)
        agree, disagree = (
            sum([weights[i] for i, _ in own]) + 1e-9 for own in (found, matching(topic.centre, opposite))
        )
        ranked.append(Ranked(strength + _CONTESTED * math.log(agree / (agree + disagree)), topic, found))
    return ranked


def in_order(ranked: Iterable[Ranked]) -> list[Ranked]:
    """Strongest first, but a topic gives a little way when a stronger one is about a neighbouring aspect."""
    seen: set[str] = set()
    adjusted = []
    for each in sorted(ranked, key=lambda each: -each.strength):
        aspect = each.topic.aspect
        follows = any(aspect in pair and not seen.isdisjoint(pair - {aspect}) for pair in _NEIGHBOURS)
        adjusted.append(each._replace(strength=each.strength + _NEIGHBOUR_SHOWN * follows))
        seen.add(aspect)
    return sorted(adjusted, key=lambda each: -each.strength)
