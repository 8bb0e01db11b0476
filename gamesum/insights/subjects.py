"""Says what a group of texts is about, in the words that set it apart from the game's other reviews."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gamesum.digest import Game
from gamesum.text.decency import is_decent
from gamesum.vocabulary import ADJECTIVE, ADVERB, WORD, lexicon, vocabulary

_MOST_TEXTS, _MOST_CHARACTERS = 250, 400
_MOST_WORDS = 3
_LEAST_LIFT = 2.5
# Every angry review says these, whatever it is about.
_ANGER = "game review negative recommend buy play ruin suck trash garbage hate stop fix dev company"


class Subject(NamedTuple):
    words: tuple[str, ...]
    coverage: float  # the part of the texts that hold one of them


def _sample(texts: Sequence[str]) -> list[str]:
    return [text[:_MOST_CHARACTERS] for text in texts[:: math.ceil(len(texts) / _MOST_TEXTS) or 1]]


def subject_of(game: Game, texts: Sequence[str], usual: Sequence[str]) -> Subject:
    texts, usual = _sample(texts), _sample(usual)
    holders: dict[str, set[int]] = defaultdict(set)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for index, text in enumerate(texts):
        words = WORD.findall(text.lower())
        for term, first, last in lexicon().spans(words):
            holders[term].add(index)
            forms[term][" ".join(words[first : last + 1])] += 1
    background = Counter(term for text in usual for term in lexicon().terms(text))
    dull = {*_ANGER.split(), *lexicon().terms(game.name)}
    scores = {}
    for term, own in holders.items():
        share = len(own) / len(texts)
        lift = share * (len(usual) + 1) / (background[term] + 1)
        if len(own) >= 3 and lift >= _LEAST_LIFT and term not in dull:
            known = vocabulary()
            # Words that go with every aspect, such as "bad" and "new", name nothing.
            plain = 0.3 if known.kind(term) in (ADJECTIVE, ADVERB) else 1.0
            scores[term] = share * math.log(lift) * plain * (1.1 - float(known.spreads[known.row(term)]))
    ranked = sorted(scores, key=lambda term: (-scores[term], term))
    written = {term: forms[term].most_common(1)[0][0] for term in ranked[: 4 * _MOST_WORDS]}
    chosen = [term for term in written if is_decent(written[term]) and scores[term] >= 0.3 * scores[ranked[0]]]
    del chosen[_MOST_WORDS:]
    covered = set().union(*(holders[term] for term in chosen))
    return Subject(tuple(_spelt(written[term], texts) for term in chosen), len(covered) / (len(texts) or 1))


def _spelt(words: str, texts: Sequence[str]) -> str:
    """With the capitals that most reviewers give it."""
    pattern = re.compile(r"\b" + "[ -]".join(map(re.escape, words.split())) + r"\b", re.IGNORECASE)
    spellings = Counter(found for text in texts if not text.isupper() for found in pattern.findall(text))
    return max(spellings, key=lambda spelling: spellings[spelling], default=words)
