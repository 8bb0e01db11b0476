"""Measures the helpfulness model, and repeats the experiment of the paper that it starts from.

python -m benchmarks.helpfulness DATA CACHE [--only votes constructiveness paper speed]
"""

import csv
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.stats import ttest_rel
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.readings import library_parser
from gamesum.review import Review
from gamesum.workers import Workers
from helpfulness.features import as_table, features_of
from helpfulness.forest_fitting import balanced
from helpfulness.inputs import Writing
from helpfulness.model import shipped_model
from helpfulness.tokens import Flags, Floats, Tokens
from training.corpus import game_file, read_rows
from training.helpfulness_data import Votes, writings_of

_FEWEST_OF_EACH_LABEL = 10
_BASELINE = ("rating", "length", "pronouns", "sentiment", "readability")
# Each set of features, with the paper's F1 for its random forest on Amazon reviews.
_FEATURE_SETS = {
    "baseline": (_BASELINE, 0.75),
    "argumentation": (("argumentation",), 0.77),
    "both": ((*_BASELINE, "argumentation"), 0.78),
}
_STEAM_SAMPLE, _SVM_SAMPLE = 10_000, 2_000


def _predicted(reviews: list[Review]) -> Floats:
    with Workers() as workers:
        return np.array([reading.helpfulness for reading in workers.read(reviews)])


def _lengths(reviews: list[Review]) -> Floats:
    return np.array([len(review.text) for review in reviews], dtype=float)


def votes(data: Path, _: Path) -> None:
    test = Votes(read_rows(data / "votes/steam-test.jsonl.gz"))
    helpful, groups = test.helpful(), test.groups()
    smaller_class = np.minimum(np.bincount(groups, helpful), np.bincount(groups, ~helpful))
    usable = Votes([row for row, n in zip(test.rows, smaller_class[groups], strict=True) if n >= _FEWEST_OF_EACH_LABEL])
    helpful, groups, reviews = usable.helpful(), usable.groups(), usable.reviews()
    model, length = (
        np.array([roc_auc_score(helpful[groups == group], scores[groups == group]) for group in np.unique(groups)])
        for scores in (_predicted(reviews), _lengths(reviews))
    )
    low, high = ttest_rel(model, length).confidence_interval()
    print(f"Test votes: {len(reviews):,} reviews in {len(model)} groups of one game and thumb")
    print(f"  AUC {model.mean():.3f}, length alone {length.mean():.3f}; better in {(model > length).sum()} groups")
    print(f"  difference {(model - length).mean():+.3f}, 95% paired interval {low:+.3f} to {high:+.3f}")


def constructiveness(data: Path, _: Path) -> None:
    with (data / "public/constructiveness.csv").open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    reviews = [
        Review("", r["review"], r["voted_up"] == "True", playtime_minutes=60 * int(r["author_playtime_at_review"]))
        for r in rows
    ]
    labels = [row["constructive"] == "1" for row in rows]
    model, length = (roc_auc_score(labels, scores) for scores in (_predicted(reviews), _lengths(reviews)))
    print(f"Constructiveness: {len(rows):,} reviews, AUC {model:.3f}, length alone {length:.3f}")


def cross_validated(learner: BaseEstimator, table: Floats, labels: Flags, *, smote: bool = True) -> Flags:
    """Each row's predicted class, by a model that saw neither it nor a synthetic row made from it."""
    predicted = np.empty(len(labels), dtype=bool)
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(table, labels):
        examples = balanced(table[train], labels[train], 0) if smote else (table[train], labels[train])
        predicted[test] = learner.fit(*examples).predict(table[test])
    return predicted


def _experiment(name: str, writings: list[Writing], labels: Flags) -> None:
    def f1(learner: BaseEstimator, table: Floats, most: int | None = None, *, smote: bool = True) -> str:
        predicted = cross_validated(learner, table[:most], labels[:most], smote=smote)
        return f"{f1_score(labels[:most], predicted, average='macro'):.2f}"

    features = features_of(writings, Tokens(writings))
    for feature_set, (families, published) in _FEATURE_SETS.items():
        table = as_table({family: features[family] for family in families})
        scores = (
            f1(DummyClassifier(), table, smote=False),  # SMOTE would leave ZeroR no majority to pick
            f1(make_pipeline(StandardScaler(), SVC()), table, _SVM_SAMPLE),
            f1(RandomForestClassifier(50, min_samples_leaf=5, random_state=0), table),
        )
        print(f"| {name}, {len(labels):,}, {labels.mean():.0%} helpful", feature_set, *scores, published, sep=" | ")


def _sample(path: Path, most: int | None = None) -> Votes:
    rows = read_rows(path)
    return Votes([rows[index] for index in np.random.default_rng(0).permutation(len(rows))[:most]])


def paper(data: Path, cache: Path) -> None:
    print(f"The paper's experiment: mean F1 of the two classes, 10 folds; the SVM on {_SVM_SAMPLE:,} of the reviews")
    print("| reviews | features | ZeroR | SVM | random forest | the paper's forest")
    amazon = _sample(data / "votes/amazon.jsonl.gz")
    ratings = (amazon.column("stars") - 1) / 4
    unrated = writings_of(amazon.reviews(), cache, with_opinions=False)
    _experiment("Amazon", [w._replace(rating=r) for w, r in zip(unrated, ratings, strict=True)], amazon.helpful())
    steam = _sample(data / "votes/steam-train.jsonl.gz", _STEAM_SAMPLE)
    _experiment("Steam", writings_of(steam.reviews(), cache, with_opinions=False), steam.helpful())


def _cpu_seconds(writings: list[Writing]) -> float:
    start = time.process_time()
    for first in range(0, len(writings), 500):
        shipped_model().predict(writings[first : first + 500])
    return time.process_time() - start


def speed(data: Path, cache: Path) -> None:
    rows = sorted(read_rows(game_file(data, "47890-the-sims-3")), key=lambda row: -row["votes_up"])[:10_000]
    writings = writings_of(Votes(rows).reviews(), cache, with_opinions=True)
    _cpu_seconds(writings[:1])  # loads the model and the lexicons
    print(f"Features and prediction, {len(rows):,} reviews of The Sims 3: {_cpu_seconds(writings):.2f} CPU-seconds")
    for name, unit in {"emoji": "😀🎮", "brackets": "[]", "one word": "ab"}.items():
        times = (f"{10 * _cpu_seconds([Writing([unit * (size // 2)])] * 100):.2f}" for size in (2000, 4000, 8000))
        print(f"  {name}, ms a review at 2,000, 4,000 and 8,000 characters:", *times)


def main() -> None:
    parts: dict[str, Callable[[Path, Path], None]] = {
        part.__name__: part for part in (votes, constructiveness, paper, speed)
    }
    parser = library_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](arguments.data, arguments.cache)


if __name__ == "__main__":
    main()
