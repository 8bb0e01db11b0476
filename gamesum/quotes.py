"""Chooses the sentences that speak for a point."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from gamesum.cases import centrality, plain_salience, typicality
from gamesum.digest import Game, Quote
from gamesum.quote_grades import Fit, quote_cues, quote_facts
from gamesum.review import Entry, Review
from gamesum.scorers import scorer
from gamesum.text.decency import is_decent
from gamesum.text.phrases import claim_of
from gamesum.topics import Mention

LONGEST_QUOTE = 240
_FEWEST_WORDS = 4
# What the reader makes of the words alone. A thumb can tip a count, but never puts a quote on a side.
_LEAST_CERTAINTY = 0.5
_LEAST_FOR_A_POINT = 0.7
# The one quote under a heading must be this likely to be right. A point that has none is not shown.
_SURE = 0.8
_SHORTLIST = 60
# What each adds to a quote's merit. Chances and weights enter as logarithms.
_RIGHT, _GOOD, _TYPICAL, _HELPFUL = 4.0, 0.5, 3.0, 0.3
_NOT_ALONE = -0.6  # for being cut short, and for leaning on another sentence

_READABLE = re.compile(r"[\w \"“”'’‘.,;:!?()%$€£&/+=~…–—™®-]+")


def review_url(game: Game, review: Review) -> str | None:
    author = review.author_id or ""
    if game.app_id is None or not (author.isascii() and author.isdigit()):
        return None
    return f"https://steamcommunity.com/profiles/{author}/recommended/{game.app_id}/"


def is_showable(text: str, fewest_words: int = _FEWEST_WORDS) -> bool:
    """Whether a sentence may be shown as a quote at all."""
    return (
        len(text) <= LONGEST_QUOTE
        and len(re.findall(r"[^\W\d_]{2,}", text)) >= fewest_words
        and _READABLE.fullmatch(text) is not None
        and is_decent(text)
    )


class Brief:
    """What a quote should say. With nothing but the mentions, it should be like them."""

    def __init__(
        self,
        found: Sequence[Mention],
        centre: Mapping[str, float] | None = None,
        heading: str = "",
        salience: Mapping[str, float] | None = None,
    ) -> None:
        self.found, self.heading = found, heading
        self._centre, self._claim = centre, claim_of(heading)
        self._salience = plain_salience(found) if salience is None else salience
        self._subject = max(sorted(self._claim), key=lambda term: self._salience.get(term, 0), default="")

    def fit(self, mention: Mention) -> Fit:
        terms = mention.opinion.terms.split()
        return Fit(
            typicality(self._salience, terms),
            centrality(self._centre, terms) ** 0.5 if self._centre else 1.0,
            len(self._claim.intersection(terms)) / len(self._claim) if self._claim else 1.0,
            self._subject in terms or not self._claim,
        )

    def contenders(self) -> list[tuple[Mention, Fit]]:
        """The mentions that might be quoted, the most promising first, going by what was stored of them."""
        least = _LEAST_FOR_A_POINT if self.heading else _LEAST_CERTAINTY

        def promise(pair: tuple[Mention, Fit]) -> float:
            (_, opinion), fit = pair
            return fit.typicality * (1 + fit.borne_out**2) * opinion.certainty**5 * math.sqrt(opinion.quotability)

        fit = [
            (mention, self.fit(mention))
            for mention in self.found
            if (o := mention.opinion).quotability > 0 and o.certainty >= least and o.end - o.start <= LONGEST_QUOTE
        ]
        return sorted(fit, key=promise, reverse=True)


def merits(
    entries: Sequence[Entry], contenders: Sequence[tuple[Mention, Fit]], weights: Sequence[float], least: float = 0.0
) -> list[float]:
    """`weights` has one for each contender. One whose chance of being right is under `least` gets minus infinity."""
    facts = [quote_facts(entries[index], opinion, fit) for (index, opinion), fit in contenders]
    cues = [quote_cues(entries[index], opinion) for (index, opinion), _ in contenders]
    logits = scorer("quotes").scores([each.row() for each in facts], cues)
    right, good, _ = -np.logaddexp(0, -logits.T)
    typical = np.log([fit.typicality for _, fit in contenders])
    merit = _RIGHT * right + _GOOD * good + _TYPICAL * typical + _HELPFUL * np.log(weights)
    merit += [_NOT_ALONE * (each.flaws.needs_context + each.flaws.unfinished) for each in facts]
    kept: list[float] = np.where(np.exp(right) >= least, merit, -np.inf).tolist()
    return kept


def ranked_quotes(
    game: Game, entries: Sequence[Entry], brief: Brief, weights: Sequence[float] | None = None
) -> Iterator[Quote]:
    """Quotes from different reviewers, best first: right, well put, typical and from helpful reviews."""
    contenders = brief.contenders()
    shown: set[object] = set()
    # Looking at the text is the slow part, so it is done one shortlist at a time.
    for start in range(0, len(contenders), _SHORTLIST):
        shortlist = contenders[start : start + _SHORTLIST]
        helpful = [weights[i] if weights else 0.5 + entries[i].reading.helpfulness for (i, _), _ in shortlist]
        scored = zip(merits(entries, shortlist, helpful, _SURE if brief.heading else 0), shortlist, strict=True)
        for merit, ((index, opinion), _) in sorted(scored, key=lambda pair: -pair[0]):
            review = entries[index].review
            text = review.text[opinion.start : opinion.end]
            if merit > -math.inf and shown.isdisjoint((index, text.lower())) and is_showable(text):
                shown.update((index, text.lower()))
                yield Quote(text, review.id, review_url(game, review), review.playtime_minutes)


def best_quotes(game: Game, entries: Sequence[Entry], mentions: Sequence[Mention], count: int) -> list[Quote]:
    return list(islice(ranked_quotes(game, entries, Brief(mentions)), count))
