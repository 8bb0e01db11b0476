"""Finds the phrases in a sentence that could serve as a heading."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gamesum.vocabulary import ADJECTIVE, ADVERB, NOUN, VERB, WORD, lexicon, vocabulary

_CLAUSE_BREAK = re.compile(r"[,;:.!?()\"“”/&+]| [-–—] |\b(?:but|and|because|although|though|however|while|which)\b")
_LEAD_IN = re.compile(
    r"(?:(?:also|plus|so|overall|honestly|just|oh|yes|well|then|still|now|the|an?|some|with|i think|i feel like"
    r"|(?:i )?(?:love|like|enjoy|hate)(?:e?d)?"
    r"|(?:this|the) game(?:'s| is| was| has| can be)?|game (?:is|has)"
    r"|it(?:'s|s| is| was| has| can be)?|this is|there(?:'s|s| is| are)|is|has|very|really|pretty|quite|super) )+"
)
_FILLER = frozenset(
    """very really pretty quite super extremely absolutely just so incredibly actually also still simply completely
    totally truly honestly literally definitely fairly rather kinda utterly overall wise""".split()
)
_BEING = frozenset("is are was were feels feel felt looks look seems seem".split())
# The only function words that a heading may hold. Pronouns and the like tie a phrase to its sentence.
_GLUE = frozenset(
    """the a an of to with for on in at as from no not too many much enough than up out off over after without all
    every is are don't doesn't won't can't cannot do does never get gets keeps well more less few only nothing
    last own your has have behind per""".split()
)
_CANNOT_START = frozenset(
    "of to with for on in at as from than up out off after is are a an the do does has have".split()
)
_BESIDE_THE_POINT = frozenset({"for", "to", "on", "at", "in", "from", "by"})
_CAN_END = frozenset({"up", "out", "off", "well", "do", "enough", "much"})
_QUANTITIES = re.compile(r"(?:(?:lack|lots|tons|plenty|loads|full|variety) of|too (?:many|much)|not enough|no)$")
NEGATIONS = frozenset(
    """not no never nothing isn't aren't isnt arent don't dont doesn't doesnt won't can't cannot
    without hardly nor""".split()
)
# They take a side and say nothing else.
BARE_VERDICTS = frozenset(
    """good great amazing awesome nice excellent fantastic incredible best better cool decent perfect wonderful superb
    brilliant solid fine ok okay fun enjoyable favorite bad terrible horrible awful worst worse poor""".split()
)
_FRAMING = frozenset({"problem", "praise", "game", "lot", "plenty", "ton"})
_NOT_PLAINLY_SAID = NEGATIONS | {"less", "more", "most", "than", "if", "would", "could", "wish"}
# A heading gives the verdict without the rudeness.
_POLITE = dict.fromkeys("trash garbage crap crappy stupid dumb rubbish disgusting pathetic".split(), "poor")
_SUCKS = re.compile(r"\bsucks?\b")
_NOUN_PHRASE = re.compile(f"({ADJECTIVE}?)({NOUN}+)(?:B{ADVERB}?({ADJECTIVE})$)?")
_COMPLEMENT = re.compile(f"{ADJECTIVE} {NOUN}(?!{NOUN})")
_SUBJECT = re.compile(f"(?<!{NOUN}){NOUN}{{1,2}}(?!{NOUN})")
_MOST_WORDS = 5

Phrase = tuple[str, ...]


class Clause(NamedTuple):
    words: list[str]
    kinds: str  # a letter for each word's part of speech: "B" for a form of being, a space for a function word


@lru_cache(maxsize=20_000)
def _kind(word: str) -> str:
    if word in _BEING:
        return "B"
    stem = lexicon().stem(word)
    if not stem:
        return " "
    kind = vocabulary().kind(word if word in vocabulary().rows else stem)
    # After an adjective, "crashes" and "grind" are nouns.
    return NOUN if kind == VERB and not word.endswith("ed") else kind


def kinds_of(words: Iterable[str]) -> str:
    return "".join(map(_kind, words))


def clauses(sentence: str) -> Iterator[Clause]:
    text = _SUCKS.sub("is poor", sentence.lower().replace("’", "'"))
    for clause in _CLAUSE_BREAK.split(text):
        if words := [_POLITE.get(word, word) for word in WORD.findall(clause) if word not in _FILLER]:
            yield Clause(words, kinds_of(words))


def written_phrases(clause: Clause) -> Iterator[Phrase]:
    """A short whole clause, and noun phrases: "the servers are so laggy" gives "laggy servers"."""
    yield from _noun_phrases(*clause)
    for found in _COMPLEMENT.finditer(clause.kinds):  # "fun with friends", "easy to learn"
        words = clause.words[found.start() : found.end()]
        if words[1] in ("with", "to") and _NOT_PLAINLY_SAID.isdisjoint(clause.words):
            yield tuple(words)
    joined = " ".join(clause.words)
    lead_in = _LEAD_IN.match(joined)
    rest = joined[lead_in.end() if lead_in else 0 :].split()
    if _stands_alone(rest) and not clause.kinds.endswith(f"B{ADJECTIVE}"):
        yield tuple(rest)


def subjects(clause: Clause) -> list[Phrase]:
    """The things that the clause names."""
    return [tuple(clause.words[found.start() : found.end()]) for found in _SUBJECT.finditer(clause.kinds)]


def described_things(clause: Clause) -> list[Phrase]:
    """Those that its adjectives may be said of. In "too steep for a beginner", the beginner is not steep."""
    places = [found.span() for found in _SUBJECT.finditer(clause.kinds)]
    return [
        tuple(clause.words[a:b]) for a, b in places if _BESIDE_THE_POINT.isdisjoint(clause.words[max(0, a - 2) : a])
    ]


def adjectives(clause: Clause) -> list[str]:
    """Those that the clause asserts of its subjects. "Fun" is mostly said of the game."""
    if not _NOT_PLAINLY_SAID.isdisjoint(clause.words):
        return []
    return [word for word, kind in zip(*clause, strict=True) if kind == ADJECTIVE and word != "fun"]


@lru_cache(maxsize=20_000)
def claim_of(heading: str) -> frozenset[str]:
    """The terms that a sentence must hold to bear a heading out. Any word will do for a bare verdict."""
    return frozenset(lexicon().terms(heading)) - BARE_VERDICTS - _FRAMING


def _stands_alone(words: list[str]) -> bool:
    stem = lexicon().stem
    return (
        0 < len(words) <= _MOST_WORDS
        and len(set(words)) == len(words)
        and words[0] not in _CANNOT_START
        and (bool(stem(words[-1])) or words[-1] in _CAN_END)
        and all(stem(word) or word in _GLUE for word in words)
    )


def _noun_phrases(words: list[str], kinds: str) -> Iterator[Phrase]:
    for found in _NOUN_PHRASE.finditer(kinds):
        nouns = words[found.start(2) : found.end(2)]
        before = words[max(0, found.start() - 2) : found.start()]
        if len(nouns) > 3:
            continue
        quantity = _QUANTITIES.search(" ".join(before))
        # "It does not have too much content" says the opposite of its last words.
        if not NEGATIONS.isdisjoint(words[: max(0, found.start() - 2)]):
            continue
        if quantity and quantity[0].split()[0] in before:
            yield (*quantity[0].split(), *words[found.start() : found.end(2)])
        elif _NOT_PLAINLY_SAID.isdisjoint(before):
            if found[1]:
                yield (words[found.start()], *nouns)
            if found[3] and before[-1:] not in (["of"], ["in"], ["on"], ["for"], ["to"], ["with"]):
                yield (words[found.start(3)], *nouns)
