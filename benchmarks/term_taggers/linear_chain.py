"""The baseline: CRFsuite's linear-chain CRF over begin, inside and outside tags."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import pycrfsuite

from benchmarks.term_taggers.parsing import Parsed
from training.semi_markov import Segment


def fit_and_tag(
    training: Sequence[Parsed], unseen: Sequence[Parsed], clusters: Mapping[str, list[str]], penalty: float
) -> list[list[Segment]]:
    trainer = pycrfsuite.Trainer(
        params={"c2": penalty, "max_iterations": 60, "feature.possible_states": True}, verbose=False
    )
    for each in training:
        tags = ["O"] * len(each.words)
        for start, stop, _ in each.gold():
            tags[start:stop] = "B" + "I" * (stop - start - 1)
        trainer.append(list(each.token_features(clusters)), tags)
    with tempfile.TemporaryDirectory() as folder:
        model, tagger = str(Path(folder, "model")), pycrfsuite.Tagger()
        trainer.train(model)
        with tagger.open(model):
            tagged = ["".join(tagger.tag(list(each.token_features(clusters)))) for each in unseen]
    return [[Segment(*match.span()) for match in re.finditer("[BI]I*", tags)] for tags in tagged]
