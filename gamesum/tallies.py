"""Praise and complaint per aspect, and how a game's complaints compare with other games'."""

import json
import math
from collections.abc import Container, Sequence
from functools import cache

from msgspec.structs import replace

from gamesum.aspects import ASPECTS, OVERALL, POLARITIES
from gamesum.digest import AspectTally, Distribution
from gamesum.review import Entry
from gamesum.topics import Mention, Side
from gamesum.vocabulary import MODELS

NORMS_FILE = MODELS / "norms.json"
_DIVISIVE_MINORITY = 0.38
_SHOWN_MINORITY = 0.25  # beside a pro and a con that seem to contradict each other, a smaller split is worth naming
_MOST_DIVISIVE = 3
_FAR_ABOVE = 2.5
_MOST_UNUSUAL = 2


def tally(
    sides: dict[Side, list[Mention]],
    entries: Sequence[Entry],
    weights: Sequence[float],
    on_both_sides: Container[str] = (),
) -> list[AspectTally]:
    """The aspects that are mentioned, the most discussed first. Those `on_both_sides` have a pro and a con shown."""
    represents = [entry.represents for entry in entries]
    everyone = sum(represents) or 1
    tallies = []
    for aspect in ASPECTS[:OVERALL]:
        reviewers = [sorted({index for index, _ in sides.get((aspect, polarity), ())}) for polarity in POLARITIES]
        positive, neutral, negative = map(len, reviewers)
        if not positive + neutral + negative:
            continue
        weighted = [sum([weights[index] for index in own]) for own in reviewers]
        if not sum(weighted):  # named only on helpful-order pages
            weighted = [positive, neutral, negative]
        shares = Distribution(*(sum([represents[index] for index in own]) / everyone for own in reviewers))
        distribution = Distribution(*(weight / sum(weighted) for weight in weighted))
        tallies.append(AspectTally(aspect, positive, neutral, negative, distribution, shares))
    tallies.sort(key=lambda t: -(t.positive + t.neutral + t.negative))
    split = [t.aspect for t in tallies if _splits_players(t, len(entries), t.aspect in on_both_sides)]
    divisive = sorted(split, key=lambda aspect: aspect not in on_both_sides)[:_MOST_DIVISIVE]
    return [replace(t, divisive=t.aspect in divisive) for t in tallies]


def _splits_players(tally: AspectTally, reviews: int, on_both_sides: bool) -> bool:
    liked, disliked = tally.shares.positive, tally.shares.negative
    enough = min(tally.positive, tally.negative) >= max(5, 0.02 * reviews)
    minority = _SHOWN_MINORITY if on_both_sides else _DIVISIVE_MINORITY
    return enough and min(liked, disliked) > minority * (liked + disliked)


def complaint_rates(sides: dict[Side, list[Mention]], entries: Sequence[Entry]) -> tuple[dict[str, float], int]:
    """Each aspect's complaints among the reviewers who judge any aspect, and how many of those there are.

    Leaving out the reviews that name nothing keeps games with many one-word reviews comparable.
    """
    judges = {index for (aspect, _), found in sides.items() if aspect != "overall" for index, _ in found}
    standing = [entries[index].represents for index in sorted(judges)]
    total, rates = sum(standing) or 1, {}
    for aspect in ASPECTS[:OVERALL]:
        complainers = sorted({index for index, _ in sides.get((aspect, "negative"), ())})
        rates[aspect] = sum([entries[index].represents for index in complainers]) / total
    return rates, len(standing) - standing.count(0)


@cache
def _norms() -> dict[str, dict[str, float]]:
    norms: dict[str, dict[str, float]] = json.loads(NORMS_FILE.read_text(encoding="utf-8"))
    return norms


def unusual_complaints(sides: dict[Side, list[Mention]], entries: Sequence[Entry]) -> dict[str, float]:
    """The aspects that surely draw more complaints than in nine games of ten, with how many times the usual."""
    rates, reviewers = complaint_rates(sides, entries)
    unusual = {}
    for aspect, rate in rates.items():
        usual, high = _norms()[aspect]["usual"], _norms()[aspect]["high"]
        if rate * reviewers >= 8 and rate - 2 * math.sqrt(rate / reviewers) > high and rate >= _FAR_ABOVE * usual:
            unusual[aspect] = round(rate / usual, 1)
    # A much-disliked game is above the usual in many aspects, and marking them all would single out none.
    return dict(sorted(unusual.items(), key=lambda pair: -pair[1])[:_MOST_UNUSUAL])
