"""Sentences as words with the paper's token and segment features."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Token

from benchmarks.term_taggers.semeval import Offsets, Sentence
from training.semi_markov import Segment

WIDEST = 8


class Word(NamedTuple):
    start: int
    stop: int
    text: str
    tag: str
    chunk: str  # B or I inside a noun phrase, with E added at its end; O outside
    features: list[str]


@dataclass(frozen=True)
class Parsed:
    sentence: Sentence
    words: list[Word]

    def gold(self) -> list[Segment]:
        """The terms to learn from, widened to whole words. Those that no tagger could give are left out."""
        segments: list[Segment] = []
        for start, stop in sorted(self.sentence.terms):
            covered = [index for index, word in enumerate(self.words) if word.start < stop and word.stop > start]
            if 0 < len(covered) <= WIDEST and (not segments or segments[-1].stop <= covered[0]):
                segments.append(Segment(covered[0], covered[-1] + 1))
        return segments

    def offsets(self, segments: Iterable[Segment]) -> set[Offsets]:
        return {(self.words[segment.start].start, self.words[segment.stop - 1].stop) for segment in segments}

    def token_features(self, clusters: Mapping[str, list[str]]) -> Iterator[list[str]]:
        """Each word's own features, and the coarser ones of its neighbours."""
        for index, word in enumerate(self.words):
            features = ["bias", *word.features, *clusters.get(word.text, ())]
            for step in (-2, -1, 1, 2):
                other = self._word(index + step)
                features += [f"{step}word={other.text}", f"{step}tag={other.tag}"]
                if abs(step) == 1:
                    features += [f"{step}{name}" for name in (f"chunk={other.chunk}", *clusters.get(other.text, ()))]
            yield features

    def segment_features(self, start: int, stop: int) -> list[str]:
        """What only a whole segment has. Its first and last words, and their neighbours, come from token_features."""
        if stop > len(self.words):
            return []
        words, before, after = self.words[start:stop], self._word(start - 1), self._word(stop)
        return [
            f"width={len(words)}",
            f"position={4 * start // len(self.words)}",
            f"phrase={' '.join(word.text for word in words)}",
            f"tags={' '.join(word.tag for word in words)}",
            f"chunks={' '.join(word.chunk for word in words)}",
            f"between={before.text} {after.text}",
            f"between tags={before.tag} {after.tag}",
        ]

    def _word(self, index: int) -> Word:
        return self.words[index] if 0 <= index < len(self.words) else Word(0, 0, "", "", "O", [])


def read_opinion_words(folder: Path) -> set[str]:
    lines = (line for path in folder.glob("*-words.txt") for line in path.read_text(encoding="utf-8").splitlines())
    return {line for line in lines if line and not line.startswith(";")}


def parse(sentences: Sequence[Sentence], parser: Language, opinion_words: set[str]) -> list[Parsed]:
    parsed = []
    for sentence, tokens in zip(sentences, parser.pipe(each.text for each in sentences), strict=True):
        chunks = {
            token.i: ("B" if token.i == chunk.start else "I") + ("E" if token.i == chunk.end - 1 else "")
            for chunk in tokens.noun_chunks
            for token in chunk
        }
        words = [_describe(token, chunks.get(token.i, "O"), opinion_words) for token in tokens if not token.is_space]
        parsed.append(Parsed(sentence, words))
    return parsed


def _describe(token: Token, chunk: str, opinion_words: set[str]) -> Word:
    near = [token.head, *token.children, *token.head.children]
    features = [
        f"word={token.lower_}",
        f"lemma={token.lemma_.lower()}",
        f"prefix={token.lower_[:4]}",
        f"suffix={token.lower_[-3:]}",
        f"tag={token.tag_}",
        f"shape={token.shape_}",
        f"chunk={chunk}",
        f"relation={token.dep_}",
        f"head={token.dep_} {token.head.lemma_.lower()}",
        f"opinion={token.lower_ in opinion_words}",
        f"near opinion={token.dep_} {any(other.lower_ in opinion_words for other in near)}",
        *(f"child={child.dep_}" for child in token.children),
    ]
    return Word(token.idx, token.idx + len(token), token.lower_, token.tag_, chunk, features)
