"""Names a point with the phrase that its reviewers use most tellingly."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamesum.aspects import ASPECT_TITLES, ASPECTS, POLARITIES
from gamesum.clustering import TermUse
from gamesum.reader import reader
from gamesum.review import Entry
from gamesum.text.decency import is_decent
from gamesum.text.phrases import Phrase, phrases
from gamesum.topics import Mention, Side
from gamesum.vocabulary import ADJECTIVE, lexicon, vocabulary

LONGEST_LABEL = 60
_SENTENCES_READ = 250
_SHORTLIST = 24
_MOST_TERMS = 6
_CASED_WORD = re.compile(r"[A-Za-z0-9]+(?:['’][A-Za-z]+)?")


class _Candidate(NamedTuple):
    merit: float
    words: Phrase
    terms: frozenset[str]


class Naming:
    """The wording of one point, from the sentences that make it."""

    def __init__(
        self, side: Side, centre: Mapping[str, float], found: Sequence[Mention], entries: Sequence[Entry], use: TermUse
    ) -> None:
        self._side, self._centre, self._use = side, centre, use
        self._reviewers = len(found)
        self._counts = Counter(" ".join([mention.opinion.terms for mention in found]).split())
        surest = sorted(found, key=lambda mention: -mention.opinion.certainty)[: 4 * _SENTENCES_READ]
        step = math.ceil(len(surest) / _SENTENCES_READ) or 1
        self._texts = [entries[index].review.text[o.start : o.end] for index, o in surest[::step]]

    def _value(self, term: str) -> float:
        """What a term adds to a heading: much if many say it and it is this game's own, less than nothing if few do."""
        words = vocabulary()
        share = self._counts[term] / (self._reviewers + 2)
        if self._use.is_generic(term):
            return -0.03 if words.kind(term) == ADJECTIVE else -0.16
        own = 1 + 0.25 * min(2.5, max(-1.0, math.log(self._use.lift(term))))
        if term not in self._centre and not self._use.belongs(term, self._side[0]):
            own *= 0.6
        return math.sqrt(share) * own - (0.08 if words.kind(term) == ADJECTIVE else 0.24)

    def _candidates(self) -> list[_Candidate]:
        written = Counter(phrase for text in self._texts for phrase in dict.fromkeys(phrases(text)))
        candidates = []
        for words, writers in written.items():
            terms = frozenset(term for term, _, _ in lexicon().spans(words))
            if terms.isdisjoint(self._centre):
                continue
            values = sorted(map(self._value, terms), reverse=True)
            merit = values[0] + sum(value if value < 0 else 0.6 * value for value in values[1:])
            merit += 0.07 * math.log(writers) - 0.025 * len(words) - 0.2 * (len(words) == 1)
            candidates.append(_Candidate(merit, words, terms))
        candidates.sort(key=lambda candidate: (-candidate.merit, candidate.words))
        decent = (c for c in candidates if is_decent(text := " ".join(c.words)) and len(text) <= LONGEST_LABEL)
        return [candidate for _, candidate in zip(range(_SHORTLIST), decent, strict=False)]

    def label(self) -> str:
        candidates = self._candidates()
        # A heading has to make the point by itself, so the reader checks each one out of its context.
        chances = reader().scores([" ".join(c.words) for c in candidates]).blind()
        sure = chances[:, ASPECTS.index(self._side[0]), POLARITIES.index(self._side[1])].tolist()
        checked = [c._replace(merit=c.merit + 0.5 * (p - 1)) for c, p in zip(candidates, sure, strict=True) if p > 0.45]
        if not checked:
            return self._plain_label()
        first = max(checked, key=lambda candidate: candidate.merit)
        chosen = [first.words]
        others = [
            c
            for c in checked
            if c.terms.isdisjoint(first.terms)
            and set(c.words).isdisjoint(first.words)
            and c.merit > max(0.3, 0.5 * first.merit)
            and len(" ".join(first.words + c.words)) < LONGEST_LABEL - 10
            and not self._repeats(c.terms, first.terms)
        ]
        if others:
            chosen.append(max(others, key=lambda candidate: candidate.merit).words)
        label = ", ".join(self._spelt(words) for words in chosen)
        return label[0].upper() + label[1:]

    def _repeats(self, terms: frozenset[str], others: frozenset[str]) -> bool:
        """Whether two phrases only use synonyms for one thing."""
        words = vocabulary()
        mine, theirs = ([words.row(max(sorted(own), key=self._value))] for own in (terms, others))
        return bool((words.vectors[mine] @ words.vectors[theirs].T).max() > 0.84)

    def _plain_label(self) -> str:
        title = ASPECT_TITLES[self._side[0]]
        terms = [term for term in self.terms() if term.lower() not in title.lower()][:2]
        return f"{title}: {', '.join(terms)}"[:LONGEST_LABEL] if terms else title

    def terms(self) -> tuple[str, ...]:
        """The point's most telling terms, as reviewers write them."""
        telling = [t for t, _ in self._counts.most_common(40) if not self._use.is_generic(t)]
        best = sorted(telling, key=lambda term: -self._value(term) - 0.1 * (term in self._centre))[:_MOST_TERMS]
        forms: dict[str, Counter[Phrase]] = {term: Counter() for term in best}
        for text in self._texts[:80]:
            words = [word.lower() for word in _CASED_WORD.findall(text)]
            for term, first, last in lexicon().spans(words):
                if term in forms:
                    forms[term][tuple(words[first : last + 1])] += 1
        spelt = [self._spelt(seen.most_common(1)[0][0]) for seen in forms.values() if seen]
        return tuple(filter(is_decent, spelt))

    def _spelt(self, words: Phrase) -> str:
        """The words with the capitals and hyphens that reviewers give them: "MyCareer", "co-op", "DLC"."""
        pattern = re.compile(r"\b" + "[ -]".join(map(re.escape, words)) + r"\b", re.IGNORECASE)
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        gaps: Counter[Phrase] = Counter()
        for text in self._texts:
            lowered = text.lower()
            if text.isupper() or text.istitle() or not any(word in lowered for word in words):
                continue
            if match := pattern.search(text):
                gaps[tuple(re.findall("[ -]", match[0]))] += 1
            for position, word in enumerate(_CASED_WORD.findall(text)):
                if word.lower() in words and (position or not word.istitle()):
                    spellings[word.lower()][word] += 1

        def cased(word: str) -> str:
            marked = [(count, form) for form, count in spellings[word].items() if form != word]
            count, form = max(marked, default=(0, word))
            # Some people capitalise or shout ordinary words, but few bother with a name's inner capitals.
            enough = 0.6 if form.istitle() or (form.isupper() and len(form) > 4) else 0.3
            return form if count > enough * (spellings[word].total() + (len(word) > 3)) else word

        between = gaps.most_common(1)[0][0] if gaps else (" ",) * (len(words) - 1)
        label = "".join(cased(word) + gap for word, gap in zip(words, (*between, ""), strict=True))
        return re.sub(r"\bco op\b", "co-op", label)
