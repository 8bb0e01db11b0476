"""Scores the reading of comparisons: python -m benchmarks.comparisons DATA.

Finding comparative sentences is scored on Jindal and Liu's set, of which every other block of 100 sentences was kept
from the writing of the patterns. Giving opinions to the right game is scored on the validation games' labels.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gamesum.analysis import read_batch
from gamesum.aspects import POLARITIES
from gamesum.review import Entry, Review
from gamesum.rivals.attribution import attributed
from gamesum.rivals.grammar import is_comparative
from gamesum.rivals.titles import titles_in
from training import corpus

_BLOCK = 100
_TAG = re.compile(r"<(/?)cs-(\d)>")
_RELATION = re.compile(r"\s*[123]_|\s*\(\w[\w ]*\)\s*$")


def labelled_sentences(data: Path) -> Iterator[tuple[str, set[str]]]:
    """Each sentence with its kinds of comparison: 1 unequal, 2 equal, 3 superlative, 4 not gradable."""
    kinds: set[str] = set()
    for line in (data / "public/liu-comparatives/labeledSentences.txt").read_text(encoding="latin-1").splitlines():
        if tags := _TAG.findall(line):
            kinds = (kinds | {kind for _, kind in tags}) - {kind for closing, kind in tags if closing}
        elif line.strip(" *") and not _RELATION.match(line):
            yield line, kinds


def _row(name: str, found: set[object], gold: set[object]) -> str:
    right = len(found & gold)
    scores = right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))
    return f"| {name} | {len(gold):,} | " + " | ".join(f"{score:.3f}" for score in scores) + " |"


def detection(data: Path, part: int) -> Iterator[str]:
    own = [pair for place, pair in enumerate(labelled_sentences(data)) if place // _BLOCK % 2 == part]
    found: set[object] = {place for place, (text, _) in enumerate(own) if is_comparative(text)}
    name = ("development", "held-out")[part]
    yield _row(f"{name} half, gradable", found, {place for place, (_, kinds) in enumerate(own) if kinds - {"4"}})
    yield _row(f"{name} half, all kinds", found, {place for place, (_, kinds) in enumerate(own) if kinds})


def attribution(data: Path) -> Iterator[str]:
    with (data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
        names = {row["file"]: row["game"] for row in csv.DictReader(index, delimiter="\t")}
    by_game = defaultdict(list)
    for example in corpus.split(corpus.base_labels(data))[1]:
        by_game[example.game].append(example)
    signs = dict(zip(POLARITIES, corpus.SIGNS, strict=True))
    pairs: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for game, examples in by_game.items():
        reviews = [Review("", example.text, example.thumb > 0) for example in examples]
        read = list(map(Entry, reviews, read_batch(reviews)))
        pairs["gold"] |= {(example.text, label) for example in examples for label in example.labels or ()}
        ways = {"as read": read, "title unknown": attributed(read, ""), "title known": attributed(read, names[game])}
        for way, entries in ways.items():
            pairs[way] |= {(e.review.text, o.aspect + signs[o.polarity]) for e in entries for o in e.reading.opinions}
    gold = pairs.pop("gold")
    for way, found in pairs.items():
        yield _row(f"opinion pairs, {way}", set(found), set(gold))
    for way, found in pairs.items():
        naming = ({pair for pair in each if titles_in(pair[0])} for each in (found, gold))
        yield _row(f"those in sentences that name a game, {way}", *map(set, naming))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.comparisons", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    print("| measure | to find | precision | recall | F1 |\n|---|---|---|---|---|")
    print(*detection(data, 0), *detection(data, 1), *attribution(data), sep="\n")


if __name__ == "__main__":
    main()
