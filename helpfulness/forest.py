"""A random forest as plain arrays, which need no scikit-learn to run."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Forest(NamedTuple):
    """The nodes of all trees in one row. A leaf is its own child."""

    roots: NDArray[np.int32]
    features: NDArray[np.int16]
    thresholds: NDArray[np.float32]
    children: NDArray[np.int32]  # node × (at or below the threshold, above it)
    values: NDArray[np.float32]
    depth: NDArray[np.int32]

    def _descend(self, table: NDArray[np.float64]) -> Iterator[NDArray[np.int32]]:
        """The node that each row has reached in each tree, level by level."""
        cells = table.astype(np.float32).ravel()  # scikit-learn compares in single precision
        row_starts = np.arange(len(table))[:, None] * table.shape[1]
        nodes = np.tile(self.roots, (len(table), 1))
        yield nodes
        for _ in range(int(self.depth)):
            above = cells.take(row_starts + self.features.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(2 * nodes + above)
            yield nodes

    def predict(self, table: NDArray[np.float64]) -> NDArray[np.float64]:
        *_, leaves = self._descend(table)
        means: NDArray[np.float64] = self.values.take(leaves).astype(float).mean(axis=1)
        return means

    @property
    def baseline(self) -> float:
        return float(self.values[self.roots].astype(float).mean())

    def effects(self, row: NDArray[np.float64]) -> NDArray[np.float64]:
        """How far the splits on each feature move one row's prediction away from the baseline."""
        path = np.concatenate(list(self._descend(row[None])))
        steps = np.diff(self.values[path].astype(float), axis=0)
        return np.bincount(self.features[path[:-1]].ravel(), steps.ravel(), len(row)) / len(self.roots)
