"""How one game's reviewers use each term."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gamesum.topics import FEELINGS, Mention, Side
from gamesum.vocabulary import ADVERB, vocabulary

_GENERIC_SPREAD = 0.66
_ALL_FEELINGS = frozenset().union(*FEELINGS.values())


def term_counts(found: Iterable[Mention]) -> Counter[str]:
    return Counter(" ".join([mention.opinion.terms for mention in found]).split())


class TermUse:
    def __init__(self, sides: dict[Side, list[Mention]], title_terms: Sequence[str]) -> None:
        self.title_terms = frozenset(title_terms)
        self.opinions = {side: len(found) for side, found in sides.items()}
        self.by_side = {side: term_counts(found) for side, found in sides.items()}
        self.by_polarity: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_aspect: dict[str, Counter[str]] = defaultdict(Counter)
        for (aspect, polarity), counts in self.by_side.items():
            self._by_aspect[aspect].update(counts)
            self.by_polarity[polarity].update(counts)
        self.everywhere: Counter[str] = Counter()
        for counts in self.by_polarity.values():
            self.everywhere.update(counts)
        self._most: dict[str, int] = {}
        self._all_opinions = sum(self.opinions.values())

    def belongs(self, term: str, aspect: str) -> bool:
        """Whether the term is this aspect's own, as "story" is not the graphics' in "great story and graphics"."""
        if term not in self._most:
            self._most[term] = max([counts.get(term, 0) for counts in self._by_aspect.values()])
        return self._most[term] <= self._by_aspect[aspect][term] / 0.7

    def is_generic(self, term: str) -> bool:
        words = vocabulary()
        goes_with_all = words.spreads[words.row(term)] > _GENERIC_SPREAD and term not in _ALL_FEELINGS
        return bool(goes_with_all or words.kind(term) == ADVERB or term in self.title_terms)

    def focus(self, term: str, aspect: str) -> float:
        """The share of the term's uses that are about this aspect."""
        return self._by_aspect[aspect][term] / (self.everywhere[term] + 1)

    def lift(self, term: str) -> float:
        """How many times more often this game's opinions use the term than a usual game's."""
        words = vocabulary()
        return (self.everywhere[term] + 1) / (2 * float(words.rates[words.row(term)]) * self._all_opinions + 2)
