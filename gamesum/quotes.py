"""Chooses the sentences that speak for a point."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gamesum.digest import Game, Quote
from gamesum.review import Entry, Review
from gamesum.text.decency import is_decent
from gamesum.text.phrases import claim_of
from gamesum.topics import Mention
from gamesum.vocabulary import vocabulary

LONGEST_QUOTE = 240
_FEWEST_WORDS = 4
# What the reader makes of the words alone. A thumb can tip a count, but never puts a quote on a side.
_LEAST_CERTAINTY = 0.5
_LEAST_FOR_A_POINT = 0.8  # below this, four in ten were wrong as the one quote under a heading
_SHORTLIST = 40

_READABLE = re.compile(r"[\w \"“”'’‘.,;:!?()%$€£&/+=~…–—™®-]+")
_NEEDS_CONTEXT = re.compile(
    r"(?:and|but|also|however|so|or|plus|then|yet|though|although|because|which|besides|instead|otherwise|still|even"
    r"|anyways?|again|now|lastly|finally|second(?:ly)?|third(?:ly)?|next|furthermore|moreover|additionally|another"
    r"|other than|on top|on the other|in addition|not to mention|with that|that|these|those|he|she|his|her|they|their"
    r"|both|as well|as for|for example|yes|no,|sure|oh|ok|okay|well|edit|update"
    r"|after that|while [^,]*$|it is,|further|other|with the|speaking|yeah|note|ps|p\.s|one being|worse|doing so"
    r"|this (?!game|is a|is one|is the))\b"
    r"|.*\b(?:as (?:i )?(?:said|mentioned|stated)|aforementioned|above"
    r"|the (?:former|latter)|as well\W*$|too\W*$|though\W*$)",
    re.IGNORECASE,
)
_HEDGES = re.compile(r"\b(?:but|however|although|though|despite|except|if|unless|used to|at first|would|could)\b", re.I)
_PLAYED_DOWN = re.compile(
    r"\b(?:(?:was|were|been|got|already|now|easily) (?:\w+ )?(?:fixed|patched|removed)|only (?:\w+ ){0,2}(?:one|once)"
    r"|(?:small|minor) (?:complaint|gripe|nitpick)"
    r"|fixed in|only (?:encountered|had|found)|don['’]?t think"
    r"|nothing (?:major|game)|not a (?:big )?deal|some (?:people|players) (?:say|may|might|complain)|to be fair)",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"(?:[,:;(?-]|\b(?:and|or|but|the|a|of|to|with)|\.\.)$")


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


def _polish(text: str, terms: list[str]) -> float:
    """1 for a sentence that reads well alone; less for each thing that gets in the way."""
    letters = sum(map(str.isalpha, text))
    known = vocabulary().rows
    flaws = [
        (0.25, _NEEDS_CONTEXT.match(text)),
        (0.3, _UNFINISHED.search(text) or text.count("(") != text.count(")") or text.count('"') % 2),
        (0.3, sum(map(str.isupper, text)) > 0.3 * letters),
        (0.5, _HEDGES.search(text)),
        (0.25, _PLAYED_DOWN.search(text)),
        (0.3, re.search(r"10/10\W*$", text)),  # the usual end of a joke
        (0.6, text.count(",") > 3),  # a list of everything
        (0.7, not text[0].isupper()),
        (0.8, re.search(r"!!|\.\.|\bi\b|  | ,", text)),
        (0.85, text[-1] not in ".!"),
    ]
    polish = 0.88 ** sum(term not in known for term in terms)  # most unknown words are misspelt
    for factor, found in flaws:
        if found:
            polish *= factor
    return polish


def ranked_quotes(
    game: Game,
    entries: Sequence[Entry],
    found: Sequence[Mention],
    weights: Sequence[float] | None = None,
    centre: Mapping[str, float] | None = None,
    heading: str = "",
) -> Iterator[Quote]:
    """Quotes from different reviewers, best first: typical of the mentions, sure, readable and from helpful reviews."""
    counts = Counter(" ".join([mention.opinion.terms for mention in found]).split())
    words = vocabulary()
    typical = {
        term: (count / len(found)) ** 0.5 * max(0.0, 0.85 - float(words.spreads[words.row(term)]))
        for term, count in counts.most_common(60)
        if count > 1
    }
    claims = [claim for part in heading.split(", ") if (claim := claim_of(part))]
    heaviest = max(centre.values(), default=0) if centre else 0

    def merit(mention: Mention) -> float:
        entry, opinion = entries[mention.index], mention.opinion
        terms = opinion.terms.split()
        length = opinion.end - opinion.start
        weight = weights[mention.index] if weights is not None else 0.5 + entry.reading.helpfulness
        on_point = max([centre.get(term, 0) for term in terms], default=0) / heaviest if centre and heaviest else 1
        borne_out = max([len(claim.intersection(terms)) / len(claim) for claim in claims], default=0)
        others = [o for o in entry.reading.opinions if o.start == opinion.start and o is not opinion]
        merit: float = (
            (0.1 + sum([typical.get(term, 0) for term in terms])) ** 2
            * (0.25 + on_point**0.5) ** 1.5
            * (1 + 7 * borne_out**2)
            * opinion.certainty**4
            * opinion.quotability**0.7
            * weight**0.5
            * min(1, length / 60, (130 / length) ** 0.8)
            * 0.55 ** len(others)
            * (0.4 if any(other.polarity != opinion.polarity for other in others) else 1)
            # Praise in a review that rejects the game is often sarcasm.
            * (0.4 if opinion.polarity == "positive" and entry.review.voted_up is False else 1)
            # A complaint in a review that recommends it is often played down.
            * (0.75 if opinion.polarity == "negative" and entry.review.voted_up else 1)
        )
        return merit

    eligible = [
        (merit(mention), mention)
        for mention in found
        if mention.opinion.quotability > 0
        and mention.opinion.certainty >= (_LEAST_FOR_A_POINT if heading else _LEAST_CERTAINTY)
        and mention.opinion.end - mention.opinion.start <= LONGEST_QUOTE
    ]
    eligible.sort(key=lambda pair: -pair[0])
    shown: set[object] = set()
    # Looking at the text is the slow part, so it is done one shortlist at a time.
    for start in range(0, len(eligible), _SHORTLIST):
        shortlist = []
        for score, (index, opinion) in eligible[start : start + _SHORTLIST]:
            text = entries[index].review.text[opinion.start : opinion.end]
            shortlist.append((score * _polish(text, opinion.terms.split()), index, text))
        for _, index, text in sorted(shortlist, key=lambda row: -row[0]):
            if shown.isdisjoint((index, text.lower())) and is_showable(text):
                shown.update((index, text.lower()))
                review = entries[index].review
                yield Quote(text, review.id, review_url(game, review), review.playtime_minutes)


def best_quotes(game: Game, entries: Sequence[Entry], mentions: Sequence[Mention], count: int) -> list[Quote]:
    return [quote for _, quote in zip(range(count), ranked_quotes(game, entries, mentions), strict=False)]
