"""Predicts how a careful reader would grade a sentence as the quote under a heading."""

import math
from itertools import pairwise
from typing import NamedTuple

from gamesum.review import Entry, Opinion
from gamesum.scorers import log_odds
from gamesum.text.flaws import Flaws, flaws_of
from gamesum.text.phrases import claim_of
from gamesum.vocabulary import WORD, vocabulary

_DIRECTIONS = frozenset("no not too much many few little enough lack".split())


class Fit(NamedTuple):
    """How well a sentence's terms suit its point, each from 0 to 1."""

    typicality: float
    centrality: float
    borne_out: float  # the part of the heading's claim that they hold
    subject_named: float  # the same, of the claim's most telling term alone


class Echo(NamedTuple):
    """How closely a sentence follows its heading's own words, each from 0 to 1."""

    words: float  # function words too: "too much loot" and "too little loot" have the same terms
    direction: float  # the same, of the words that set a direction
    nearness: float  # how near in meaning its terms come to those of the claim


class Standing(NamedTuple):
    """What the reader found in a sentence, and around it."""

    certainty: float
    quotability: float
    length: float
    terms: int
    unknown_terms: int  # mostly misspelt
    with_the_side: float  # the strongest lean of a term towards the point's side
    against_the_side: float
    other_opinions: int
    surer_opinion: bool
    other_side: bool
    complaint: bool
    complaint_in_recommendation: bool  # often played down
    praise_in_rejection: bool  # often sarcasm
    opens_review: bool
    echoed: bool  # the review says the same of the aspect elsewhere
    contradicted: bool


class QuoteFacts(NamedTuple):
    """The review's helpfulness is weighed apart from these."""

    fit: Fit
    echo: Echo
    standing: Standing
    flaws: Flaws

    def row(self) -> tuple[float, ...]:
        return (*self.fit, *self.echo, *self.standing, *self.flaws)


def _echo(heading: str, text: str, rows: list[int]) -> Echo:
    known, wanted, words = vocabulary(), set(WORD.findall(heading.lower())), WORD.findall(text.lower())
    claim, directions = [known.row(term) for term in sorted(claim_of(heading))], wanted & _DIRECTIONS
    return Echo(
        len(wanted.intersection(words)) / len(wanted) if wanted else 0.5,
        len(directions.intersection(words)) / len(directions) if directions else 1,
        float((known.vectors[claim] @ known.vectors[rows].T).max(axis=1).mean()) if claim and rows else 0.8,
    )


def quote_facts(entry: Entry, opinion: Opinion, fit: Fit, heading: str) -> QuoteFacts:
    known, terms, complaint = vocabulary(), opinion.terms.split(), opinion.polarity == "negative"
    rows = [known.row(term) for term in terms]
    leans = (known.leans[rows] * (-1 if complaint else 1)).tolist()
    beside = [o for o in entry.reading.opinions if o.start == opinion.start and o.aspect != opinion.aspect]
    elsewhere = {o.polarity for o in entry.reading.opinions if o.start != opinion.start and o.aspect == opinion.aspect}
    standing = Standing(
        log_odds(opinion.certainty),
        log_odds(opinion.quotability),
        math.log(opinion.end - opinion.start),
        len(terms),
        rows.count(-1),
        max(leans, default=0),
        min(leans, default=0),
        len(beside),
        any(other.certainty > opinion.certainty for other in beside),
        any(other.polarity != opinion.polarity for other in beside),
        complaint,
        complaint and entry.review.voted_up is True,
        not complaint and entry.review.voted_up is False,
        opinion.start < 3,
        opinion.polarity in elsewhere,
        bool(elsewhere - {opinion.polarity}),
    )
    text = entry.review.text[opinion.start : opinion.end]
    return QuoteFacts(fit, _echo(heading, text, rows), standing, flaws_of(text))


def quote_cues(entry: Entry, opinion: Opinion) -> list[str]:
    words = WORD.findall(entry.review.text[opinion.start : opinion.end].lower().replace("’", "'"))
    sign = "-" if opinion.polarity == "negative" else "+"
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *words, "$"])]
    return list(dict.fromkeys([f"{sign}{opinion.aspect}:", *words, *(sign + word for word in words), *pairs]))
