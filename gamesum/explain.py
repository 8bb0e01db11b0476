"""Why one review got its weight."""

import math
from collections.abc import Sequence

from msgspec import Struct

from gamesum.counting import counted
from gamesum.errors import GamesumError
from gamesum.review import Entry, Review
from gamesum.weighting import weigh, writing_of

_ROUNDING = 0.001


class Factor(Struct, frozen=True):
    """A family of features."""

    name: str  # "length", "argumentation", "playtime", ...
    effect: float  # what it added to the prediction, or took from it
    measurements: dict[str, float]  # the review's own values, by a name fit to show


class Explanation(Struct, frozen=True):
    """`baseline` plus the factors' effects gives `predicted`; votes lift that to `score`, which sets `weight`."""

    review: Review
    weight: float  # the game's average review has 1
    set_aside: str | None = None  # why it is not counted; then its weight is 0 and nothing below applies
    baseline: float = 0.0  # the prediction before anything but its thumb is known of a review
    factors: tuple[Factor, ...] = ()  # the strongest first
    helpful_words: tuple[str, ...] = ()  # the review's words and pairs that count most for it; users' text
    unhelpful_words: tuple[str, ...] = ()
    predicted: float = 0.0
    votes: int | None = None  # helpful votes less funny ones; None where the source gives none
    vote_rank: float | None = None  # the share of reviews of its thumb and age that have fewer
    score: float = 0.0
    heavier_than: float = 0.0  # the share of the counted reviews that weigh less


def explain(entries: Sequence[Entry], review_id: str) -> Explanation:
    """Explains one review, given all of its game's entries."""
    from gamesum.text.sentences import Segmenter
    from helpfulness.model import shipped_model

    entry = next((entry for entry in entries if entry.review.id == review_id), None)
    if entry is None:
        raise GamesumError(f"No review has the id {review_id!r}. A digest's JSON gives each quote's review_id.")
    kept = counted(entries)
    index = next((index for index, other in enumerate(kept.entries) if other.review is entry.review), None)
    if index is None:
        return Explanation(entry.review, 0.0, entry.reading.set_aside or "copy")
    weighing = weigh(kept.entries, kept.recommended)
    votes, vote_rank, score, weight = (float(step[index]) for step in weighing)
    sentences = Segmenter().sentences(entry.review.text)
    account = shipped_model().account(writing_of(entry.review, sentences, entry.reading.opinions))
    factors = [Factor(name, effect, account.measurements.get(name, {})) for name, effect in account.effects.items()]
    # A stored prediction holds until the next refresh, even if another version of the model made it.
    if abs(rest := entry.reading.helpfulness - account.baseline - sum(account.effects.values())) > _ROUNDING:
        factors.append(Factor("stored by an earlier model", rest, {}))
    return Explanation(
        entry.review,
        weight,
        baseline=account.baseline,
        factors=tuple(sorted(factors, key=lambda factor: -abs(factor.effect))),
        helpful_words=account.helpful_words,
        unhelpful_words=account.unhelpful_words,
        predicted=entry.reading.helpfulness,
        votes=None if math.isnan(votes) else int(votes),
        vote_rank=None if math.isnan(votes) else vote_rank,
        score=score,
        heavier_than=float((weighing.weights < weight).mean()),
    )
