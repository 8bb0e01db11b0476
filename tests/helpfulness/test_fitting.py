import math
import random

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import roc_auc_score

from benchmarks.helpfulness import cross_validated
from helpfulness.fitting import Examples, fit
from helpfulness.forest_fitting import balanced, exported, grow
from helpfulness.inputs import Writing
from helpfulness.model import Model
from helpfulness.selection import best_words, cubed_mutual_information


@pytest.fixture(scope="module")
def labelled():
    chance = np.random.default_rng(0)
    table = np.column_stack([chance.normal(size=(2000, 4)), chance.integers(9, size=2000)])
    return table, table[:, 0] + table[:, 4] / 4 + chance.normal(size=2000) > 2


def test_the_export_agrees_with_the_trained_forest(labelled):
    classifier = grow(*labelled, seed=0)
    forest = exported(classifier)
    thresholds = np.concatenate([estimator.tree_.threshold for estimator in classifier.estimators_])
    rows = np.vstack([labelled[0], np.tile(thresholds[:, None], 5)])  # on a threshold, rounding would show
    assert forest.predict(rows) == pytest.approx(classifier.predict_proba(rows)[:, 1], abs=1e-6)
    assert forest.baseline + forest.effects(rows[0]).sum() == pytest.approx(forest.predict(rows[:1])[0])


def test_smote_evens_the_classes_and_keeps_counts_whole(labelled):
    table, labels = labelled
    rows, all_labels = balanced(table, labels, seed=0)
    assert labels.mean() < 0.3
    assert all_labels.mean() == 0.5
    assert (rows[: len(table)] == table).all()
    assert set(rows[:, 4]) == set(range(9))
    assert len(set(rows[:, 0])) == len(rows)  # new rows, not copies


def test_cross_validation_makes_synthetic_rows_from_training_folds_only():
    # Row n alone has a value in column n, so a synthetic row shows which rows it was made from.
    table, labels, tested = np.eye(100) * 1.5, np.arange(100) < 20, []

    class Watcher(DummyClassifier):
        def fit(self, rows, classes):
            assert classes.mean() == 0.5
            self.sources = np.flatnonzero((rows > 1e-9).any(axis=0))
            return super().fit(rows, classes)

        def predict(self, rows):
            tested.extend(rows.argmax(axis=1))
            assert not rows[:, self.sources].any()
            return super().predict(rows)

    cross_validated(Watcher(), table, labels)
    assert sorted(tested) == list(range(100))


def test_cubed_mutual_information_prefers_frequent_words_of_one_class():
    # Seen once; frequent in class 0; evenly spread; frequent in class 1.
    counts, sizes = np.array([[1.0, 30, 20, 2], [0, 2, 20, 30]]), np.array([50.0, 50.0])
    assert cubed_mutual_information(counts, sizes)[0, 1] == pytest.approx(math.log(0.3**3 / (0.32 * 0.5)))
    assert best_words(counts, sizes, per_class=1).tolist() == [1, 3]


def invented(count, seed):
    """Voters like "rigging" a little. They like one thumb and one game, whose reviews say "kraken", far more."""
    chance = random.Random(seed)
    writings, groups, scores = [], [], []
    for _ in range(count):
        thumb, popular, useful = (chance.random() < 0.5 for _ in range(3))
        words = [*chance.choices(["mast", "deck", "rope", "sail"], k=5), "kraken" if popular else "walrus"]
        writings.append(Writing([" ".join([*words, "rigging" if useful else "mooring"])], thumb))
        groups.append(2 * popular + thumb)
        scores.append(5 * popular + 5 * thumb + useful + chance.gauss(0, 0.3))
    return Examples(writings, np.array(groups), np.array(scores))


@pytest.fixture(scope="module")
def model():
    return fit(invented(600, 1), invented(600, 2), seed=0)


def test_the_model_learns_from_the_text_and_not_from_the_game_or_thumb(model):
    writings, groups, _ = invented(400, 3)
    scores = model.predict(writings)
    assert roc_auc_score(["rigging" in writing.sentences[0] for writing in writings], scores) > 0.99
    assert np.ptp([scores[groups == group].mean() for group in range(4)]) < 0.08
    assert "rigging" in model.account(Writing(["mast rigging"], True)).helpful_words


def test_training_is_seeded_and_survives_the_disk(model, tmp_path):
    fit(invented(600, 1), invented(600, 2), seed=0).to_disk(tmp_path / "model.npz")
    writings = invented(50, 4).writings
    assert Model.from_disk(tmp_path / "model.npz").predict(writings).tolist() == model.predict(writings).tolist()
