"""A batch of reviews as one array of tokens, so that a word is studied once and the rest is arithmetic."""

import re
import zlib
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from helpfulness.inputs import Writing

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Columns = dict[str, Floats]  # a feature's name, and its value for each review

# Enough words for a game's vocabulary, and few enough for a process that runs for months.
CACHED_WORDS = 50_000
_MOST_CHARACTERS = 8_000
# A line break opens each sentence. An endless word is cut up, and a run of symbols is one token.
_TOKEN = re.compile(r"\w{1,24}(?:'[a-z]{1,2})?|[^\w\s]{1,3}|\n")
_MIX = 1_000_003


def _key(token: str) -> int:
    return zlib.crc32(token.lower().encode(errors="replace"))


class Tokens:
    def __init__(self, writings: Sequence[Writing]) -> None:
        texts = ("\n".join(["", *writing.sentences])[:_MOST_CHARACTERS].replace("’", "'") for writing in writings)
        self.by_review: list[list[str]] = list(map(_TOKEN.findall, texts))
        self.texts = list(chain.from_iterable(self.by_review))
        self.owners = np.repeat(np.arange(len(writings)), list(map(len, self.by_review)))
        self._rows = {token: row for row, token in enumerate(dict.fromkeys(self.texts))}
        self._order = np.fromiter(map(self._rows.__getitem__, self.texts), np.int64, len(self.texts))
        self._keys = self.each(_key).astype(np.int64)
        self.is_word = self.each(lambda token: token[0].isalnum()) > 0
        self.words = self.total(self.is_word)

    def each(self, measure: Callable[[str], float]) -> Floats:
        """A measure of every token, worked out once for each distinct one."""
        return np.fromiter(map(measure, self._rows), np.float64, len(self._rows))[self._order]

    def total(self, values: Floats | NDArray[np.bool_]) -> Floats:
        """Each review's sum over its tokens."""
        return np.bincount(self.owners, values, len(self.by_review)).astype(np.float64)

    def per_word(self, values: Floats | NDArray[np.bool_]) -> Floats:
        return self.total(values) / self.words.clip(min=1)

    def keys(self, length: int) -> Integers:
        """A number for the phrase of `length` tokens that starts at each token; 0 where its review ends first."""
        keys = self._keys
        for ahead in range(1, length):
            keys = keys * _MIX + np.roll(self._keys, -ahead)
        inside = np.zeros(len(keys), dtype=bool)
        starts = max(len(keys) - length + 1, 0)
        inside[:starts] = self.owners[:starts] == self.owners[length - 1 :]
        return keys * inside

    def distinct(self, among: NDArray[np.bool_]) -> Floats:
        """How many different tokens each review has, whatever their case."""
        pairs = np.sort((self.owners[among] << 32) | self._keys[among])
        return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=len(self.by_review)).astype(float)


def look_up(sorted_keys: Integers, keys: Integers) -> tuple[Integers, Integers]:
    """The positions of those keys that are among the sorted ones, and where they stand there."""
    places = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    found = np.flatnonzero(sorted_keys[places] == keys)
    return found, places[found]


class Phrases:
    """A fixed list of words and phrases to find, with commas between them."""

    def __init__(self, phrases: str) -> None:
        tokens = Tokens([Writing([phrase.strip()]) for phrase in phrases.split(",")])
        # Each phrase follows the line break that opens its sentence.
        starts = np.flatnonzero(np.diff(tokens.owners, prepend=-1)) + 1
        lengths = tokens.words.astype(int)
        self._keys = {n: tokens.keys(n)[starts[lengths == n]] for n in set(lengths.tolist())}

    def starts(self, tokens: Tokens) -> NDArray[np.bool_]:
        """Whether one of them starts at each token."""
        found = np.zeros(len(tokens.texts), dtype=bool)
        for length, keys in self._keys.items():
            found |= np.isin(tokens.keys(length), keys)
        return found
