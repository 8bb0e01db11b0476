"""Grows the random forest on classes that SMOTE has balanced, and turns it into plain arrays."""

import numpy as np
from imblearn.over_sampling import SMOTE
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import StandardScaler

from helpfulness.forest import Forest
from helpfulness.tokens import Flags, Floats


def balanced(table: Floats, labels: Flags, seed: int) -> tuple[Floats, Flags]:
    """The rows, then synthetic ones of the smaller class. Only ever give it rows that are to be trained on."""
    scaler = StandardScaler()  # or the largest counts would decide who is a neighbour
    rows, all_labels = SMOTE(random_state=seed).fit_resample(scaler.fit_transform(table), labels)
    synthetic = scaler.inverse_transform(rows)[len(table) :]
    # A tree would otherwise learn that 2.5 sentences means the smaller class.
    counts = (table == table.round()).all(axis=0)
    synthetic[:, counts] = synthetic[:, counts].round()
    return np.vstack([table, synthetic]), all_labels


def grow(table: Floats, labels: Flags, seed: int) -> RandomForestClassifier:
    # Votes are noisy, so the leaves are large.
    forest = RandomForestClassifier(
        60, max_depth=10, min_samples_leaf=50, max_features=0.2, max_samples=0.5, random_state=seed
    )
    return forest.fit(*balanced(table, labels, seed))


def exported(classifier: RandomForestClassifier) -> Forest:
    trees = [estimator.tree_ for estimator in classifier.estimators_]
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    children = np.vstack([np.column_stack([tree.children_left, tree.children_right]) for tree in trees])
    children = np.where(children < 0, np.arange(len(children))[:, None], children + np.repeat(roots, sizes)[:, None])
    exact = np.concatenate([tree.threshold for tree in trees])
    thresholds = exact.astype(np.float32)
    # A threshold that was rounded up could let through the very value that it was set to stop.
    thresholds = np.where(thresholds > exact, np.nextafter(thresholds, np.float32(-np.inf)), thresholds)
    return Forest(
        roots.astype(np.int32),
        np.concatenate([tree.feature for tree in trees]).clip(min=0).astype(np.int16),
        thresholds,
        children.astype(np.int32),
        np.concatenate([tree.value[:, 0, 1] for tree in trees]).astype(np.float32),
        np.array(max(tree.max_depth for tree in trees), dtype=np.int32),
    )
