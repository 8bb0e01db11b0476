"""Reads a batch of reviews. This is the heavy step, and the one that worker processes run."""

from collections.abc import Sequence

from gamesum.aspects import ASPECTS, POLARITIES
from gamesum.copies import fingerprint
from gamesum.reader import reader
from gamesum.review import Opinion, Reading, Review
from gamesum.text.screening import screen
from gamesum.text.sentences import Segmenter, Sentence
from gamesum.vocabulary import lexicon
from gamesum.weighting import helpfulness_of

_THUMBS = {True: 1, None: 0, False: -1}


def opinions_of(reviews: Sequence[Review], sentences: Sequence[Sequence[Sentence]]) -> list[tuple[Opinion, ...]]:
    """Each review's opinions, given its sentences."""
    owners = [index for index, own in enumerate(sentences) for _ in own]
    flat = [sentence for own in sentences for sentence in own]
    thumbs = [_THUMBS[reviews[owner].voted_up] for owner in owners]
    opinions: list[list[Opinion]] = [[] for _ in reviews]
    last, terms = -1, ""
    for found in reader().findings([s.text for s in flat], thumbs, [s.side for s in flat]):
        sentence = flat[found.sentence]
        if found.sentence != last:
            last, terms = found.sentence, " ".join(lexicon().terms(sentence.text))
        opinions[owners[found.sentence]].append(
            Opinion(
                ASPECTS[found.aspect],
                POLARITIES[found.polarity],
                sentence.start,
                sentence.end,
                found.certainty,
                found.quotable if sentence.whole else 0.0,
                terms,
            )
        )
    return [tuple(own) for own in opinions]


def read_batch(reviews: Sequence[Review]) -> list[Reading]:
    """One reading per review, in order. A reading does not depend on the rest of the batch."""
    segmenter = Segmenter()
    sentences = [segmenter.sentences(r.text) if r.language in (None, "english") else [] for r in reviews]
    texts = [" ".join([sentence.text for sentence in own]) for own in sentences]
    reasons = [screen(review.language, text) for review, text in zip(reviews, texts, strict=True)]
    sentences = [[] if reason else own for own, reason in zip(sentences, reasons, strict=True)]
    opinions = opinions_of(reviews, sentences)
    helpfulness = helpfulness_of(reviews, sentences, opinions)
    return [
        Reading((), 0.0, reason) if reason else Reading(found, chance, None, fingerprint(text))
        for text, reason, found, chance in zip(texts, reasons, opinions, helpfulness, strict=True)
    ]
