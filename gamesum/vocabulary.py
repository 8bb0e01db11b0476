"""What is known about words in game reviews in general, and the terms that a sentence is reduced to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODELS = Path(__file__).with_name("models")
VOCABULARY_FILE = MODELS / "vocabulary.npz"
WORD = re.compile(r"[a-z0-9]+(?:['’][a-z]+)?")
# These may stand inside a phrase: "pay to win", "quality of life".
LINKS = frozenset({"to", "of", "and", "n", "2"})
NOUN, ADJECTIVE, VERB, ADVERB = "NAVR"


@dataclass(frozen=True)
class Lexicon:
    """Turns words into terms."""

    stems: dict[str, str]  # a word's dictionary form; empty for a function word
    phrases: frozenset[str]  # two stems joined by "_"

    def stem(self, word: str) -> str:
        known = self.stems.get(word)
        if known is not None:
            return known
        word = word.replace("’", "'").removesuffix("'s")
        if len(word) < 2 or len(word) > 24 or word.isdigit() or "'" in word:
            return ""
        return self.stems.get(word, word[:-1] if len(word) > 4 and word[-1] == "s" and word[-2] != "s" else word)

    def spans(self, words: Iterable[str]) -> list[tuple[str, int, int]]:
        """Each term, with the positions of its first and last word."""
        found: list[tuple[str, int, int]] = []
        previous = ""
        for position, word in enumerate(words):
            stem = self.stem(word)
            if not stem:
                previous = previous if word in LINKS else ""
            elif previous and (phrase := f"{previous}_{stem}") in self.phrases:
                found[-1] = (phrase, found[-1][1], position)
                previous = ""
            else:
                found.append((stem, position, position))
                previous = stem
        return found

    def terms(self, text: str) -> list[str]:
        """The distinct terms of a text, in order."""
        return list(dict.fromkeys([term for term, _, _ in self.spans(WORD.findall(text.lower()))]))


@dataclass(frozen=True)
class Vocabulary:
    """Facts about terms. The last row of each array stands for a term that training never met."""

    rows: dict[str, int]
    kinds: str  # the usual part of speech
    rates: NDArray[np.float32]  # the share of sentences that hold the term, in a usual game
    leans: NDArray[np.float32]  # -1 where the term stands in complaints only, 1 in praise only
    spreads: NDArray[np.float32]  # 0 where it belongs to one aspect, 1 where it goes with all of them
    vectors: NDArray[np.float32]  # of unit length, or zero

    def row(self, term: str) -> int:
        return self.rows.get(term, -1)

    def kind(self, term: str) -> str:
        return self.kinds[self.row(term)]


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")


@cache
def lexicon() -> Lexicon:
    with np.load(VOCABULARY_FILE) as arrays:
        stems = dict(zip(unpacked(arrays["words"]), unpacked(arrays["stems"]), strict=True))
        return Lexicon(stems, frozenset(term for term in unpacked(arrays["terms"]) if "_" in term))


@cache
def vocabulary() -> Vocabulary:
    with np.load(VOCABULARY_FILE) as arrays:
        vectors = arrays["vectors"].astype(np.float32)
        return Vocabulary(
            rows={term: row for row, term in enumerate(unpacked(arrays["terms"]))},
            kinds=unpacked(arrays["kinds"])[0],
            rates=arrays["rates"],
            leans=arrays["leans"],
            spreads=arrays["spreads"],
            vectors=vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1),
        )
