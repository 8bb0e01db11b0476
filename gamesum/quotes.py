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
from gamesum.text.flaws import stands_alone
from gamesum.text.phrases import claim_of
from gamesum.topics import Mention

LONGEST_QUOTE = 240
_FEWEST_WORDS = 4
# What the reader makes of the words alone. A thumb can tip a count, but never puts a quote on a side.
_LEAST_CERTAINTY = 0.5
_LEAST_FOR_A_POINT = 0.7
_SHORTLIST = 40
# What each adds to a quote's merit. Chances, length and weight enter as logarithms. See docs/scorers.md.
_GRADE_WORTH = np.array([60.0, 0.5, 0.12])  # being right, good and excellent
_TYPICAL, _BORNE_OUT, _LENGTH, _HELPFUL = 6.0, 0.15, 0.3, 0.3
_NOT_ALONE = -0.9  # for being cut short, and for leaning on another sentence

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


def _merits(
    entries: Sequence[Entry], contenders: Sequence[tuple[Mention, Fit]], heading: str, least: float
) -> list[float]:
    """Of the sentences alone. One whose chance of being right is under `least` gets minus infinity."""
    facts = [quote_facts(entries[index], opinion, fit, heading) for (index, opinion), fit in contenders]
    cues = [quote_cues(entries[index], opinion) for (index, opinion), _ in contenders]
    log_chances = -np.logaddexp(0, -scorer("quotes").scores([each.row() for each in facts], cues))
    merit = log_chances @ _GRADE_WORTH + [
        _TYPICAL * math.log(fit.typicality)
        + _BORNE_OUT * fit.borne_out
        + _LENGTH * standing.length
        + _NOT_ALONE * (flaws.needs_context + flaws.unfinished)
        for fit, _, standing, flaws in facts
    ]
    sure: list[float] = np.where(np.exp(log_chances[:, 0]) >= least, merit, -np.inf).tolist()
    return sure


def ranked_quotes(
    game: Game, entries: Sequence[Entry], brief: Brief, weights: Sequence[float] | None = None, least: float = 0.0
) -> Iterator[Quote]:
    """Quotes from different reviewers, best first: right, well put, typical and from helpful reviews.

    Each has at least the chance `least` of being on its side and topic.
    """
    contenders = brief.contenders()
    shown: set[object] = set()
    # Looking at the text is the slow part, so it is done one shortlist at a time.
    for start in range(0, len(contenders), _SHORTLIST):
        shortlist, scored = contenders[start : start + _SHORTLIST], []
        for merit, (mention, _) in zip(_merits(entries, shortlist, brief.heading, least), shortlist, strict=True):
            weight = weights[mention.index] if weights else 0.5 + entries[mention.index].reading.helpfulness
            if merit > -math.inf:
                scored.append((merit + _HELPFUL * math.log(weight), mention))
        for _, (index, opinion) in sorted(scored, key=lambda pair: -pair[0]):
            review = entries[index].review
            text = review.text[opinion.start : opinion.end]
            if (
                shown.isdisjoint((index, text.lower()))
                and (stands_alone(text) or not brief.heading)
                and is_showable(text)
            ):
                shown.update((index, text.lower()))
                yield Quote(text, review.id, review_url(game, review), review.playtime_minutes)


def best_quotes(game: Game, entries: Sequence[Entry], mentions: Sequence[Mention], count: int) -> list[Quote]:
    return list(islice(ranked_quotes(game, entries, Brief(mentions)), count))
