"""SemEval's sentences with their aspect terms, and the exact-match score."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

Offsets = tuple[int, int]


class Sentence(NamedTuple):
    text: str
    terms: frozenset[Offsets]
    source: str  # its review where the file names one, or else its own text


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def read_sentences(path: Path) -> list[Sentence]:
    """Reads the 2014 or the 2015 format. As in the 2015 task, a target counts once, and an implicit one not at all."""
    root = ElementTree.parse(path).getroot()
    reviews = {each: review.attrib["rid"] for review in root.iter("Review") for each in review.iter("sentence")}
    sentences = []
    for element in root.iter("sentence"):
        text = element.findtext("text", "")
        marks = [
            *element.iter("aspectTerm"),
            *(each for each in element.iter("Opinion") if each.get("target") != "NULL"),
        ]
        terms = frozenset((int(mark.attrib["from"]), int(mark.attrib["to"])) for mark in marks)
        sentences.append(Sentence(text, terms, reviews.get(element, text)))
    return sentences


def is_validation(sentence: Sentence) -> bool:
    """A fifth of a training set, with no review on both sides."""
    return zlib.crc32(sentence.source.encode()) % 5 == 0


def exact_match(sentences: Sequence[Sentence], found: Sequence[set[Offsets]]) -> Score:
    """Percentages over all terms. A term is right only if both its character offsets are."""
    right = sum(len(sentence.terms & terms) for sentence, terms in zip(sentences, found, strict=True))
    if not right:
        return Score(0, 0, 0)
    wanted, given = sum(len(sentence.terms) for sentence in sentences), sum(map(len, found))
    return Score(100 * right / given, 100 * right / wanted, 200 * right / (given + wanted))
