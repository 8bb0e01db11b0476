"""From reviews that have been read to a digest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gamesum.aspects import OPPOSITE, Polarity
from gamesum.cases import Case
from gamesum.clustering import Centre, centres
from gamesum.counting import Counted, counted
from gamesum.digest import Digest, Game, Point, Quote, Topic
from gamesum.labels import Naming, same_subject
from gamesum.model_version import model_version
from gamesum.quotes import Brief, ranked_quotes
from gamesum.ranking import Ranking
from gamesum.review import Entry
from gamesum.rivals.tally import rivals
from gamesum.tallies import tally, unusual_complaints
from gamesum.term_use import TermUse
from gamesum.terms.tally import most_talked_about
from gamesum.topics import by_side, matching
from gamesum.vocabulary import lexicon
from gamesum.weighting import weights_of

POINTS_A_SIDE = 5
_FOLLOWED_A_SIDE = 14  # topics that are named and watched for changes, shown or not
SURE = 0.85  # the chance of being right that a point's quote should have
# A side that sure quotes leave nearly empty is filled a little with likely ones.
_PASSES = ((SURE, POINTS_A_SIDE), (0.7, 2))
_ONE_IS_ENOUGH_BELOW = 30  # reviews


class Summary:
    """One digest in the making. `only` narrows it to an aspect."""

    def __init__(self, game: Game, kept: Counted, only: str | None = None) -> None:
        self.game, self.entries, self.only = game, kept.entries, only
        self.helpfulness: list[float] = weights_of(self.entries, kept.recommended).tolist()
        self.weights = [weight * entry.represents for weight, entry in zip(self.helpfulness, self.entries, strict=True)]
        self.sides = by_side(self.entries)
        self.use = TermUse(self.sides, lexicon().terms(game.name))
        self.ranking = Ranking(self.entries, self.sides, self.weights)
        self.everyone = sum(entry.represents for entry in self.entries)
        count = len(self.entries)
        self.fewest = 1 if count < _ONE_IS_ENOUGH_BELOW else 2 if count < 500 else 3 + count // 2500
        self._quoted: set[str] = set()
        self._newly_named: dict[str, Naming] = {}

    def cases(self, polarity: Polarity, known: Sequence[Topic] = ()) -> list[Case]:
        """The topics that enough reviewers make. Those of an earlier digest stay as they are; new ones join them."""
        cases = []
        for (aspect, attitude), side in sorted(self.sides.items()):
            if (
                attitude != polarity
                or aspect == "overall"
                or self.only not in (None, aspect)
                or len(side) < self.fewest
            ):
                continue
            topics = [topic for topic in known if (topic.aspect, topic.polarity) == (aspect, polarity)]
            for centre in centres(aspect, side, self.weights, self.use):
                if not any(sum(centre.get(term, 0) for term in topic.centre) >= 0.5 for topic in topics):
                    topics.append(_new_topic(aspect, polarity, centre, topics))
            for topic in topics:
                if len(found := matching(topic.centre, side)) >= self.fewest:
                    cases.append(Case(topic, found, self.use))
        return cases

    def followed(self, polarity: Polarity, known: Sequence[Topic] = (), *, rename: bool = False) -> Iterator[Case]:
        """The topics worth following, strongest first, each with a label."""
        for place, case in enumerate(self.ranking.in_order(self.cases(polarity, known))):
            if place < _FOLLOWED_A_SIDE and (rename or not case.topic.label):
                naming = Naming(case, self.entries)
                if label := naming.label():
                    case.topic, self._newly_named[case.topic.id] = replace(case.topic, label=label), naming
            if case.topic.label:
                yield case

    def _quote(self, case: Case, least: float) -> Quote | None:
        """A label that nobody has seen yet gives way to one that fits the quote better."""
        quotes = ranked_quotes(self.game, self.entries, brief_of(case), self.helpfulness, least)
        quote = next((quote for quote in quotes if quote.review_id not in self._quoted), None)
        if quote and (naming := self._newly_named.pop(case.topic.id, None)):
            label = naming.label(quote.text)
            if label != case.topic.label:
                case.topic = replace(case.topic, label=label)
                return self._quote(case, least)
        return quote

    def points(self, cases: Sequence[Case], unusual: dict[str, float]) -> tuple[Point, ...]:
        shown: dict[Case, Quote] = {}
        for least, wanted in _PASSES:
            for case in (case for case in cases if case not in shown and len(shown) < wanted):
                if any(_rest_on_the_same(case, other) for other in shown):
                    continue
                quote = self._quote(case, least)
                if quote and not any(_read_the_same(case.topic, other.topic) for other in shown):
                    self._quoted.add(quote.review_id)
                    shown[case] = quote
        return tuple(
            self._point(case, shown[case], unusual.pop(case.topic.aspect, None)) for case in cases if case in shown
        )

    def _point(self, case: Case, quote: Quote, times_usual: float | None) -> Point:
        topic, terms = case.topic, Naming(case, self.entries).terms()
        share = sum([self.entries[index].represents for index, _ in case.found]) / (self.everyone or 1)
        return Point(topic.id, topic.aspect, topic.label, terms, len(case.found), share, quote, None, None, times_usual)


def brief_of(case: Case) -> Brief:
    return Brief(case.found, case.topic.centre, case.topic.label, case.salience)


def _new_topic(aspect: str, polarity: Polarity, centre: Centre, siblings: list[Topic]) -> Topic:
    name = f"{aspect}-{'pro' if polarity == 'positive' else 'con'}-{next(iter(centre)).replace('_', '-')}"
    taken = any(topic.id == name for topic in siblings)
    return Topic(f"{name}-{len(siblings) + 1}" if taken else name, aspect, polarity, centre, label="")


def _rest_on_the_same(case: Case, shown: Case) -> bool:
    """Whether a topic has mostly the sentences or the terms of one that is shown already."""
    shared = case.shared_sentences(shown)
    same_terms = sum(weight for term, weight in case.topic.centre.items() if term in shown.topic.centre)
    return (shared > 0.55 * len(case.found) and shared > 1) or same_terms > 0.5


def _read_the_same(topic: Topic, shown: Topic) -> bool:
    return same_subject(topic.label, shown.label, one_aspect=topic.aspect == shown.aspect)


def summarize(
    game: Game, entries: Sequence[Entry], *, previous: Digest | None = None, aspect: str | None = None
) -> Digest:
    """The digest of all these entries. `previous` lends its points their identity; `aspect` narrows the points."""
    kept = counted(entries)
    summary = Summary(game, kept, aspect)
    if previous and previous.model_version != model_version():
        previous = None
    known = previous.topics if previous else ()
    # Labels hold still between refreshes, until there is twice as much to choose them from.
    rename = previous is not None and len(kept.entries).bit_length() > previous.reviews.bit_length()
    pros, cons = (list(summary.followed(side, known, rename=rename)) for side in OPPOSITE)
    # Cons choose their quotes first: they have fewer to choose from.
    shown_cons, shown_pros = (
        summary.points(cons, unusual_complaints(summary.sides, kept.entries)),
        summary.points(pros, {}),
    )
    topics = {topic.id: topic for topic in known} | {case.topic.id: case.topic for case in pros + cons}
    on_both_sides = {point.aspect for point in shown_pros} & {point.aspect for point in shown_cons}
    return Digest(
        game=game,
        reviews=len(kept.entries),
        recommended=kept.recommended,
        pros=shown_pros,
        cons=shown_cons,
        aspects=tuple(tally(summary.sides, kept.entries, summary.weights, on_both_sides)),
        set_aside=kept.set_aside,
        topics=tuple(topics.values()),
        model_version=model_version(),
        terms=() if aspect else most_talked_about(kept.entries, game.name),
        compared_to=() if aspect else rivals(kept.entries),
    )
