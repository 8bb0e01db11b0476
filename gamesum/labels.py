"""Names a point: picks the best of the headings that its reviewers' words allow."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from gamesum.aspects import ASPECTS, OVERALL, POLARITIES
from gamesum.cases import Case, centrality, typicality
from gamesum.headings import Heading, proposed_headings
from gamesum.reader import reader
from gamesum.review import Entry
from gamesum.scorers import log_odds, scorer
from gamesum.text.decency import is_decent
from gamesum.text.phrases import BARE_VERDICTS, NEGATIONS, Phrase, claim_of, kinds_of
from gamesum.text.spelling import Spelling
from gamesum.vocabulary import ADJECTIVE, WORD, lexicon, vocabulary

_SENTENCES_READ = 150
_SENTENCES_FOR_SPELLING = 60
_MOST_TERMS = 6
# A heading's merit: its chances of being acceptable, good and specific, and what its graders did not weigh.
_GRADE_WORTH = np.array([1.0, 1.0, 1.3])
_BACKED, _BORNE_OUT, _BARE, _BLAND = 0.5, 0.9, -0.2, -0.25
_MANY = 10  # reviewers
_LIKELY_FAIR, _LIKELY_GOOD = 0.5, 0.18
_SYNONYMS = 0.78  # the cosine of two terms' vectors
_ABSENCE = frozenset("lack miss missing absent absence zero need wish want remove only few little barely".split())
_VAGUE_SUBJECTS = frozenset({"gameplay", "system", "mode", "mechanic", "design", "lack", "problem"})


class HeadingFacts(NamedTuple):
    """Counts and shares are logarithms. A heading's claim is its terms, less any bare verdict."""

    reviewers: float
    writers: float
    writers_share: float
    backers: float  # reviewers whose sentence holds the whole claim
    backers_share: float
    commonest_term_share: float
    rarest_term_share: float
    quotable_backers: float
    best_backing: float  # the typicality of the best quote that bears it out, as a part of the best quote's
    centrality: float
    typicality: float
    least_salience: float
    most_lift: float
    least_lift: float
    least_focus: float
    most_spread: float
    least_spread: float
    most_lean: float
    least_lean: float
    claimed_terms: int
    unknown_terms: int
    title_terms: int
    words: int
    bare_verdict: bool
    # What the reader makes of the heading alone, in log odds.
    on_side: float
    on_aspect: float
    on_another_aspect: float
    only_a_verdict: float
    specific: float


def _subjects(label: str, adjectives: bool) -> set[str]:
    known = vocabulary()
    stems = {lexicon().stem(word) for word in WORD.findall(label.lower())} - {""}
    narrow = {stem for stem in stems if known.spreads[known.row(stem)] < 0.55}
    return {stem for stem in narrow if adjectives or known.kind(stem) != ADJECTIVE} - _VAGUE_SUBJECTS


def same_subject(label: str, other: str, *, one_aspect: bool = False) -> bool:
    """Whether two labels are about one thing, under any name. "Great story" and "great music" are not.

    Within one aspect an adjective can be the subject: "toxic players" and "toxic community".
    """
    known = vocabulary()
    return label.lower() == other.lower() or any(
        mine == theirs or known.vectors[known.row(mine)] @ known.vectors[known.row(theirs)] > _SYNONYMS
        for mine, theirs in product(_subjects(label, one_aspect), _subjects(other, one_aspect))
    )


def _borne_out(heading: str, quote: str) -> float:
    """Up to 1: how much of a heading the quote says too. Words that go with any aspect count for less."""
    if not quote:
        return 0
    known, words = vocabulary(), WORD.findall(quote.lower().replace("’", "'"))
    said = set(map(lexicon().stem, words))
    if (
        heading.lower().startswith(("no ", "not ", "lack "))
        and NEGATIONS.isdisjoint(words)
        and said.isdisjoint(_ABSENCE)
    ):
        return -1  # "no tutorial" is not what a complaint about a long tutorial says
    parts = {term: 1 - float(known.spreads[known.row(term)]) for term in sorted(claim_of(heading))}
    # A heading must not win by claiming less, as "problems with controls" would over "clunky controls".
    unclaimed = 0.4 * (len(lexicon().terms(heading)) > len(parts))
    held = sum(part for term, part in parts.items() if said.issuperset(term.split("_")))
    return held / (sum(parts.values()) + unclaimed or 1)


class Naming:
    """The wording of one point."""

    def __init__(self, case: Case, entries: Sequence[Entry]) -> None:
        self._case, self._entries = case, entries
        # Short, sure sentences give the cleanest phrases.
        best = sorted(
            case.found, key=lambda each: (each.opinion.end - each.opinion.start) / 600 - each.opinion.certainty
        )
        self._texts = [entries[index].review.text[o.start : o.end] for index, o in best[:_SENTENCES_READ]]

    @cached_property
    def headings(self) -> list[Heading]:
        named = {remark.name for index, _ in self._case.found for remark in self._entries[index].reading.remarks}
        games = {claim for name in named if (claim := claim_of(name))}
        # "Great Hotline Miami" is no point about any game.
        every = proposed_headings(self._case, self._texts)
        return [each for each in every if each.form in ("stock", "plain") or claim_of(each.text) not in games]

    def facts(self) -> list[HeadingFacts]:
        case, known, use = self._case, vocabulary(), self._case.use
        aspect, polarity = ASPECTS.index(case.topic.aspect), POLARITIES.index(case.topic.polarity)
        alone = reader().scores([heading.text for heading in self.headings])
        sides = alone.polarities()[:, aspect, polarity].tolist()
        said = [frozenset(opinion.terms.split()) for _, opinion in case.found]
        best = max([typical for typical, _ in case.quotable], default=1)
        everyone = len(said) + 1
        facts = []
        for heading, side, presence, specific in zip(
            self.headings, sides, alone.presence.tolist(), alone.quotable.tolist(), strict=True
        ):
            claim = claim_of(heading.text) or frozenset({case.topic.aspect})
            backers = sum(map(claim.issubset, said))
            quotes = [typical for typical, terms in case.quotable if claim <= terms]
            counts = [case.counts[term] + 0.3 for term in claim]
            lifts = [math.log(use.lift(term)) for term in claim]
            rows = [known.row(term) for term in claim]
            leans = known.leans[[known.row(term) for term in lexicon().terms(heading.text)] or rows] * case.sign
            facts.append(
                HeadingFacts(
                    math.log(everyone),
                    math.log(heading.writers + 0.3),
                    math.log((heading.writers + 0.3) / (len(self._texts) + 1)),
                    math.log(backers + 0.3),
                    math.log((backers + 0.3) / everyone),
                    math.log(max(counts) / everyone),
                    math.log(min(counts) / everyone),
                    math.log(len(quotes) + 0.3),
                    max(quotes, default=0) / best,
                    centrality(case.topic.centre, claim) ** 0.5,
                    typicality(case.salience, sorted(claim)),
                    math.log(min([case.salience.get(term, 0) for term in claim]) + 0.003),
                    max(lifts),
                    min(lifts),
                    min([use.focus(term, case.topic.aspect) for term in claim]),
                    known.spreads[rows].max(),
                    known.spreads[rows].min(),
                    leans.max(),
                    leans.min(),
                    len(claim),
                    rows.count(-1),
                    len(claim & use.title_terms),
                    len(heading.words),
                    not BARE_VERDICTS.isdisjoint(heading.text.lower().split()),
                    log_odds(side),
                    log_odds(presence[aspect]),
                    log_odds(max(presence[:aspect] + presence[aspect + 1 : OVERALL])),
                    log_odds(presence[OVERALL]),
                    log_odds(specific),
                )
            )
        return facts

    def cues(self, heading: Heading) -> list[str]:
        """What graders like and dislike in the wording itself."""
        words, sign = heading.text.lower().split(), "+" if self._case.sign > 0 else "-"
        shape = " ".join(word if kind in " B" else kind for word, kind in zip(words, kinds_of(words), strict=True))
        cues = [f"form {heading.form}", f"shape {shape}", f"first {words[0]}", f"last {words[-1]}", *words]
        return [
            *cues,
            *(sign + cue for cue in cues),
            f"{sign}{self._case.topic.aspect} {words[0]}",
            " ".join(words) + ".",
        ]

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._texts)

    def _spelt(self, heading: Heading) -> str:
        text = heading.text if heading.form in ("stock", "plain") else self._spelling.of(heading.words)
        return text[0].upper() + text[1:]

    def _is_bland(self, heading: Heading) -> bool:
        """Whether it only gives a verdict on its aspect, as "great gameplay" does, or is a lone word."""
        only_the_aspect = claim_of(heading.text) <= claim_of(self._case.topic.aspect)
        return heading.form == "plain" or only_the_aspect or len(heading.words) == 1

    @cached_property
    def _merits(self) -> list[float]:
        """None at all where no heading is likely to pass: the sentences then seldom make one point."""
        facts = self.facts()
        chances = 1 / (1 + np.exp(-scorer("headings").scores(facts, map(self.cues, self.headings))))
        merits = chances @ _GRADE_WORTH + [
            _BACKED * each.best_backing + _BARE * each.bare_verdict + _BLAND * self._is_bland(heading)
            for heading, each in zip(self.headings, facts, strict=True)
        ]
        # What many say is worth a clumsy heading.
        passes = (
            chances[:, 0].max() >= _LIKELY_FAIR
            if len(self._case.found) >= _MANY
            else chances[:, 1].max() >= _LIKELY_GOOD
        )
        return merits.tolist() if passes else []

    def label(self, quote: str = "") -> str:
        """The best heading, above this quote if one is given. Empty if the point cannot be named."""
        merits = [
            merit + _BORNE_OUT * _borne_out(heading.text, quote)
            for merit, heading in zip(self._merits, self.headings, strict=False)
        ]
        return self._spelt(self.headings[merits.index(max(merits))]) if merits else ""

    def terms(self) -> tuple[str, ...]:
        """The point's most telling terms, as reviewers write them."""
        salience = self._case.salience
        telling = [term for term in sorted(salience, key=lambda t: -salience[t]) if not self._case.use.is_generic(term)]
        forms: dict[str, Counter[Phrase]] = {term: Counter() for term in telling[:_MOST_TERMS]}
        texts = self._texts[:_SENTENCES_FOR_SPELLING]
        for text in texts:
            words = WORD.findall(text.lower())
            for term, first, last in lexicon().spans(words):
                if term in forms:
                    forms[term][tuple(words[first : last + 1])] += 1
        spelling = Spelling(texts)
        spelt = [spelling.of(seen.most_common(1)[0][0]) for seen in forms.values() if seen]
        return tuple(filter(is_decent, spelt))
