"""Joins reviews to the helpfulness model: a prediction for each alone, and its weight among its game's reviews."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesum.review import Entry, Opinion, Review
from helpfulness.inputs import Writing
from helpfulness.weights import blended, scaled, vote_ranks

if TYPE_CHECKING:
    from gamesum.text.sentences import Sentence

_WRAPPED_COUNT = 2**31  # Steam sends a count of -1 as 4294967295


class Weighing(NamedTuple):
    """The steps from prediction to weight, each with a value per entry. NaN where a source gives no votes."""

    votes: NDArray[np.float64]
    vote_ranks: NDArray[np.float64]
    scores: NDArray[np.float64]
    weights: NDArray[np.float64]


def writing_of(review: Review, sentences: Sequence["Sentence"], opinions: Sequence[Opinion]) -> Writing:
    """What the model is shown of a review."""
    return Writing(
        [sentence.text for sentence in sentences],
        review.voted_up,
        None if review.playtime_minutes is None else review.playtime_minutes / 60,
        opinions,
        sum([sentence.side != 0 for sentence in sentences]),
    )


def helpfulness_of(
    reviews: Sequence[Review], sentences: Sequence[Sequence["Sentence"]], opinions: Sequence[Sequence[Opinion]]
) -> list[float]:
    """Each review's predicted helpfulness, from 0 to 1."""
    from helpfulness.model import shipped_model  # brings VADER and textstat, which weighing does not need

    predictions: list[float] = shipped_model().predict(list(map(writing_of, reviews, sentences, opinions))).tolist()
    return predictions


def weigh(entries: Sequence[Entry], recommended: float | None) -> Weighing:
    reviews = [entry.review for entry in entries]
    thumbs = np.array([review.voted_up for review in reviews], dtype=float)
    # Steam's voters often mark a joke as both helpful and funny.
    funny = np.array([review.votes_funny or 0 for review in reviews], dtype=float).clip(min=0)
    funny[funny >= _WRAPPED_COUNT] = 0
    votes = (np.array([review.votes_up for review in reviews], dtype=float) - funny).clip(min=0)
    ranks = vote_ranks(votes, thumbs, np.array([review.created for review in reviews], dtype=float))
    scores = blended(np.array([entry.reading.helpfulness for entry in entries], dtype=float), votes, ranks)
    represents = np.array([entry.represents for entry in entries], dtype=float)
    return Weighing(votes, ranks, scores, scaled(scores, thumbs, represents, recommended))


def weights_of(entries: Sequence[Entry], recommended: float | None) -> NDArray[np.float64]:
    """The weight of each counted entry, about 1 on average.

    Multiplied by `represents`, thumbs up hold the share `recommended` of both thumbs; with None, the share they have.
    """
    return weigh(entries, recommended).weights
