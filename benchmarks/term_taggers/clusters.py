"""Word embeddings as discrete features: each word's k-means cluster, at several grains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from benchmarks.term_taggers.encoder import encode
from benchmarks.term_taggers.parsing import Parsed

_MODEL, _LAYER = "sentence-transformers/all-MiniLM-L6-v2", 6
_GRAINS = (30, 100, 400)


def word_clusters(training: Sequence[Parsed], others: Sequence[Parsed], cache: Path) -> dict[str, list[str]]:
    """Clusters the training words, and gives each other word the nearest cluster."""
    known, unseen = (
        {word.text for each in part for word in each.words if word.text.isalpha()} for part in (training, others)
    )
    words = sorted(known) + sorted(unseen - known)
    encoded = encode(words, _MODEL, [_LAYER], cache)
    vectors = normalize(np.array([pieces.states[:, 0].mean(axis=0) for pieces in encoded], dtype=np.float32))
    clusters: dict[str, list[str]] = {word: [] for word in words}
    for grain in _GRAINS:
        nearest = KMeans(grain, random_state=0).fit(vectors[: len(known)]).predict(vectors)
        for word, cluster in zip(words, nearest, strict=True):
            clusters[word].append(f"cluster{grain}={cluster}")
    return clusters
