"""Proposes headings for a point, from the sentences that make it."""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice, permutations, product
from typing import Literal, NamedTuple

from gamesum.cases import Case, centrality, typicality
from gamesum.render.wording import aspect_in_sentence
from gamesum.text.decency import is_decent
from gamesum.text.phrases import (
    BARE_VERDICTS,
    Phrase,
    adjectives,
    claim_of,
    clauses,
    described_things,
    subjects,
    written_phrases,
)
from gamesum.vocabulary import ADJECTIVE, vocabulary

_LONGEST = 58  # a label has at most 60 characters, and its last word may yet become a plural
# An adjective and a noun that share a clause count as this much of a writer of "adjective noun".
_PAIRED = 0.3
_FRAMES: dict[str, list[Phrase]] = {"positive": [("great",), ("fun",)], "negative": [("problems", "with"), ("poor",)]}
# The aspects whose names are complaints already.
_PLAIN = {
    "bugs": ("Few bugs", "Bugs"),
    "cheaters": ("Few cheaters", "Cheaters"),
    "monetization": ("Fair monetization", "Unwelcome monetization"),
}

Form = Literal["written", "paired", "framed", "two things", "two qualities", "stock", "plain"]


class Heading(NamedTuple):
    form: Form
    words: Phrase  # in lower case, but for the stock and plain forms
    writers: float  # how many wrote it, or nearly did. For a heading of two parts, the rarer one

    @property
    def text(self) -> str:
        return " ".join(self.words)


class _Said(NamedTuple):
    """What a sentence offers."""

    written: frozenset[Phrase]
    paired: frozenset[Phrase]
    things: frozenset[Phrase]


@lru_cache(maxsize=4096)  # a sentence often serves several points
def _said(text: str) -> _Said:
    written: set[Phrase] = set()
    paired: set[Phrase] = set()
    things: set[Phrase] = set()
    for clause in clauses(text):
        things.update(subjects(clause))
        written.update(written_phrases(clause))
        if len(clause.words) <= 12:
            paired.update((word, *thing) for word, thing in product(adjectives(clause), described_things(clause)))
    return _Said(frozenset(written), frozenset(paired - written), frozenset(things))


@cache
def _stock() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files("gamesum.text") / "stock-headings.toml").read_text(encoding="utf-8"))


def _plain_heading(aspect: str, polarity: str) -> str:
    subject = aspect_in_sentence(aspect)
    return _PLAIN.get(aspect, (f"Good {subject}", f"Problems with {subject}"))[polarity != "positive"]


class _Proposals:
    def __init__(self, case: Case, texts: Sequence[str]) -> None:
        self._case = case
        said = list(map(_said, texts))
        self._written = Counter(phrase for each in said for phrase in each.written)
        self._things = Counter(thing for each in said for thing in each.things)
        self._writers: dict[Phrase, float] = defaultdict(float, self._written)
        for phrase, count in Counter(phrase for each in said for phrase in each.paired).items():
            self._writers[phrase] += _PAIRED * count
        self._fewest = 0.3 if len(texts) < 15 else 0.6 if len(texts) < 60 else 1.0

    def _best(self, headings: Iterable[Heading], most: int, keep: Callable[[Heading], bool] = bool) -> list[Heading]:
        """A rough first choice, which leaves the scorer few to look at."""
        case = self._case
        promising = [
            (
                -math.log(each.writers)
                - 1.5 * math.log(typicality(case.salience, sorted(claim)) + 0.05)
                - math.sqrt(central),
                each,
            )
            for each in headings
            if each.writers >= self._fewest
            and (central := centrality(case.topic.centre, claim := claim_of(each.text)))
            and keep(each)
        ]
        fit = (each for _, each in sorted(promising) if len(each.text) <= _LONGEST and is_decent(each.text))
        return list(islice(fit, most))

    def _single(self) -> list[Heading]:
        every = [Heading("written" if self._written[w] else "paired", w, n) for w, n in self._writers.items()]
        # Bare verdicts are the commonest, and would crowd out the headings that say something.
        telling = self._best(every, 13, lambda heading: BARE_VERDICTS.isdisjoint(heading.words))
        return telling + self._best(every, 4, lambda heading: not BARE_VERDICTS.isdisjoint(heading.words))

    def _framed(self) -> Iterator[Heading]:
        if self._case.sign < 0 and self._case.topic.aspect in ("bugs", "cheaters"):
            return  # crashes are problems already
        things = self._best([Heading("framed", thing, count) for thing, count in self._things.items()], 3)
        for place, thing in enumerate(things):
            for frame in _FRAMES[self._case.topic.polarity][: 1 if place else 2]:
                yield thing._replace(words=(*frame, *thing.words))

    def _joined(self, singles: Sequence[Heading]) -> Iterator[Heading]:
        """Two that share their adjective or their thing: "great story and characters", "deep and tense combat"."""
        kind = vocabulary().kind
        pairs = [each for each in singles if kind(each.words[0]) == ADJECTIVE and each.words[1:] in self._things]
        for first, second in permutations(pairs, 2):
            if (first.writers, first.words) < (second.writers, second.words) or second.writers < 1.3:
                continue
            (quality, *thing), (other_quality, *other) = first.words, second.words
            if quality == other_quality and {word[:4] for word in thing}.isdisjoint(word[:4] for word in other):
                yield Heading("two things", (*first.words, "and", *other), second.writers)
            elif thing == other and BARE_VERDICTS.isdisjoint((quality, other_quality)):
                yield Heading("two qualities", (quality, "and", *second.words), second.writers)

    def _from_stock(self) -> Iterator[Heading]:
        case = self._case
        for text in _stock()[case.topic.polarity].get(case.topic.aspect, ()):
            words = tuple(text.split())
            telling = [term for term in claim_of(text) if not case.use.is_generic(term)] or claim_of(text)
            yield Heading("stock", words, min([case.counts[term] for term in telling], default=0))

    def headings(self) -> list[Heading]:
        topic, singles = self._case.topic, self._single()
        plain = Heading("plain", tuple(_plain_heading(topic.aspect, topic.polarity).split()), 0)
        stock = sorted((each for each in self._from_stock() if each.writers), key=lambda each: -each.writers)[:9]
        every = [*stock, *singles, *self._framed(), *self._best(self._joined(singles), 4), plain]
        distinct: dict[str, Heading] = {}
        for heading in every:
            distinct.setdefault(heading.text.lower(), heading)
        return list(distinct.values())


def proposed_headings(case: Case, texts: Sequence[str]) -> list[Heading]:
    """About thirty at most, and never none. `texts` are sentences that make the point."""
    return _Proposals(case, texts).headings()
