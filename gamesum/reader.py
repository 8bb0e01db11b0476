"""The neural reader: which aspects a sentence judges, and in which direction."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gamesum.aspects import ASPECTS, OVERALL
from gamesum.vocabulary import MODELS

NETWORK_FILE = MODELS / "reader.onnx"
TOKENIZER_FILE = MODELS / "tokenizer.json"

# Chosen on the validation games. A sentence's likeliest aspect needs less than a further one.
_FIRST_THRESHOLD, _THRESHOLD = 0.3, 0.35
_MOST_ASPECTS = 4
MOST_PIECES = 72
_MOST_KNOWN_WORDS = 100_000
# What no heading, Pros and Cons add to the polarity logits. A side of -1 picks the last row.
_HEADING_LOGITS = np.array([[0, 0, 0], [2.5, -1, -1.5], [-1.5, -1, 2.5]], dtype=np.float32)
_BATCH_PIECES = 1024  # small enough for a batch to stay in the processor's cache

Floats = NDArray[np.float32]


class Scores(NamedTuple):
    presence: Floats  # sentence × aspect
    polarity_logits: Floats  # sentence × aspect × polarity, from the words alone
    quotable: Floats

    def polarities(self) -> Floats:
        """The chance of each polarity, supposing that the aspect is present."""
        return _softmax(self.polarity_logits)

    def blind(self) -> Floats:
        """The chance of each aspect and polarity, with the thumb and the heading hidden."""
        chances: Floats = self.presence[:, :, None] * self.polarities()
        return chances


class Finding(NamedTuple):
    sentence: int
    aspect: int
    polarity: int
    certainty: float
    quotable: float


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits.clip(-30, 30))
    shares: Floats = raised / (raised[..., 0] + raised[..., 1] + raised[..., 2])[..., None]
    return shares


def _sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances


class Reader:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the cores are shared out between processes
        self._session = onnxruntime.InferenceSession(str(NETWORK_FILE), options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(TOKENIZER_FILE))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a review is text
        self._start, self._end = self._tokenizer.encode("").ids
        self._known_words: dict[str, list[int]] = {}
        thumb = self._session.get_modelmeta().custom_metadata_map["thumb"]
        self._thumb_logits = np.array(json.loads(thumb), dtype=np.float32)

    def _pieces(self, texts: list[str]) -> list[list[int]]:
        """Tokenizing each distinct word once is several times faster than tokenizing each sentence."""
        if len(self._known_words) > _MOST_KNOWN_WORDS:
            self._known_words = {}
        known = self._known_words
        sentences = [text.lower().split() for text in texts]
        new = list(set(chain.from_iterable(sentences)).difference(known))
        encodings = self._tokenizer.encode_batch_fast(new, add_special_tokens=False)
        known.update(zip(new, [encoding.ids for encoding in encodings], strict=True))
        pieces = [[self._start, *chain.from_iterable(map(known.__getitem__, words))] for words in sentences]
        return [[*own[: MOST_PIECES - 1], self._end] for own in pieces]

    def scores(self, texts: Sequence[str]) -> Scores:
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        pieces = self._pieces(list(distinct))
        # The network takes no padding, so each batch holds sentences of one length.
        by_length = defaultdict(list)
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        presence = np.empty((len(pieces), len(ASPECTS)), dtype=np.float32)
        polarity = np.empty((len(pieces), len(ASPECTS), 3), dtype=np.float32)
        quotable = np.empty(len(pieces), dtype=np.float32)
        for length, same in by_length.items():
            size = _BATCH_PIECES // length
            for start in range(0, len(same), size):
                rows = same[start : start + size]
                batch = np.array([pieces[row] for row in rows], dtype=np.int64)
                presence[rows], polarity[rows], quotable[rows] = self._session.run(None, {"ids": batch})
        order = [distinct[text] for text in texts]
        return Scores(_sigmoid(presence[order]), polarity[order], _sigmoid(quotable[order]))

    def findings(self, texts: Sequence[str], thumbs: Sequence[int], sides: Sequence[int]) -> list[Finding]:
        """The opinions in the sentences. A thumb or a list's side is 1, -1, or 0 where there is none."""
        scores = self.scores(texts)
        context = np.outer(thumbs, self._thumb_logits) + _HEADING_LOGITS[list(sides)]
        informed = _softmax(scores.polarity_logits + context[:, None, :].astype(np.float32))
        polarities = informed.argmax(axis=2)
        chances = scores.presence * np.take_along_axis(informed, polarities[:, :, None], axis=2)[:, :, 0]
        ranks = np.argsort(np.argsort(-chances[:, :OVERALL], axis=1), axis=1)
        chosen = np.zeros(chances.shape, dtype=bool)
        chosen[:, :OVERALL] = (ranks < _MOST_ASPECTS) & (
            chances[:, :OVERALL] >= np.where(ranks == 0, _FIRST_THRESHOLD, _THRESHOLD)
        )
        chosen[:, OVERALL] = (chances[:, OVERALL] >= _THRESHOLD) & ~chosen.any(axis=1)
        sentences, aspects = chosen.nonzero()
        polarities = polarities[sentences, aspects]
        blind = _softmax(scores.polarity_logits[sentences, aspects])[np.arange(len(aspects)), polarities]
        # Rounded, so that the last bits of another processor's arithmetic seldom show.
        certainties = (scores.presence[sentences, aspects] * blind).astype(float).round(3)
        columns = sentences, aspects, polarities, certainties, scores.quotable[sentences].astype(float).round(3)
        return list(map(Finding, *(column.tolist() for column in columns)))


@cache
def reader() -> Reader:
    return Reader()
