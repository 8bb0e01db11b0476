"""Names a point with the phrase that its reviewers use most tellingly."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

from gamesum.aspects import ASPECTS, POLARITIES
from gamesum.clustering import TermUse
from gamesum.reader import reader
from gamesum.render.wording import aspect_in_sentence
from gamesum.review import Entry
from gamesum.text.decency import is_decent
from gamesum.text.phrases import (
    BARE_VERDICTS,
    NEGATIONS,
    Phrase,
    adjectives,
    claim_of,
    clauses,
    subjects,
    written_phrases,
)
from gamesum.text.spelling import Spelling
from gamesum.topics import Mention, Side
from gamesum.vocabulary import ADJECTIVE, NOUN, WORD, lexicon, vocabulary

LONGEST_LABEL = 60
_SENTENCES_READ = 200
_SHORTLIST = 20
_MOST_TERMS = 6
# An adjective and a noun that share a clause count as this much of a writer of "adjective noun".
_PAIRED = 0.3
_AMOUNTS = frozenset({"too", "lack", "lots", "tons", "plenty", "loads", "many", "constant", "frequent", "well"})


# A few who play a complaint down must not speak for all who make it.
_SOFTENERS = frozenset({"minor", "occasional", "small", "little", "slight", "weird"})
_PROBLEMS = "Problems with "
# The aspects whose names are complaints already.
_PLAIN_LABELS = {
    "bugs": ("Few bugs", "Bugs"),
    "cheaters": ("Few cheaters", "Cheaters"),
    "monetization": ("Fair monetization", "Unwelcome monetization"),
}
_VAGUE_SUBJECTS = frozenset({"gameplay", "system", "mode", "mechanic", "design", "lack"})


class _Candidate(NamedTuple):
    merit: float
    words: Phrase
    terms: frozenset[str]
    judges: bool  # whether it takes a side, or only names a thing


class _Said(NamedTuple):
    writers: dict[Phrase, float]  # how many write each phrase, or nearly do
    named: Counter[Phrase]  # how many name each thing
    written: set[Phrase]  # the phrases that someone wrote as they stand


def _terms(words: Phrase) -> frozenset[str]:
    return frozenset(term for term, _, _ in lexicon().spans(words))


def _reads_alone(word: str) -> bool:
    """As "crashes" and "challenging" do, and "crash" does not."""
    return word.endswith("s") or vocabulary().kind(word) == ADJECTIVE


def subject_of(label: str) -> set[str]:
    """The things that a label is about. "Great story" and "great music" share none."""
    known = vocabulary()
    stems = {lexicon().stem(word) for word in WORD.findall(label.removeprefix(_PROBLEMS).lower())}
    nouns = {stem for stem in stems if stem and known.kind(stem) != ADJECTIVE and known.spreads[known.row(stem)] < 0.55}
    return nouns - _VAGUE_SUBJECTS or {label.lower()}


class Naming:
    """The wording of one point, from the sentences that make it."""

    def __init__(
        self, side: Side, centre: Mapping[str, float], found: Sequence[Mention], entries: Sequence[Entry], use: TermUse
    ) -> None:
        self._side, self._centre, self._found, self._use = side, centre, found, use
        self._counts = Counter(" ".join([mention.opinion.terms for mention in found]).split())
        # Short, sure sentences give the cleanest phrases.
        best = sorted(
            found, key=lambda mention: (mention.opinion.end - mention.opinion.start) / 600 - mention.opinion.certainty
        )
        self._texts = [entries[index].review.text[o.start : o.end] for index, o in best[:_SENTENCES_READ]]

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._texts)

    def _share(self, term: str) -> float:
        return self._counts[term] / (len(self._found) + 2)

    def _ownness(self, term: str) -> float:
        """From 0 to 1: how much the term is this game's own word, and a usual one for this point."""
        return min(1.0, max(0.0, math.log(self._use.lift(term)) / 2.5)) * min(1.0, self._share(term) / 0.12)

    def _centrality(self, terms: frozenset[str]) -> float:
        return max([self._centre.get(term, 0) for term in terms], default=0) / max(self._centre.values())

    def _worth(self, term: str) -> float:
        """What a term adds to a heading."""
        if term in BARE_VERDICTS:
            return -0.55
        if term in _SOFTENERS:
            return -0.8
        if term not in vocabulary().rows and self._counts[term] < 3:
            return -1.5  # most likely misspelt
        if vocabulary().kind(term) == ADJECTIVE:
            return 0.05 + 0.4 * self._ownness(term)
        if self._use.is_generic(term):
            return -0.8 if term in ("game", "thing") or term in self._use.title_terms else -0.25
        foreign = term not in self._centre and not self._use.belongs(term, self._side[0])
        return 0.6 * self._ownness(term) - 0.25 * foreign

    def _said(self) -> _Said:
        said = _Said(defaultdict(float), Counter(), set())
        for text in self._texts:
            own: dict[Phrase, float] = {}
            for clause in clauses(text):
                things, written = subjects(clause), list(written_phrases(clause))
                said.named.update(things)
                said.written.update(written)
                if len(clause.words) <= 12:
                    own = {(word, *thing): _PAIRED for word in adjectives(clause) for thing in things} | own
                own |= dict.fromkeys(written, 1.0)
            for phrase, count in own.items():
                said.writers[phrase] += count
        for thing, count in said.named.items():
            said.writers[thing] = max(said.writers[thing], _PAIRED * count)
        return said

    def _judging(self, words: set[str]) -> set[str]:
        """Those of the words that take this point's side by themselves."""
        known = vocabulary()
        praise = self._side[1] == "positive"
        # "Crashes" is a complaint, but "soundtrack" is no praise, however often it stands in one.
        leaning = [
            word
            for word in sorted(words)
            if (lean := known.leans[known.row(lexicon().stem(word))] * (1 if praise else -1)) > 0.3
            and (
                known.kind(word) == ADJECTIVE
                or (not praise and lean > 0.7 and self._use.lift(lexicon().stem(word)) < 8)
            )
        ]
        # The reader expects any mention of servers to be a complaint, so it is asked about an aspect with no slant.
        slants = reader().scores([f"the gameplay is {word}" for word in leaning]).polarities()
        sure = slants[:, ASPECTS.index("gameplay"), POLARITIES.index(self._side[1])] > 0.7
        others = () if praise else (*NEGATIONS, "same") if self._side[0] == "content" else NEGATIONS
        return {*compress(leaning, sure), *_AMOUNTS, *others, *(words & BARE_VERDICTS)}

    def _candidates(self, writers: dict[Phrase, float]) -> list[_Candidate]:
        fewest = 0.3 if len(self._texts) < 15 else 0.6 if len(self._texts) < 60 else 1.2
        on_point = {w: t for w, count in writers.items() if count >= fewest and self._centrality(t := _terms(w))}
        judging = self._judging({word for words in on_point for word in words})
        candidates = []
        for words, terms in on_point.items():
            own = max(map(self._ownness, terms))
            # In "graphical bugs" the first word only narrows what is meant.
            narrows = len(words) > 1 and vocabulary().kind(words[0]) == ADJECTIVE and words[0] not in judging
            merit = (
                0.55 * math.log(writers[words])
                + 1.3 * math.sqrt(self._centrality(terms))
                + sum(map(self._worth, sorted(terms)))
                - (len(words) == 1) * (0.9 if _reads_alone(words[0]) else 1.3)
                - (1.6 - 0.7 * own) * judging.isdisjoint(words)
                - 0.7 * (narrows and not self._ownness(words[0]))
            )
            candidates.append(_Candidate(merit, words, terms, not judging.isdisjoint(words)))
        candidates.sort(key=lambda candidate: (-candidate.merit, candidate.words))
        fit = (c for c in candidates if len(text := " ".join(c.words)) <= LONGEST_LABEL and is_decent(text))
        return list(islice(fit, _SHORTLIST))

    def _checked(self, candidates: list[_Candidate], said: _Said) -> list[_Candidate]:
        """A heading has to make the point by itself, so the reader checks each one out of its context."""
        scores = reader().scores([" ".join(c.words) for c in candidates])
        aspect, polarity = ASPECTS.index(self._side[0]), POLARITIES.index(self._side[1])
        sided, about = scores.polarities()[:, aspect, polarity].tolist(), scores.presence[:, aspect].tolist()
        quotable = [set(o.terms.split()) for _, o in self._found if o.certainty > 0.85 and o.quotability > 0.5]
        checked = []
        for candidate, side, presence in zip(candidates, sided, about, strict=True):
            # What only one or two write has nothing but the reader to vouch for it.
            many = said.writers[candidate.words] > 2 or said.named[candidate.words] > 3
            if side > 0.4 and (many or (presence > 0.4 and (candidate.judges or presence * side > 0.85))):
                # A heading that no good quote bears out claims more than the reader can see.
                claim = claim_of(" ".join(candidate.words))
                backing = min(4, sum(claim <= terms for terms in quotable))
                merit = (
                    candidate.merit + math.log(side) + 0.45 * math.log(presence + 0.02) + 0.6 * math.log(backing + 0.1)
                )
                checked.append(candidate._replace(merit=merit))
        return sorted(checked, key=lambda candidate: -candidate.merit)

    def label(self) -> str:
        said = self._said()
        checked = self._checked(self._candidates(said.writers), said)
        if not checked or checked[0].words == (self._side[0],):  # "Graphics" alone says nothing
            return self._plain_label()
        first = checked[0]
        label = self._spelling.of(first.words)
        only_names = not first.judges and first.words in said.named and self._side[0] not in _PLAIN_LABELS
        if only_names and self._side[1] == "negative":
            return f"{_PROBLEMS}{label}"[:LONGEST_LABEL]
        if only_names and len(first.words) == 1:
            return f"Praise for {label}"
        longer = label + self._addition(first, checked[1:], said)
        label = longer if len(longer) <= LONGEST_LABEL - 10 else label
        return label[0].upper() + label[1:]

    def _addition(self, first: _Candidate, others: list[_Candidate], said: _Said) -> str:
        """A second thing that the point is about: ", too many loot boxes", or " and characters"."""

        def is_new(words: Phrase) -> bool:
            terms = _terms(words)
            return (
                set(words).isdisjoint(first.words)
                and terms.isdisjoint(first.terms)
                and not self._repeats(terms, first.terms)
            )

        for other in others:
            plain = BARE_VERDICTS.isdisjoint(other.words) and len(other.words) > 1
            if (
                plain
                and other.judges
                and self._centrality(other.terms) > 0.2
                and other.merit > max(1.7, first.merit - 0.55)
                and is_new(other.words)
            ):
                return f", {self._spelling.of(other.words)}"
        adjective = first.words[0]
        if first.words[1:] in said.named and vocabulary().kind(adjective) == ADJECTIVE:
            for thing, count in said.named.most_common(12):
                terms = _terms(thing)
                least = 0.07 if max(map(self._ownness, terms)) > 0.6 else 0.14
                fits = (adjective, *thing) in said.written and count >= max(4, least * len(self._texts))
                if fits and terms <= self._centre.keys() and is_new(thing) and is_decent(" ".join(thing)):
                    return f" and {self._spelling.of(thing)}"
        return ""

    def _repeats(self, terms: frozenset[str], others: frozenset[str]) -> bool:
        """Whether two phrases only use synonyms for one thing."""
        words = vocabulary()
        mine, theirs = (words.row(max(sorted(own), key=lambda t: self._centre.get(t, 0))) for own in (terms, others))
        same_root = any(one[:3] == other[:3] or one in other or other in one for one in terms for other in others)
        return same_root or bool(words.vectors[mine] @ words.vectors[theirs] > 0.84)

    def _plain_label(self) -> str:
        aspect, polarity = self._side
        subject = aspect_in_sentence(aspect)
        praise, complaint = _PLAIN_LABELS.get(aspect, (f"Good {subject}", f"{_PROBLEMS}{subject}"))
        label = praise if polarity == "positive" else complaint
        nouns = [term for term in self.terms() if vocabulary().kind(lexicon().stem(term.lower())) == NOUN]
        examples = [noun for noun in nouns if noun.lower()[:4] not in label.lower()][:2]
        longer = f"{label}: {', '.join(examples)}"
        return longer if examples and len(self._found) >= 10 and len(longer) <= LONGEST_LABEL else label

    def terms(self) -> tuple[str, ...]:
        """The point's most telling terms, as reviewers write them."""

        def value(term: str) -> float:
            return self._share(term) * (1 + self._ownness(term)) * (1.5 if term in self._centre else 1)

        telling = [term for term, _ in self._counts.most_common(40) if not self._use.is_generic(term)]
        forms: dict[str, Counter[Phrase]] = {
            t: Counter() for t in sorted(telling, key=value, reverse=True)[:_MOST_TERMS]
        }
        for text in self._texts[:80]:
            words = WORD.findall(text.lower())
            for term, first, last in lexicon().spans(words):
                if term in forms:
                    forms[term][tuple(words[first : last + 1])] += 1
        spelt = [self._spelling.of(seen.most_common(1)[0][0]) for seen in forms.values() if seen]
        return tuple(filter(is_decent, spelt))
