"""Trains the shipped term tagger: first on double propagation's labels, then on our own model-labelled sentences."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy import optimize, sparse

from gamesum.aspects import ASPECTS
from gamesum.rivals.titles import titles_in
from gamesum.terms import segments
from gamesum.terms.segments import ROLES, TOKEN, WIDEST, Floats
from gamesum.terms.tagger import TAGGER_FILE, Tagger
from training import corpus, propagation, semi_markov
from training.corpus import Example
from training.propagation import Span
from training.semi_markov import Segment
from training.vocabulary import packed

log = logging.getLogger(__name__)
TERM_LABELS = Path(__file__).with_name("term-labels.tsv")

_PROPAGATED_SENTENCES = 12_000
_FEWEST_GAMES = 4  # a rarer word gets no weight of its own, so that the tagger learns to do without
# The game as a whole is judged most of all, and is not a term.
_WHOLE = frozenset("game title experience series genre franchise fun hour money fan potential version".split())
# Chosen by cross-validation on the labelled sentences of the games that are not kept for validation.
_PULL_TO_ZERO, _PULL_TO_FIRST, _KEPT_OF_FIRST, _EAGERNESS = 1.0, 2.0, 0.4, 0.5
_BATCH = 500
_NO_TRANSITIONS = np.zeros((2, 2))


class Tagged(NamedTuple):
    text: str
    spans: list[Span]


def own_labels(data: Path) -> tuple[list[Tagged], list[Tagged]]:
    """The sentences to learn from, and those of the validation games."""

    def tagged(example: Example) -> Tagged:
        pairs = (label.split(":") for label in example.labels or ())
        return Tagged(example.text, [(int(start), int(end)) for start, end in pairs])

    learned, held_out = corpus.split(corpus.extra_labels(data, TERM_LABELS))
    return list(map(tagged, learned)), list(map(tagged, held_out))


def without_games(text: str, spans: list[Span]) -> Tagged:
    named = titles_in(text)
    spans = [(a, b) for a, b in spans if text[a:b].lower().split()[-1].removesuffix("s") not in _WHOLE]
    return Tagged(text, [(a, b) for a, b in spans if not any(a < end and start < b for start, end in named)])


def propagated_labels(data: Path, work: Path, examples: list[Example]) -> list[Tagged]:
    saved = work / "propagated-terms.json"
    if not saved.exists():
        texts = [e.text for e in examples if e.labels and "overall" not in e.labels[0] and len(e.text) < 200]
        random.Random(0).shuffle(texts)
        texts = texts[:_PROPAGATED_SENTENCES]
        found = propagation.targets(propagation.parse(texts), propagation.seed_words(data))
        saved.write_bytes(msgspec.json.encode(list(map(without_games, texts, found))))
    return msgspec.json.decode(saved.read_bytes(), type=list[Tagged])


def gold_segments(sentence: Tagged) -> list[Segment]:
    """The spans that fall on the tagger's tokens."""
    tokens = list(TOKEN.finditer(sentence.text))
    starts = {token.start(): place for place, token in enumerate(tokens)}
    stops = {token.end(): place + 1 for place, token in enumerate(tokens)}
    found: list[Segment] = []
    for a, b in sorted(sentence.spans):
        if a in starts and b in stops and stops[b] - starts[a] <= WIDEST and (not found or found[-1].stop <= starts[a]):
            found += [Segment(starts[a], stops[b])] * all(t[0][0].isalnum() for t in tokens[starts[a] : stops[b]])
    return found


def feature_names(examples: list[Example]) -> list[str]:
    games_by_word, games = defaultdict(set), defaultdict(set)
    for example in examples:
        for word in TOKEN.findall(example.text):
            games_by_word[word].add(example.game)
    for word, own in games_by_word.items():
        for feature in segments.features(word):
            games[feature] |= own
    return sorted({"word "} | {feature for feature, own in games.items() if feature and len(own) >= _FEWEST_GAMES})


def _holding(rows: Sequence[Sequence[str]], names: list[str]) -> sparse.csr_array:
    """A matrix of which row holds which feature."""
    columns = {name: column for column, name in enumerate(names)}
    cells = [(row, columns[name]) for row, own in enumerate(rows) for name in set(own) if name in columns]
    return sparse.csr_array((np.ones(len(cells)), np.array(cells).T), shape=(len(rows), len(names)))


def affinities(examples: list[Example], names: list[str]) -> Floats:
    """How much more often each word stands in a sentence about each aspect than in any sentence, as a log ratio."""
    examples = [example for example in examples if example.labels]
    words = _holding([[f"word {word}" for word in TOKEN.findall(e.text.lower())] for e in examples], names)
    aspects = _holding([[label[:-1] for label in e.labels or ()] for e in examples], list(ASPECTS)).toarray()
    aspects /= aspects.sum(axis=1, keepdims=True)
    usual, seen = aspects.mean(axis=0), words.T @ aspects
    return np.log((seen + 10 * usual) / (seen.sum(axis=1, keepdims=True) + 10) / usual).round(1).astype(np.float32)


def fit(sentences: list[Tagged], names: list[str], prior: Floats, pull: float, steps: int = 60) -> Floats:
    """The likeliest weights, under a normal prior around `prior`."""
    sentences = sorted(sentences, key=lambda sentence: len(TOKEN.findall(sentence.text)))
    tokens = segments.tokenize([sentence.text for sentence in sentences])
    word_features = _holding(list(map(segments.features, tokens.words)), names)
    token_features = word_features[tokens.ids].T.tocsr()
    lengths = np.diff(tokens.starts) - len(segments.GAP)
    gold = list(map(gold_segments, sentences))

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(prior.shape)
        scores = segments.segment_scores(word_features @ weights, tokens)
        value, by_segment = pull / 2 * ((weights - prior) ** 2).sum(), np.zeros(scores.shape)
        for first in range(0, len(sentences), _BATCH):
            batch = slice(first, first + _BATCH)
            inside = np.arange(lengths[batch].max()) < lengths[batch, None]
            places = (tokens.starts[:-1][batch, None] + np.arange(inside.shape[1]))[inside]
            padded = np.zeros((*inside.shape, WIDEST, 2))
            padded[inside, :, 1] = scores[places]
            found = semi_markov.loss(padded, _NO_TRANSITIONS, lengths[batch], gold[batch])
            value += found.value
            by_segment[places] = found.score_gradient[inside, :, 1]
        by_role = np.zeros((len(scores), len(ROLES)))
        for width in range(1, WIDEST + 1):
            for role, distance in segments.parts(width):
                by_role[:, role] += np.roll(by_segment[:, width - 1], distance)
        return value, (token_features @ by_role + pull * (weights - prior)).ravel()

    best = optimize.minimize(loss, prior.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": steps})
    return best.x.reshape(prior.shape).astype(np.float32)


def eager(weights: Floats, names: list[str], amount: float = _EAGERNESS) -> Floats:
    """Every term gains a little: the likeliest segmentation leaves out each term that is less likely than not."""
    weights = weights.copy()
    weights[[name.startswith("shape ") for name in names], segments.BEFORE] += amount
    return weights


def span_scores(tagger: Tagger, sentences: list[Tagged]) -> tuple[float, float, float]:
    """Precision, recall and F1 of exact spans."""
    tokens = segments.tokenize([sentence.text for sentence in sentences])
    found = set(zip(*segments.best_segments(tagger.scores(tokens)), strict=True))
    gold = {
        (at + a, at + b) for at, own in zip(tokens.starts, sentences, strict=False) for a, b, _ in gold_segments(own)
    }
    right = len(found & gold)
    return right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))


def train(data: Path, work: Path) -> None:
    examples, _ = corpus.split(corpus.extra_labels(data))
    names = feature_names(examples)
    aspects = affinities(examples, names)
    learned, held_out = own_labels(data)
    nothing = np.zeros((len(names), len(ROLES)), dtype=np.float32)
    first = fit(propagated_labels(data, work, examples), names, nothing, _PULL_TO_ZERO)
    both = eager(fit(learned, names, _KEPT_OF_FIRST * first, _PULL_TO_FIRST), names).astype(np.float16)
    alone = eager(fit(learned, names, nothing, _PULL_TO_ZERO), names)
    for source, weights in (("double propagation", first), ("our own", alone), ("both", both.astype(np.float32))):
        scores = span_scores(Tagger(names, weights, aspects), held_out)
        log.info("Labels from %s: precision %.2f, recall %.2f, F1 %.2f", source, *scores)
    np.savez_compressed(TAGGER_FILE, features=packed(names), weights=both, affinities=aspects.astype(np.float16))
