"""VADER's sentiment: its lexicon over the whole review, and its full rules on the first verdict."""

from functools import cache, lru_cache

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from helpfulness.tokens import Columns, Tokens

# VADER's rules take time that grows with the square of a text's length. They look this far back for "not" or "very".
_REACH = 3


@cache
def _vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


@lru_cache(4096)
def _compound(verdict: str) -> float:
    return float(_vader().polarity_scores(verdict)["compound"])


def sentiment(tokens: Tokens) -> Columns:
    lexicon = _vader().lexicon
    valence = tokens.each(lambda token: lexicon.get(token.lower(), 0.0))
    loaded = np.flatnonzero(valence)
    reviews, firsts = np.unique(tokens.owners[loaded], return_index=True)
    positions = loaded[firsts] - np.searchsorted(tokens.owners, reviews)
    opening = np.zeros(len(tokens.by_review))
    for review, at in zip(reviews.tolist(), positions.tolist(), strict=True):
        # VADER reads emoji by their names, which makes love of the hearts that censor swearing.
        verdict = " ".join(filter(str.isascii, tokens.by_review[review][max(at - _REACH, 0) : at + 1]))
        opening[review] = _compound(verdict.rpartition("\n")[2].lower())
    return {
        "positive sentiment": tokens.per_word(valence.clip(min=0)),
        "negative sentiment": tokens.per_word(-valence.clip(max=0)),
        "opening sentiment": opening,
    }
