"""The measurements of a review, in named families."""

from collections.abc import Sequence

import numpy as np

from helpfulness.connectives import argumentation
from helpfulness.inputs import Writing
from helpfulness.readability import readability
from helpfulness.sentiment import sentiment
from helpfulness.tokens import Columns, Floats, Integers, Phrases, Tokens

Features = dict[str, Columns]  # by family

_FIRST_PERSON = Phrases("i, me, my, mine, myself, we, us, our, ours, i'm, i've, i'd, i'll, im, ive, we're, we've")
_SECOND_PERSON = Phrases("you, your, yours, yourself, you're, you've, you'll, you'd, u, ur")
# About the median of the training reviews, for a review that does not say.
_USUAL_HOURS = 20.0
_FOUND = ("aspects", "praise", "complaints", "total certainty", "total quotability", "best quotability")


def _found(writing: Writing) -> tuple[float, ...]:
    aspects = set()
    praise = complaints = 0
    certainty = quotable = most_quotable = 0.0
    for finding in writing.findings:
        aspects.add(finding.aspect)
        praise += finding.polarity == "positive"
        complaints += finding.polarity == "negative"
        certainty += finding.certainty
        quotable += finding.quotability
        most_quotable = max(most_quotable, finding.quotability)
    return len(aspects), praise, complaints, certainty, quotable, most_quotable


def _opinions(writings: Sequence[Writing], sentences: Floats) -> Columns:
    table = np.array(list(map(_found, writings)), dtype=float).reshape(-1, len(_FOUND))
    columns = dict(zip(_FOUND, table.T, strict=True))
    return columns | {
        "lean": (columns["praise"] - columns["complaints"]) / (columns["praise"] + columns["complaints"] + 1),
        "opinions per sentence": columns["total certainty"] / sentences.clip(min=1),
        "listed pros and cons": np.array([writing.listed for writing in writings], dtype=float),
    }


def _specificity(tokens: Tokens) -> Columns:
    distinct = tokens.distinct_words()
    capitalised = tokens.each(lambda token: len(token) > 3 and token.istitle())
    return {
        "distinct words": distinct,
        "variety": distinct / tokens.words.clip(min=1),
        "numbers per word": tokens.per_word(tokens.each(str.isdigit)),
        "names per word": tokens.per_word(capitalised * ~tokens.opens_sentence),
    }


def _care(tokens: Tokens, sentences: Floats) -> Columns:
    small = tokens.each(str.islower)
    return {
        "uncapitalised sentences": tokens.total(small * tokens.opens_sentence) / sentences.clip(min=1),
        "shouted words": tokens.per_word(tokens.each(lambda token: len(token) > 2 and token.isupper())),
        "commas per word": tokens.per_word(tokens.each(",".__eq__)),
        "full stops per sentence": tokens.total(tokens.each(".".__eq__)) / sentences.clip(min=1),
        "exclamations per word": tokens.per_word(tokens.each(lambda token: "!" in token)),
    }


def features_of(writings: Sequence[Writing], tokens: Tokens) -> Features:
    sentences = np.array([len(writing.sentences) for writing in writings], dtype=float)
    opinions = _opinions(writings, sentences)
    ratings = np.array([writing.rating for writing in writings], dtype=float)
    ratings = np.where(np.isnan(ratings), opinions["lean"] >= 0, ratings)
    hours = np.array([writing.hours for writing in writings], dtype=float)
    return {
        "rating": {"rating": ratings, "extremity": ((ratings == 0) | (ratings == 1)).astype(float)},
        "length": {
            "words": tokens.words,
            "sentences": sentences,
            "words per sentence": tokens.words / sentences.clip(min=1),
        },
        "pronouns": {
            "first person": _FIRST_PERSON.counts(tokens) / tokens.words.clip(min=1),
            "second person": _SECOND_PERSON.counts(tokens) / tokens.words.clip(min=1),
        },
        "sentiment": sentiment(tokens),
        "readability": readability(tokens, sentences),
        "argumentation": argumentation(tokens),
        "opinions": opinions,
        "specificity": _specificity(tokens),
        "care": _care(tokens, sentences),
        "playtime": {"hours": np.nan_to_num(hours, nan=_USUAL_HOURS).clip(0, 100_000)},
    }


def families_of(features: Features) -> list[str]:
    """The family of each column of the table."""
    return [family for family, columns in features.items() for _ in columns]


def sides_of(features: Features) -> Integers:
    """1 for a favourable review, else 0."""
    return (features["rating"]["rating"] > 0.5).astype(np.int64)


def as_table(features: Features) -> Floats:
    """One row per review."""
    return np.column_stack([column for columns in features.values() for column in columns.values()])
