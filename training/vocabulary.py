"""Builds the shipped vocabulary: dictionary forms, parts of speech, phrases, usual rates and word vectors."""

import logging
import random
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
import spacy
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from spacy.lang.en.stop_words import STOP_WORDS

from gamesum.aspects import ASPECTS
from gamesum.vocabulary import ADJECTIVE, ADVERB, LINKS, NOUN, VERB, VOCABULARY_FILE, WORD, Lexicon
from training import corpus, unlabelled
from training.corpus import Example

log = logging.getLogger(__name__)
_KINDS = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB, "ADV": ADVERB}
# On spaCy's list, yet they carry a point in a review.
_NOT_STOP_WORDS = {"empty", "full", "alone", "same", "move", "side", "top", "first", "third"}
_INFORMAL = "dont doesnt didnt cant wont isnt wasnt arent im ive id youre theyre thats theres u ur lol etc idk imo tho"
_FUNCTION_WORDS = (STOP_WORDS - _NOT_STOP_WORDS) | set(_INFORMAL.split())
_DIMENSIONS = 96


def _tags(examples: list[Example], work: Path) -> dict[str, tuple[str, str]]:
    """Each word's commonest dictionary form and part of speech."""
    saved = work / "tags.json"
    if not saved.exists():
        seen: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        texts = [e.text.lower() for e in random.sample(examples, 70_000)]
        for doc in spacy.load("en_core_web_sm", exclude=["ner", "parser"]).pipe(texts, batch_size=256):
            for token in doc:
                seen[token.text][token.lemma_, _KINDS.get(token.pos_, ADVERB)] += 1
        tags = {word: uses.most_common(1)[0][0] for word, uses in seen.items() if uses.total() >= 2}
        saved.write_bytes(msgspec.json.encode(tags))
    return msgspec.json.decode(saved.read_bytes(), type=dict[str, tuple[str, str]])


def _stems(tags: dict[str, tuple[str, str]]) -> dict[str, str]:
    stems = {}
    for word, (lemma, _) in tags.items():
        if word.isalpha() and word.isascii() and lemma.isalpha() and len(word) > 1:
            stems[word] = "" if lemma in _FUNCTION_WORDS else lemma
    # The tagger leaves some plurals alone.
    for word, stem in stems.items():
        if stem == word and len(word) > 3 and word.endswith("s") and word[-2] != "s" and stems.get(word[:-1]):
            stems[word] = stems[word[:-1]]
    return stems | dict.fromkeys(sorted(_FUNCTION_WORDS), "")


def _phrases(examples: list[Example], lexicon: Lexicon, kinds: dict[str, str]) -> frozenset[str]:
    """Pairs of stems that stand together far more often than chance, in many games."""
    singles: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    games: dict[tuple[str, str], set[str]] = defaultdict(set)
    for example in examples:
        for clause in example.text.lower().split(","):
            stems = [lexicon.stem(word) for word in WORD.findall(clause) if word not in LINKS - {"and"}]
            singles.update(stems)
            for pair in pairwise(stems):
                if all(pair):
                    pairs[pair] += 1
                    games[pair].add(example.game)
    total = singles.total()
    found = set()
    for (first, second), count in pairs.items():
        if count < 30 or len(games[first, second]) < 8 or ADVERB in (kinds.get(first), kinds.get(second)):
            continue
        attraction = np.log(count * total / (singles[first] * singles[second])) / -np.log(count / total)
        # "Great story" must stay two terms, so a pair with an adjective or a verb has to be nearly fixed.
        both_nouns = kinds.get(first, NOUN) == kinds.get(second, NOUN) == NOUN
        if attraction >= (0.36 if both_nouns else 0.48) and "game" not in (first, second):
            found.add(f"{first}_{second}")
    return frozenset(found)


def _vectors(counts: "np.ndarray") -> NDArray[np.int8]:
    """Terms that share sentences with the same other terms lie close together."""
    together = (counts.T @ counts).tocoo().astype(np.float32)
    totals = np.asarray(together.sum(axis=1)).ravel()
    smoothed = totals**0.75 / (totals**0.75).sum()
    association = np.log(together.data / (totals[together.row] * smoothed[together.col]))
    together.data = (association.clip(min=0) * together.data / (together.data + 2)).astype(np.float32)
    together.eliminate_zeros()
    left, strengths, _ = randomized_svd(normalize(together.tocsr()), _DIMENSIONS + 1, n_iter=4, random_state=0)
    # The first direction is frequency, not meaning.
    vectors: NDArray[np.int8] = (normalize(left[:, 1:] * strengths[1:] ** 0.5) * 127).round().astype(np.int8)
    return vectors


def _leans_and_spreads(labelled: list[Example], vectorizer: CountVectorizer) -> tuple[np.ndarray, np.ndarray]:
    labelled = [e for e in labelled if e.labels]
    counts = vectorizer.transform([e.text for e in labelled]).T
    signs = np.array([[sum(a[-1] == s for a in e.labels or ()) / len(e.labels or "-") for s in "+-"] for e in labelled])
    praise, complaint = (counts @ (signs / signs.mean(axis=0) / 2)).T
    aspects = np.array([[any(a[:-1] == name for a in e.labels or ()) for name in ASPECTS] for e in labelled], float)
    aspects /= aspects.sum(axis=1, keepdims=True)
    usual = aspects.mean(axis=0)
    seen = counts @ aspects
    share = (seen + 8 * usual) / (seen.sum(axis=1, keepdims=True) + 8)
    # The overlap with the aspects' usual mix. A term that is rarely labelled is given the benefit of the doubt.
    evidence = seen.sum(axis=1) / (seen.sum(axis=1) + 8)
    spreads = np.minimum(share, usual).sum(axis=1) * evidence + 0.4 * (1 - evidence)
    return (praise - complaint) / (praise + complaint + 3), spreads


def packed(strings: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def build(data: Path, work: Path) -> None:
    examples = unlabelled.sentences(data, work)
    tags = _tags(examples, work)
    stems = _stems(tags)
    kinds = {stem: tags[word][1] for word, stem in stems.items() if stem} | {w: k for w, (_, k) in tags.items()}
    lexicon = Lexicon(stems, _phrases(examples, Lexicon(stems, frozenset()), kinds))

    vectorizer = CountVectorizer(analyzer=lexicon.terms, min_df=20, dtype=np.float32)
    counts = vectorizer.fit_transform([e.text for e in examples])
    games = np.array([e.game for e in examples])
    by_game = np.vstack([np.asarray(counts[games == game].mean(axis=0)) for game in sorted(set(games))])
    widespread = (by_game > 0).sum(axis=0) >= 4
    terms = vectorizer.get_feature_names_out()[widespread].tolist()
    # Capped per game, so that one game's own word does not look usual.
    rates = np.minimum(by_game, np.quantile(by_game, 0.97, axis=0)).mean(axis=0)[widespread].clip(min=2e-6)

    labelled, _ = corpus.split(corpus.all_labels(data))
    leans, spreads = _leans_and_spreads(labelled, CountVectorizer(analyzer=lexicon.terms, vocabulary=terms))
    np.savez_compressed(
        VOCABULARY_FILE,
        words=packed(list(stems)),
        stems=packed(list(stems.values())),
        terms=packed(terms),
        kinds=packed(["".join(kinds.get(term, NOUN) for term in terms) + NOUN]),
        rates=np.append(rates, 2e-6).astype(np.float32),
        leans=np.append(leans, 0).astype(np.float32),
        spreads=np.append(spreads, 0.4).astype(np.float32),
        vectors=np.vstack([_vectors(counts[:, widespread]), np.zeros((1, _DIMENSIONS), np.int8)]),
    )
    log.info("%d sentences, %d words, %d terms", len(examples), len(stems), len(terms))
