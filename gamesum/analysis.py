"""Reads a batch of reviews. This is the heavy step, and the one that worker processes run."""

from collections.abc import Sequence

from gamesum.aspects import ASPECTS, POLARITIES
from gamesum.copies import fingerprint
from gamesum.reader import reader
from gamesum.review import Opinion, Reading, Review
from gamesum.rivals.remarks import remarks_in
from gamesum.terms.tagger import tagger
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
    texts = [sentence.text for sentence in flat]
    findings = reader().findings(texts, thumbs, [sentence.side for sentence in flat])
    named = tagger().terms(texts, [found.sentence for found in findings], [found.aspect for found in findings])
    for found, term in zip(findings, named, strict=True):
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
                term,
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
    remarks = map(remarks_in, sentences)
    return [
        Reading((), 0.0, reason) if reason else Reading(found, chance, None, fingerprint(text), said)
        for text, reason, found, chance, said in zip(texts, reasons, opinions, helpfulness, remarks, strict=True)
    ]
