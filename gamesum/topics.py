"""Which reviews make which point."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamesum.aspects import Polarity
from gamesum.digest import Topic
from gamesum.review import Entry, Opinion

Side = tuple[str, Polarity]  # an aspect, and an attitude to it

# The reader files these under "overall", but they say what playing is like, and can be a game's main draw.
FEELINGS: dict[Polarity, frozenset[str]] = {
    "positive": frozenset("addict addictive addiction hook relax chill cozy nostalgia nostalgic satisfying".split()),
    "neutral": frozenset(),
    "negative": frozenset("boring bored dull tedious shallow".split()),
}


class Mention(NamedTuple):
    index: int  # type: ignore[assignment]  # of the entry
    opinion: Opinion


def aspect_of(opinion: Opinion) -> str:
    """The aspect that the opinion is counted under."""
    is_feeling = opinion.aspect == "overall" and not FEELINGS[opinion.polarity].isdisjoint(opinion.terms.split())
    return "gameplay" if is_feeling else opinion.aspect


def by_side(entries: Sequence[Entry]) -> dict[Side, list[Mention]]:
    sides: dict[Side, list[Mention]] = defaultdict(list)
    for index, entry in enumerate(entries):
        for opinion in entry.reading.opinions:
            sides[aspect_of(opinion), opinion.polarity].append(Mention(index, opinion))
    return dict(sides)


def matching(terms: Iterable[str], side: Iterable[Mention]) -> list[Mention]:
    """The mentions that hold one of the terms: for each reviewer, the one best fit to quote."""
    wanted = frozenset(terms)
    best: dict[int, Mention] = {}
    for mention in side:
        opinion = mention.opinion
        if not wanted.isdisjoint(opinion.terms.split()):
            rival = best.get(mention.index)
            if rival is None or opinion.certainty * opinion.quotability > rival[1].certainty * rival[1].quotability:
                best[mention.index] = mention
    return list(best.values())


def mentions(topics: Iterable[Topic], entries: Sequence[Entry]) -> dict[str, list[Mention]]:
    """The reviews behind each topic's count, by the topic's id."""
    sides = by_side(entries)
    return {topic.id: matching(topic.centre, sides.get((topic.aspect, topic.polarity), ())) for topic in topics}
