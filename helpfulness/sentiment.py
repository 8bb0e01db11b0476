"""VADER's sentiment: its lexicon over the whole review, and its full rules over the opening."""

from functools import cache, lru_cache

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from helpfulness.tokens import Columns, Tokens

# VADER's rules take time that grows with the square of a text's length, and a verdict usually comes first.
_OPENING_TOKENS = 10


@cache
def _vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


@lru_cache(2048)
def _compound(opening: str) -> float:
    return float(_vader().polarity_scores(opening)["compound"])


def sentiment(tokens: Tokens) -> Columns:
    lexicon = _vader().lexicon
    valence = tokens.each(lambda token: lexicon.get(token.lower(), 0.0))
    positions = np.arange(len(valence)) - np.searchsorted(tokens.owners, tokens.owners)
    opening = np.zeros(len(tokens.by_review))
    for review in np.flatnonzero(tokens.total((valence != 0) & (positions <= _OPENING_TOKENS))).tolist():
        # VADER reads emoji by their names, which makes love of the hearts that censor swearing.
        opening[review] = _compound(" ".join(filter(str.isascii, tokens.by_review[review][1 : _OPENING_TOKENS + 1])))
    return {
        "positive sentiment": tokens.per_word(valence.clip(min=0)),
        "negative sentiment": tokens.per_word(-valence.clip(max=0)),
        "opening sentiment": opening,
    }
