"""The reader's precision and recall for each aspect, on the test sentences."""

import argparse
from collections import Counter
from pathlib import Path

from gamesum.analysis import read_batch
from gamesum.aspects import ASPECTS, OVERALL
from gamesum.review import Review
from training.corpus import read_rows

_SIGNS = {"positive": "+", "negative": "-"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    rows = read_rows(parser.parse_args().data / "opinions/test.jsonl")
    wanted, found, right = Counter(), Counter(), Counter()
    for row, reading in zip(rows, read_batch([Review("", row["text"], row["voted_up"]) for row in rows]), strict=True):
        labels = {label for label in row["labels"] if label[-1] != "="}
        pairs = {each.aspect + _SIGNS[each.polarity] for each in reading.opinions if each.polarity in _SIGNS}
        for counts, own in ((wanted, labels), (found, pairs), (right, labels & pairs)):
            counts.update(pair[:-1] for pair in own)
    print("| aspect | labels | precision | recall | F1 |\n|---|---|---|---|---|")
    for name in ASPECTS[:OVERALL]:
        scores = right[name] / found[name], right[name] / wanted[name], 2 * right[name] / (found[name] + wanted[name])
        print(f"| {name} | {wanted[name]} | {' | '.join(f'{score:.2f}' for score in scores)} |")


if __name__ == "__main__":
    main()
