"""Splits reviews into sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.attrs import IS_PUNCT
from spacy.lang.lex_attrs import is_punct
from spacy.pipeline import Sentencizer
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from gamesum.text.layout import lines_of
from gamesum.text.markup import Span, hide_markup

# The reader sees about this much at once, so longer sentences are read in parts.
LONGEST_SENTENCE = 300

_ABBREVIATION = re.compile(r"\(?(?:(?:[a-z]\.){2,}|(?:mr|mrs|dr|st|vs|approx|esp|incl|vol|ver|bros)\.)$", re.IGNORECASE)
_STOP = re.compile(r"[.!?](?=[)\"'”’]{0,3}$)|(?<=[a-z]{2})[.!?](?=[A-Z][a-z ]|I$)")
_MAY_SPLIT = re.compile(r"[.!?][)\"'”’]{0,3}[\sA-Z]")
_PAUSES = (re.compile(r"[;,] | - "), re.compile(r" (?=but |and |because |so )"), re.compile(r" "))
_CHANT = re.compile(r"(.{2,80}?)(?:\W{0,2}\1){3,}", re.IGNORECASE)
_HAS_CONTENT = re.compile(r"[^\W_]")


class Sentence(NamedTuple):
    start: int
    end: int
    text: str  # what the reader is shown
    side: int  # 1 under a Pros heading, -1 under Cons
    whole: bool  # verbatim and complete: not a part, a template's line or a spoiler


class Segmenter:
    """spaCy's vocabulary keeps every word that it meets, so make a new one for each batch of reviews."""

    def __init__(self) -> None:
        # Only sentence ends matter here. Leaving out the other English rules makes tokenizing several times faster.
        self._tokenize = Tokenizer(
            Vocab(lex_attr_getters={IS_PUNCT: is_punct}),
            token_match=_ABBREVIATION.match,
            infix_finditer=_STOP.finditer,
        )
        self._mark_sentences = Sentencizer(punct_chars=[".", "!", "?"])

    def sentences(self, raw: str) -> list[Sentence]:
        """A review's sentences. One that is said again counts once."""
        shown, spoilers = hide_markup(raw)
        found: dict[str, Sentence] = {}
        for line in lines_of(shown):
            for first, last in self._split(shown, line.start, line.end):
                for start, end in _parts(shown, first, _end_of_first_chant(shown, first, last)):
                    text = shown[start:end]
                    if not _HAS_CONTENT.search(text):
                        continue
                    whole = (
                        (start, end) == (first, last)
                        and line.box_heading is None
                        and text == raw[start:end]
                        and not (spoilers and any(a < end and start < b for a, b in spoilers))
                    )
                    if line.box_heading:
                        text = f"{line.box_heading}: {text}"
                    found.setdefault(text.lower(), Sentence(start, end, text, line.side, whole))
        return list(found.values())

    def _split(self, text: str, start: int, end: int) -> list[Span]:
        line = text[start:end]
        if not _MAY_SPLIT.search(line):
            return [(start, end)]
        spans: list[Span] = []
        for sentence in self._mark_sentences(self._tokenize(line)).sents:
            part = line[sentence.start_char : sentence.end_char]
            first = start + sentence.end_char - len(part.lstrip())
            last = start + sentence.start_char + len(part.rstrip(" \t\xa0-*"))
            if first >= last:
                continue
            # "It is fine... until you go online" is one thought.
            if spans and text.endswith("..", 0, spans[-1][1]) and text[first].islower():
                first = spans.pop()[0]
            spans.append((first, last))
        return spans


def _end_of_first_chant(text: str, start: int, end: int) -> int:
    """Where to stop a sentence that only repeats a phrase."""
    if end - start > 40:
        words = text[start:end].lower().split()
        if len(set(words)) < 0.4 * len(words) and (chant := _CHANT.search(text, start, min(end, start + 600))):
            return chant.end(1)
    return end


def _parts(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 3, min(start + LONGEST_SENTENCE - 60, end - 60)
        pause = next(filter(None, (list(pattern.finditer(text, low, high)) for pattern in _PAUSES)), None)
        cut, resume = pause[-1].span() if pause else (high, high)
        yield start, cut
        start = resume
    yield start, end
