"""Chooses the words that mark each class, by cubed mutual information."""

import numpy as np

from helpfulness.tokens import Floats, Integers


def cubed_mutual_information(counts: Floats, class_sizes: Floats) -> Floats:
    """log(p(word, class)³ / (p(word) p(class))), given how many reviews of each class hold each word: class × word.

    Plain mutual information would choose words that were seen once. The cube asks for frequent ones.
    """
    reviews = class_sizes.sum()
    independent = counts.sum(axis=0) / reviews * class_sizes[:, None] / reviews
    with np.errstate(divide="ignore"):
        information: Floats = np.log((counts / reviews) ** 3 / independent)
    return information


def best_words(counts: Floats, class_sizes: Floats, per_class: int) -> Integers:
    """The words that are among the best of any class, in their own order."""
    ranking = np.argsort(-cubed_mutual_information(counts, class_sizes), axis=1, kind="stable")
    return np.unique(ranking[:, :per_class])
