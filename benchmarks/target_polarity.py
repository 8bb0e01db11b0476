"""Accuracy of the polarity toward one target on three public test sets, beside the best published figures."""

import argparse
import logging
from pathlib import Path

from scipy.stats import binomtest

from training.polarity import learning, mentions, rules
from training.polarity.network import VARIANTS

_PUBLISHED = {"laptops": 79.8, "restaurants": 86.3, "Twitter": 77.9}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--out", type=Path, default=Path("training-work"), help="where the checkpoint is kept")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    network, _ = learning.trained(arguments.data, arguments.out)
    lexicon = rules.orientations(arguments.data)
    print(f"| test set | targets | rules | {' | '.join(VARIANTS)} | p | DGEDT-BERT |\n{'|---' * 7}|")
    for name, published in _PUBLISHED.items():
        labelled = mentions.read(arguments.data, name, "test")
        flat, graph = learning.hits(network, labelled)
        right = sum(rules.polarity(mention, lexicon) == wanted for mention, wanted in labelled), flat.sum(), graph.sum()
        accuracies = " | ".join(f"{100 * count / len(labelled):.1f}" for count in right)
        # McNemar's exact test, on the targets that only one head gets right.
        disputed = int((graph != flat).sum())
        chance = binomtest(int((graph > flat).sum()), disputed).pvalue if disputed else 1
        print(f"| {name} | {len(labelled)} | {accuracies} | {chance:.2f} | {published} |")


if __name__ == "__main__":
    main()
