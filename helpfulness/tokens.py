"""A batch of reviews as one array of tokens, so that a word is studied once and the rest is arithmetic."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from helpfulness.inputs import Writing

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Columns = dict[str, Floats]  # a feature's name, and its value for each review

_MOST_CHARACTERS = 8_000
# A line break opens each sentence. An endless word is cut up, and a run of symbols goes three to a token.
_TOKEN = re.compile(r"\w{1,24}(?:'[a-z]{1,2})?|[^\w\s]{1,3}|\n")
_MIX = 1_000_003


def _key(token: str) -> int:
    return zlib.crc32(token.lower().encode(errors="replace"))


def distinct_values(values: Integers) -> Integers:
    """Several times faster than `np.unique`, for values that are not negative."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) > 0]


class Tokens:
    def __init__(self, writings: Sequence[Writing]) -> None:
        texts = ("\n".join(["", *writing.sentences])[:_MOST_CHARACTERS].replace("’", "'") for writing in writings)
        self.by_review: list[list[str]] = list(map(_TOKEN.findall, texts))
        self.owners = np.repeat(np.arange(len(writings)), list(map(len, self.by_review)))
        self._rows: dict[str, int] = defaultdict(count().__next__)
        self._order = np.fromiter(map(self._rows.__getitem__, chain.from_iterable(self.by_review)), np.int64)
        self.keys = self.each(_key).astype(np.int64)  # the same for a word in any case
        self.is_word = self.each(lambda token: token[0].isalnum()) > 0
        self.opens_sentence = np.roll(self.keys == _key("\n"), 1)
        self.words = self.total(self.is_word)

    def each(self, measure: Callable[[str], float]) -> Floats:
        """A measure of every token, worked out once for each distinct one."""
        return np.fromiter(map(measure, self._rows), np.float64, len(self._rows))[self._order]

    def total(self, values: Floats | Flags) -> Floats:
        """Each review's sum over its tokens."""
        return np.bincount(self.owners, values, len(self.by_review)).astype(np.float64)

    def per_word(self, values: Floats | Flags) -> Floats:
        rates: Floats = self.total(values) / self.words.clip(min=1)
        return rates

    def distinct_words(self) -> Floats:
        pairs = distinct_values((self.owners[self.is_word] << 32) | self.keys[self.is_word])
        return np.bincount(pairs >> 32, minlength=len(self.by_review)).astype(float)

    def pairs(self) -> tuple[Integers, Integers]:
        """Where each two neighbouring tokens of one review start, and a key for the two."""
        starts = np.flatnonzero(self.owners[:-1] == self.owners[1:])
        return starts, self.keys[starts] * _MIX + self.keys[starts + 1]


class Phrases:
    """A fixed list of words and phrases to find, with commas between them."""

    def __init__(self, phrases: str) -> None:
        self._phrases = [list(map(_key, phrase.split())) for phrase in phrases.split(",")]

    def counts(self, tokens: Tokens) -> Floats:
        """How often they occur in each review."""
        found = []
        for first, *rest in self._phrases:
            ends = np.flatnonzero(tokens.keys == first)
            # No phrase runs on into the next sentence or review, since a line break stands between them.
            for key in rest:
                ends = ends[tokens.keys.take(ends + 1, mode="wrap") == key] + 1
            found.append(ends)
        return np.bincount(tokens.owners[np.concatenate(found)], minlength=len(tokens.by_review)).astype(float)
