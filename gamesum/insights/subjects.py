"""Says what a group of texts is about, in the words that set it apart from the game's other reviews."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gamesum.digest import Game
from gamesum.text.decency import is_decent
from gamesum.vocabulary import NOUN, WORD, lexicon, vocabulary

_MOST_TEXTS, _MOST_CHARACTERS = 250, 400
_MOST_WORDS = 3
_LEAST_LIFT = 2.5
_LEAST_COVERAGE = 0.2
_COMMON_RATE = 0.002
# Every angry review says these, whatever it is about.
_ANGER = "game review negative recommend buy play ruin suck trash garbage hate stop fix dev company support"


class Subject(NamedTuple):
    terms: tuple[str, ...]
    words: tuple[str, ...]  # the terms as reviewers write them
    coverage: float  # the part of the texts that hold one of them

    @property
    def named(self) -> str:
        """The words for a sentence; empty where too few of the texts hold them."""
        return ", ".join(f"“{word}”" for word in self.words) if self.coverage >= _LEAST_COVERAGE else ""


def _sample(texts: Sequence[str]) -> list[str]:
    return [text[:_MOST_CHARACTERS] for text in texts[:: math.ceil(len(texts) / _MOST_TEXTS) or 1]]


def subject_of(game: Game, texts: Sequence[str], usual: Sequence[str]) -> Subject:
    texts, usual = _sample(texts), _sample(usual)
    holders: dict[str, set[int]] = defaultdict(set)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for index, text in enumerate(texts):
        own_words = WORD.findall(text.lower())
        for term, first, last in lexicon().spans(own_words):
            holders[term].add(index)
            forms[term][" ".join(own_words[first : last + 1])] += 1
    background = Counter(term for text in usual for term in lexicon().terms(text))
    dull = {*_ANGER.split(), *lexicon().terms(game.name)}
    scores = {}
    for term, own in holders.items():
        share = len(own) / len(texts)
        lift = share * (len(usual) + 1) / (background[term] + 1)
        if len(own) >= 3 and lift >= _LEAST_LIFT and term not in dull:
            scores[term] = share * math.log(lift) * _telling(term)
    ranked = sorted(scores, key=lambda term: (-scores[term], term))
    written = {term: forms[term].most_common(1)[0][0] for term in ranked[: 4 * _MOST_WORDS]}
    chosen: list[str] = []
    for term, spelling in written.items():
        strong = scores[term] >= 0.3 * scores[ranked[0]]
        if strong and is_decent(spelling) and not any(_overlap(spelling, written[other]) for other in chosen):
            chosen.append(term)
    del chosen[_MOST_WORDS:]
    covered = set().union(*(holders[term] for term in chosen))
    words = tuple(_spelt(written[term], texts) for term in chosen)
    return Subject(tuple(chosen), words, len(covered) / (len(texts) or 1))


def _telling(term: str) -> float:
    """Low for a word that goes with every aspect, such as "bad" or "new": it names nothing."""
    known = vocabulary()
    common = float(known.rates[known.row(term)]) > _COMMON_RATE
    plain = 1.0 if not common else 0.8 if known.kind(term) == NOUN else 0.3
    return plain * (1.1 - float(known.spreads[known.row(term)]))


def _overlap(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return f" {short} " in f" {long} " or short == long.replace(" ", "")


def _spelt(words: str, texts: Sequence[str]) -> str:
    """With the capitals that most reviewers give it."""
    pattern = re.compile(r"\b" + "[ -]".join(map(re.escape, words.split())) + r"\b", re.IGNORECASE)
    spellings = Counter(found for text in texts if not text.isupper() for found in pattern.findall(text))
    return max(spellings, key=lambda spelling: spellings[spelling], default=words)
