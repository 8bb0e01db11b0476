"""The term tagger, a semi-Markov CRF: which words name the thing that an opinion is about."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from gamesum.aspects import LONGEST_TERM
from gamesum.rivals.titles import titles_in
from gamesum.terms import segments
from gamesum.terms.segments import Floats, Numbers, Tokens
from gamesum.vocabulary import MODELS, unpacked

TAGGER_FILE = MODELS / "terms.npz"
_MOST_KNOWN_WORDS = 50_000
# Of a sentence's several opinions, one takes no term that is this much less usual in its aspect than elsewhere.
_STRANGER = -0.3
# In "the Krypt is a grind", a word that other games do not use says most. Among several opinions it may be another's.
_NEW_WORD_ALONE, _NEW_WORD = 4.0, 1.5


def _is_fit(term: str, text: str) -> bool:
    """A game's name, or a piece of one, is no term."""
    if len(term.encode()) > LONGEST_TERM:
        return False
    return not term[:1].isupper() or not any(term in text[start:end] for start, end in titles_in(text))


class Tagger:
    def __init__(self, features: Sequence[str], weights: Floats, affinities: Floats) -> None:
        """A row for each feature: `weights` by role, and for a word `affinities` by aspect, as log ratios."""
        self._rows = {feature: row for row, feature in enumerate(features)}
        # The last row stands for a feature that training never met.
        self._weights, self._affinities = (np.pad(table, ((0, 1), (0, 0))) for table in (weights, affinities))
        self._rows_of = lru_cache(_MOST_KNOWN_WORDS)(self._look_up)

    def _look_up(self, word: str) -> list[int]:
        return [self._rows.get(feature, -1) for feature in segments.features(word)]

    def _feature_rows(self, tokens: Tokens) -> Numbers:
        rows = np.fromiter(chain.from_iterable(map(self._rows_of, tokens.words)), np.intp)
        return rows.reshape(-1, segments.FEATURES_A_WORD)

    def scores(self, tokens: Tokens) -> Floats:
        return self._scores(self._feature_rows(tokens), tokens)

    def _scores(self, feature_rows: Numbers, tokens: Tokens) -> Floats:
        return segments.segment_scores(self._weights[feature_rows].sum(axis=1), tokens)

    def terms(self, texts: Sequence[str], sentences: Sequence[int], aspects: Sequence[int]) -> list[str]:
        """For each opinion, given as its sentence and its aspect: its term as written, or an empty string."""
        judged, places, opinions = np.unique(np.array(sentences, np.intp), return_inverse=True, return_counts=True)
        tokens = segments.tokenize([texts[sentence] for sentence in judged.tolist()])
        feature_rows = self._feature_rows(tokens)
        starts, stops = segments.best_segments(self._scores(feature_rows, tokens))

        # Each opinion is paired with each term of its sentence.
        first = np.searchsorted(starts, tokens.starts)
        counts = np.diff(first)[places]
        opinion = np.repeat(np.arange(len(places)), counts)
        term = np.arange(len(opinion)) + np.repeat(first[places] - (np.cumsum(counts) - counts), counts)
        word_rows, aspect = feature_rows[:, 0][tokens.ids], np.array(aspects, np.intp)[opinion]
        ends = word_rows[starts[term]], word_rows[stops[term] - 1]
        fit = np.maximum(*(self._affinities[rows, aspect] for rows in ends))
        alone, new = opinions[places][opinion] == 1, (ends[0] < 0) | (ends[1] < 0)
        order = np.argsort(fit + new * np.where(alone, _NEW_WORD_ALONE, _NEW_WORD), kind="stable")
        order = order[(alone | (fit > _STRANGER))[order]]
        best = dict(zip(opinion[order].tolist(), term[order].tolist(), strict=True))

        written = [" ".join(tokens.written[a:b]) for a, b in zip(starts.tolist(), stops.tolist(), strict=True)]
        found = [written[best[place]] if place in best else "" for place in range(len(places))]
        return [term if _is_fit(term, texts[at]) else "" for term, at in zip(found, sentences, strict=True)]


@cache
def tagger() -> Tagger:
    with np.load(TAGGER_FILE) as arrays:
        tables = (arrays[name].astype(np.float32) for name in ("weights", "affinities"))
        return Tagger(unpacked(arrays["features"]), *tables)
