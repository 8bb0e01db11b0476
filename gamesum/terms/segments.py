"""How the term tagger sees sentences, and scores each stretch of them. Training shares it."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamesum.vocabulary import lexicon, vocabulary

TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|[^\w\s]")
WIDEST = 4  # tokens
# A token has a score for each place that it can hold in or beside a term.
ROLES = TWO_BEFORE, BEFORE, ALONE, FIRST, INSIDE, LAST, AFTER, TWO_AFTER = range(8)
GAP = ["", ""]  # stands between sentences, so that no term's neighbours are another sentence's words
FEATURES_A_WORD = 5

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]


class Tokens(NamedTuple):
    """Many sentences in one row."""

    written: list[str]
    starts: Numbers  # of each sentence, and last the row's length
    words: list[str]  # the distinct tokens, less the capitals that mean nothing
    ids: Numbers  # each token's place in `words`


def tokenize(texts: Sequence[str]) -> Tokens:
    sentences = [TOKEN.findall(text) + GAP for text in texts]
    starts = np.cumsum([len(GAP), *map(len, sentences)])
    written = list(chain(GAP, *sentences))
    seen = written.copy()
    for text, start, own in zip(texts, starts.tolist(), sentences, strict=False):
        if text.isupper():
            seen[start : start + len(own)] = map(str.lower, own)
        elif own[0].istitle():
            seen[start] = own[0].lower()
    places = {word: place for place, word in enumerate(dict.fromkeys(seen))}
    return Tokens(written, starts, list(places), np.fromiter(map(places.__getitem__, seen), np.intp, len(seen)))


def _shape(word: str) -> str:
    if not word.isalpha():
        return "9" if word.isdigit() else "a-a" if word[:1].isalpha() else "9a" if word[:1].isdigit() else "."
    return "a" if word.islower() else "A" if word.isupper() else "Aa" if word.istitle() else "aA"


def features(word: str) -> tuple[str, ...]:
    """The word's own comes first. The others hold for a word that training never met."""
    lower, shape, known = word.lower(), _shape(word), vocabulary()
    stem = lexicon().stem(lower)
    if not stem:
        return f"word {lower}", f"shape {shape}", f"function {shape}", "", ""
    row = known.row(stem)
    kind = known.kinds[known.rows.get(lower, row)]
    rarity = int(-math.log10(known.rates.item(row)) * 1.5) if row >= 0 else "new"
    spread, lean = int(known.spreads.item(row) * 7), int(abs(known.leans.item(row)) * 3)
    return f"word {lower}", f"shape {shape}", f"end {lower[-3:]}", f"{kind} {shape} {rarity}", f"{kind} {spread} {lean}"


def parts(width: int) -> Iterator[tuple[int, int]]:
    """The roles that a term of this width gives out, each with its distance from the term's first token."""
    yield from ((TWO_BEFORE, -2), (BEFORE, -1), (AFTER, width), (TWO_AFTER, width + 1))
    if width == 1:
        yield ALONE, 0
    else:
        yield from ((FIRST, 0), *((INSIDE, place) for place in range(1, width - 1)), (LAST, width - 1))


def segment_scores(word_scores: Floats, tokens: Tokens) -> Floats:
    """Token × width: how much better the term that starts there is than no term. `word_scores` is word × role."""
    by_role = word_scores.T.copy()
    by_role[ALONE : LAST + 1, [not word[:1].isalnum() for word in tokens.words]] = -np.inf
    size = len(tokens.ids)
    padded = by_role.take(np.pad(tokens.ids, (len(GAP), WIDEST + 1)), axis=1)
    scores = np.zeros((WIDEST, size), dtype=word_scores.dtype)
    for width, row in enumerate(scores, 1):
        for role, distance in parts(width):
            row += padded[role, len(GAP) + distance :][:size]
    return scores.T


def best_segments(scores: Floats) -> tuple[Numbers, Numbers]:
    """The starts and stops of the best segmentation.

    This is Viterbi's recursion over the segments that score above zero. No other can be part of the best, and they are
    about one in fifty.
    """
    starts, widths = (scores > 0).nonzero()
    order = np.argsort(starts + widths, kind="stable")
    starts, widths = starts[order], widths[order]
    stops = starts + widths + 1
    ended = np.searchsorted(stops, starts, side="right").tolist()  # how many segments end before each starts
    # In whole numbers, so that a sentence's sums do not depend on the sentences before it.
    gains = np.ceil(scores[starts, widths] * 1024).astype(int).tolist()
    totals = [0]
    for gain, earlier in zip(gains, ended, strict=True):
        totals.append(max(totals[-1], totals[earlier] + gain))
    chosen, count = [], len(gains)
    while count:
        if totals[count] > totals[count - 1]:
            chosen.append(count - 1)
            count = ended[count - 1]
        else:
            count -= 1
    return starts[chosen[::-1]], stops[chosen[::-1]]
