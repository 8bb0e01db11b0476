"""The things of a game's own that its reviewers talk about most."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gamesum.aspects import ASPECTS, POLARITIES
from gamesum.digest import TermTally
from gamesum.review import Entry
from gamesum.rivals.titles import is_own, titles_in
from gamesum.terms.synonyms import term_key, words_of
from gamesum.text.decency import is_decent
from gamesum.topics import Mention
from gamesum.vocabulary import NOUN, lexicon, vocabulary

_MOST_TERMS = 12
_FEWEST, _LEAST_SHARE = 5, 0.002
_LEAST_LIFT = 4  # times as often as in a usual game
_NO_PART = frozenset(
    "game series franchise sequel genre buck dollar euro pound quid cent cash grab refund hour".split()
)
_TOGETHER = 0.15  # how much rarer a phrase is taken to be than its rarest word
_COMMON = 0.004  # a word in this share of all games' sentences is no game's own


def by_term(entries: Sequence[Entry]) -> dict[str, list[Mention]]:
    groups = defaultdict(list)
    for index, entry in enumerate(entries):
        for opinion in entry.reading.opinions:
            if opinion.term:
                groups[term_key(opinion.term)].append(Mention(index, opinion))
    return dict(groups)


def _shown(mentions: Sequence[Mention], entries: Sequence[Entry]) -> str:
    """The commonest spelling, with its capitals if it is a name: "MyCareer", "Kraken", but "ghosts"."""
    lowered = Counter(mention.opinion.term.lower() for mention in mentions)
    commonest = min(lowered, key=lambda term: (-lowered[term], term))
    written = Counter(
        opinion.term
        for index, opinion in mentions
        if opinion.term.lower() == commonest
        # A sentence's first capital says nothing.
        and not (
            opinion.term == commonest.capitalize()
            and entries[index].review.text.startswith(opinion.term, opinion.start)
        )
    )
    forms = sorted(written, key=lambda term: (-written[term], term))
    # Few bother with a name's capitals, and fewer with its inner ones.
    cased = next((form for form in forms if form != commonest and not (form.isupper() and len(form) > 4)), commonest)
    return cased if written[cased] >= (0.45 if cased.istitle() else 0.25) * written.total() else commonest


def term_tally(mentions: Sequence[Mention], entries: Sequence[Entry]) -> TermTally:
    positive, neutral, negative = (
        len({index for index, opinion in mentions if opinion.polarity == polarity}) for polarity in POLARITIES
    )
    reviews = len({mention.index for mention in mentions})
    return TermTally(_shown(mentions, entries), reviews, positive, neutral, negative)


def _usual_rate(term: str) -> float:
    """The share of a usual game's sentences that hold the term."""
    known = vocabulary()
    words = words_of(term)
    parts = lexicon().terms(" ".join(words))
    rates = [float(known.rates[known.row(part)]) for part in parts] or [1.0]
    joined = float(known.rates[known.row(lexicon().stem("".join(words)))])  # "game play" is no rarer than "gameplay"
    return max(joined, min(rates) * (_TOGETHER if len(parts) > 1 else 1))


def _is_a_thing_in(game: str, term: str) -> bool:
    """Not the game itself, another game, an aspect or a verdict."""
    known, words = vocabulary(), words_of(term)
    stem = lexicon().stem(words[-1])
    row = known.row(stem)
    verdict = abs(known.leans[row]) > 0.5 and known.kind(words[-1] if words[-1] in known.rows else stem) != NOUN
    whole = stem in _NO_PART or is_own(term, game) or titles_in(term)
    titled = set(lexicon().terms(term)) <= set(lexicon().terms(game))
    return not (verdict or whole or titled or term_key(term) in map(term_key, ASPECTS)) and is_decent(term)


def _candidates(entries: Sequence[Entry], game: str) -> Iterator[tuple[float, TermTally]]:
    opinions = sum([len(entry.reading.opinions) for entry in entries])
    fewest = max(_FEWEST, _LEAST_SHARE * len(entries))
    for mentions in by_term(entries).values():
        # A name that is written only under spoiler tags has no quotable sentence.
        if len(mentions) >= fewest and sum(mention.opinion.quotability > 0 for mention in mentions) >= _FEWEST - 1:
            tally = term_tally(mentions, entries)
            usual = _usual_rate(tally.term)
            lift = len(mentions) / (usual * opinions + 0.5)
            if tally.reviews >= fewest and lift >= _LEAST_LIFT and usual < _COMMON and _is_a_thing_in(game, tally.term):
                yield tally.reviews * math.log(lift) ** 1.5, tally


def _overlap(term: str, other: str) -> bool:
    """ "Kojima" and "Hideo Kojima" would say one thing twice."""
    shorter, longer = sorted(map(term_key, (term, other)), key=len)
    return len(shorter) > 3 and (longer.startswith(shorter) or longer.endswith(shorter))


def most_talked_about(entries: Sequence[Entry], game: str) -> tuple[TermTally, ...]:
    """Terms that many reviewers judge, and that other games' reviewers seldom do."""
    ranked = sorted(_candidates(entries, game), key=lambda pair: (-pair[0], pair[1].term))
    chosen: list[TermTally] = []
    for _, tally in ranked:
        if len(chosen) < _MOST_TERMS and not any(_overlap(tally.term, other.term) for other in chosen):
            chosen.append(tally)
    return tuple(chosen)


def about(entries: Sequence[Entry], term: TermTally | None) -> list[Entry]:
    """The same reviews, with only their opinions of this term if there is one."""
    if term is None:
        return list(entries)
    key = term_key(term.term)

    def narrowed(entry: Entry) -> Entry:
        opinions = tuple([each for each in entry.reading.opinions if each.term and term_key(each.term) == key])
        return replace(entry, reading=replace(entry.reading, opinions=opinions, remarks=()))

    return list(map(narrowed, entries))
