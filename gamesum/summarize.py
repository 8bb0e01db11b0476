"""From reviews that have been read to a digest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gamesum.aspects import Polarity
from gamesum.clustering import Centre, TermUse, centres
from gamesum.counting import counted
from gamesum.digest import Digest, Game, Point, Topic
from gamesum.labels import Naming, subject_of
from gamesum.model_version import model_version
from gamesum.quotes import ranked_quotes
from gamesum.ranking import Ranked, in_order, rank_aspect
from gamesum.review import Entry
from gamesum.rivals.tally import rivals
from gamesum.tallies import tally, unusual_complaints
from gamesum.terms.tally import most_talked_about
from gamesum.topics import by_side
from gamesum.vocabulary import lexicon
from gamesum.weighting import weights_of

POINTS_A_SIDE = 5
_FOLLOWED_A_SIDE = 14  # topics that are named and watched for changes, shown or not
FEW_REVIEWS = 30
_OPPOSITE: dict[Polarity, Polarity] = {"positive": "negative", "negative": "positive"}


class _Summary:
    """One digest in the making."""

    def __init__(self, game: Game, entries: list[Entry], recommended: float | None, only: str | None) -> None:
        self.game, self.entries, self.only = game, entries, only
        self.helpfulness: list[float] = weights_of(entries, recommended).tolist()
        self.weights = [weight * entry.represents for weight, entry in zip(self.helpfulness, entries, strict=True)]
        self.sides = by_side(entries)
        self.use = TermUse(self.sides, lexicon().terms(game.name))
        self.everyone = sum(entry.represents for entry in entries)
        self.fewest = 1 if len(entries) < FEW_REVIEWS else 2 if len(entries) < 500 else 3 + len(entries) // 2500
        self.quoted: set[str] = set()

    def ranked(self, polarity: Polarity, known: Sequence[Topic]) -> list[Ranked]:
        """The side's topics, strongest first. Topics of an earlier digest stay as they are; new ones join them."""
        ranked = []
        for (aspect, attitude), side in sorted(self.sides.items()):
            if attitude != polarity or aspect == "overall" or self.only not in (None, aspect):
                continue
            topics = [topic for topic in known if (topic.aspect, topic.polarity) == (aspect, polarity)]
            for centre in centres(aspect, side, self.weights, self.use) if len(side) >= self.fewest else ():
                if not any(sum(centre.get(term, 0) for term in topic.centre) >= 0.5 for topic in topics):
                    topics.append(_new_topic(aspect, polarity, centre, topics))
            opposite = self.sides.get((aspect, _OPPOSITE[polarity]), ())
            ranked += rank_aspect(topics, side, opposite, self.weights, self.use)
        return in_order(ranked)

    def naming(self, candidate: Ranked) -> Naming:
        topic = candidate.topic
        return Naming((topic.aspect, topic.polarity), topic.centre, candidate.found, self.entries, self.use)

    def named(self, ranked: list[Ranked], *, rename: bool) -> Iterator[Ranked]:
        """The topics worth following, each with a label."""
        followed = 0
        for candidate in ranked:
            wanted = followed < _FOLLOWED_A_SIDE and len(candidate.found) >= self.fewest
            followed += wanted
            if wanted and (rename or not candidate.topic.label):
                yield candidate._replace(topic=replace(candidate.topic, label=self.naming(candidate).label()))
            elif candidate.topic.label:
                yield candidate

    def points(self, ranked: list[Ranked], unusual: dict[str, float]) -> tuple[Point, ...]:
        shown: list[Ranked] = []
        points: list[Point] = []
        for candidate in ranked:
            topic, found = candidate.topic, candidate.found
            if len(points) == POINTS_A_SIDE:
                break
            if len(found) < self.fewest or any(_says_the_same(candidate, other) for other in shown):
                continue
            quotes = ranked_quotes(self.game, self.entries, found, self.helpfulness, topic.centre, topic.label)
            quote = next((quote for quote in quotes if quote.review_id not in self.quoted), None)
            if quote is None:
                continue
            self.quoted.add(quote.review_id)
            shown.append(candidate)
            share = sum([self.entries[index].represents for index, _ in found]) / (self.everyone or 1)
            terms = self.naming(candidate).terms()
            times_usual = unusual.pop(topic.aspect, None)
            points.append(
                Point(topic.id, topic.aspect, topic.label, terms, len(found), share, quote, None, None, times_usual)
            )
        return tuple(points)


def _new_topic(aspect: str, polarity: Polarity, centre: Centre, siblings: list[Topic]) -> Topic:
    name = f"{aspect}-{'pro' if polarity == 'positive' else 'con'}-{next(iter(centre)).replace('_', '-')}"
    taken = any(topic.id == name for topic in siblings)
    return Topic(f"{name}-{len(siblings) + 1}" if taken else name, aspect, polarity, centre, label="")


def _says_the_same(candidate: Ranked, shown: Ranked) -> bool:
    """Whether a topic rests on the same sentences, terms or subject as one that is shown already."""
    sentences = {(index, opinion.start) for index, opinion in shown.found}
    shared = sum((index, opinion.start) in sentences for index, opinion in candidate.found)
    same_terms = sum(weight for term, weight in candidate.topic.centre.items() if term in shown.topic.centre)
    same_subject = not subject_of(candidate.topic.label).isdisjoint(subject_of(shown.topic.label))
    return (shared > 0.55 * len(candidate.found) and shared > 1) or same_terms > 0.5 or same_subject


def summarize(
    game: Game, entries: Sequence[Entry], *, previous: Digest | None = None, aspect: str | None = None
) -> Digest:
    """The digest of all these entries. `previous` lends its points their identity; `aspect` narrows the points."""
    kept = counted(entries)
    summary = _Summary(game, kept.entries, kept.recommended, aspect)
    if previous and previous.model_version != model_version():
        previous = None
    known = previous.topics if previous else ()
    # Labels hold still between refreshes, until there is twice as much to choose them from.
    rename = previous is not None and len(kept.entries).bit_length() > previous.reviews.bit_length()
    pros, cons = (list(summary.named(summary.ranked(side, known), rename=rename)) for side in _OPPOSITE)
    topics = {topic.id: topic for topic in known} | {c.topic.id: c.topic for c in pros + cons}
    return Digest(
        game=game,
        reviews=len(kept.entries),
        recommended=kept.recommended,
        # Cons choose their quotes first: they have fewer to choose from.
        cons=summary.points(cons, unusual_complaints(kept.entries)),
        pros=summary.points(pros, {}),
        aspects=tuple(tally(summary.sides, kept.entries, summary.weights)),
        set_aside=kept.set_aside,
        topics=tuple(topics.values()),
        model_version=model_version(),
        terms=() if aspect else most_talked_about(kept.entries, game.name),
        compared_to=() if aspect else rivals(kept.entries),
    )
