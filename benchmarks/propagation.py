"""Scores double propagation on Hu and Liu's five products: python -m benchmarks.propagation DATA."""

import argparse
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from gamesum.vocabulary import WORD, lexicon
from training import propagation

_FEATURE = re.compile(r"([^,\[\]{}]+)[\[{][+-]?\d?[\]}]((?:\[\w+\])*)")
_FEWEST = 2  # sentences; the published method also prunes what it finds only once


def _key(phrase: str) -> str:
    return " ".join(lexicon().stem(word) or word for word in WORD.findall(phrase.lower()))


def _product(path: Path) -> tuple[list[str], list[set[str]]]:
    """Its sentences, and the features that each names outright."""
    rows = [line.partition("##") for line in path.read_text(encoding="utf-8").splitlines() if "##" in line]
    named = [
        {_key(name) for name, marks in _FEATURE.findall(labels) if "[u]" not in marks and "[p]" not in marks}
        for labels, _, _ in rows
    ]
    return [text for _, _, text in rows], named


def _scores(right: float, found: float, gold: float, recalled: float) -> tuple[float, float, float]:
    precision, recall = right / found, recalled / gold
    return precision, recall, 2 * precision * recall / (precision + recall)


def _measure(found: list[set[str]], named: list[set[str]]) -> tuple[float, ...]:
    """Over distinct features, and then with each feature counted as often as it occurs."""
    ours = Counter(term for own in found for term in own)
    ours = Counter({term: count for term, count in ours.items() if count >= _FEWEST})
    gold = Counter(term for own in named for term in own)
    both = ours.keys() & gold.keys()
    return (
        *_scores(len(both), len(ours), len(gold), len(both)),
        *_scores(sum(ours[term] for term in both), ours.total(), gold.total(), sum(gold[term] for term in both)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.propagation", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    seeds = propagation.seed_words(data)
    rows: dict[str, tuple[float, ...]] = {}
    first_round = []
    for path in sorted(set((data / "public/hu-liu-2004").glob("*_*.txt"))):
        texts, named = _product(path)
        parsed = propagation.parse(texts)
        for rounds in (1, 100):
            spans = propagation.targets(parsed, seeds, rounds=rounds)
            found = [{_key(text[start:end]) for start, end in own} for text, own in zip(texts, spans, strict=True)]
            rows[" ".join(path.stem.split("_")[:2])] = scores = _measure(found, named)
            first_round += [scores] * (rounds == 1)
    rows["mean"] = tuple(map(mean, zip(*rows.values(), strict=True)))
    rows["mean, R1 alone"] = tuple(map(mean, zip(*first_round, strict=True)))
    print(
        "| product | distinct: precision | recall | F1 | by occurrence: precision | recall | F1 |\n" + "|---" * 7 + "|"
    )
    for name, scores in rows.items():
        print(f"| {name} |", " | ".join(f"{score:.2f}" for score in scores), "|")


if __name__ == "__main__":
    main()
