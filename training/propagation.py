"""Double propagation (Qiu, Liu, Bu and Chen, 2009): opinion words find the things they judge, and those find more."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc, Token

Span = tuple[int, int]  # of characters

_NOUNS, _ADJECTIVES = ("NOUN", "PROPN"), ("ADJ",)
# The relations that the rules call MR. spaCy hangs "great" in "the screen is great" on the verb, as acomp.
_MODIFYING = frozenset({"amod", "nsubj", "nsubjpass", "dobj", "acomp", "attr", "oprd"})
_SUBJECT_OR_OBJECT = frozenset({"nsubj", "dobj"})
# These are judged all the time, and are no part of any product.
_EMPTY_NOUNS = frozenset(
    """thing stuff lot bit way time one part kind sort type amount number ton people person anything something
    everything nothing reason fact point problem issue job day week month year hour minute review idea""".split()
)
_MOST_WORDS = 3


class Parsed(NamedTuple):
    """What the rules need of one sentence. Words are lower-case lemmas."""

    links: list[tuple[str, str]]  # the first, once known, makes the second known; each starts with its role
    nouns: list[tuple[str, Span, bool]]  # a noun, its phrase, and whether anything is said of it


def seed_words(data: Path) -> set[str]:
    """Hu and Liu's opinion lexicon."""
    files = sorted((data / "public/liu-lexicon").glob("*-words.txt"))
    lines = (line.strip() for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return {line for line in lines if line and not line.startswith(";")}


def _target(token: Token) -> str:
    return f"F {token.lemma_.lower()}"


def _opinion(token: Token) -> str:
    return f"O {token.lemma_.lower()}"


def _is_noun(token: Token) -> bool:
    return token.pos_ in _NOUNS and token.dep_ != "compound" and token.lemma_.lower() not in _EMPTY_NOUNS


def _judgements(doc: Doc) -> Iterator[tuple[Token, Token]]:
    """Each word that may be an opinion, with a noun that it bears on: directly, or through a shared head."""
    for head in doc:
        children = [child for child in head.children if child.dep_ in _MODIFYING]
        pairs = [*((head, child) for child in children), *((child, head) for child in children)]
        pairs += permutations(children, 2)
        # "iPod is the best player": the subject shares its verb with the noun that "best" modifies.
        for complement in (child for child in children if child.dep_ == "attr"):
            words = [word for word in complement.children if word.dep_ == "amod"]
            pairs += [(word, child) for word in words for child in children if child.dep_ == "nsubj"]
        yield from ((word, noun) for word, noun in pairs if _is_noun(noun) and word.pos_ in ("ADJ", "VERB"))


def _peers(doc: Doc) -> Iterator[tuple[Token, Token]]:
    """Words that are conjoined, or that hang on one head in the same way."""
    for token in doc:
        if token.dep_ == "conj":
            yield from permutations((token, token.head))
        for one, other in permutations([child for child in token.children if child.dep_ in _MODIFYING], 2):
            if one.dep_ == other.dep_ or (token.lemma_ == "have" and {one.dep_, other.dep_} == _SUBJECT_OR_OBJECT):
                yield one, other


def _phrase(noun: Token) -> Span:
    first = noun
    while first.i and noun.i - first.i < _MOST_WORDS - 1 and first.nbor(-1).dep_ == "compound":
        first = first.nbor(-1)
    return first.idx, noun.idx + len(noun)


def parsed(doc: Doc) -> Parsed:
    links = []
    for word, noun in _judgements(doc):
        links.append((_opinion(word), _target(noun)))  # R1
        if word.pos_ in _ADJECTIVES:
            links.append((_target(noun), _opinion(word)))  # R2
    for one, other in _peers(doc):
        if _is_noun(one) and _is_noun(other):
            links.append((_target(one), _target(other)))  # R3
        elif one.pos_ in _ADJECTIVES and other.pos_ in _ADJECTIVES:
            links.append((_opinion(one), _opinion(other)))  # R4
    linked = {second for _, second in links}
    nouns = [(_target(token), _phrase(token), _target(token) in linked) for token in doc if _is_noun(token)]
    return Parsed(links, nouns)


def parse(texts: Iterable[str]) -> list[Parsed]:
    return [parsed(doc) for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(texts, batch_size=128)]


def propagate(sentences: list[Parsed], seeds: Iterable[str], *, rounds: int = 100) -> set[str]:
    """Applies the rules until they find nothing new. Gives all the opinion words and targets, with their roles."""
    leads_to = defaultdict(set)
    for sentence in sentences:
        for first, second in sentence.links:
            leads_to[first].add(second)
    known = new = {f"O {word}" for word in seeds}
    while new and rounds:
        new = {second for first in new for second in leads_to[first]} - known
        known, rounds = known | new, rounds - 1
    return known


def targets(sentences: list[Parsed], seeds: Iterable[str], *, fewest: int = 2, rounds: int = 100) -> list[list[Span]]:
    """Each sentence's targets, for the sentences about one product. A noun judged under `fewest` times is pruned."""
    known = propagate(sentences, seeds, rounds=rounds)
    judged = Counter(second for sentence in sentences for first, second in set(sentence.links) if first in known)
    return [
        [
            span
            for noun, span, is_linked in sentence.nouns
            if noun in known and judged[noun] >= (1 if is_linked else fewest)
        ]
        for sentence in sentences
    ]
