"""The training games as digests in the making."""

import csv
import random
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.readings import Library
from gamesum.counting import counted
from gamesum.digest import Game
from gamesum.summarize import Summary

MOST_REVIEWS = 6000
Sample = tuple[str, int]  # a game's file name, and the most reviews that are drawn from it
Result = TypeVar("Result")


@dataclass(frozen=True)
class Games:
    data: Path
    work: Path

    def summary(self, sample: Sample) -> Summary:
        file, most = sample
        with (self.data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
            (row,) = (row for row in csv.DictReader(index, delimiter="\t") if row["file"] == file)
        if row["split"] != "train":
            raise ValueError(f"{file} is for measuring only.")
        _, entries = Library(self.data, self.work / "readings").game(int(file.partition("-")[0]))
        drawn = random.Random(0).sample(entries, min(most, len(entries)))
        return Summary(Game(None, row["game"]), counted(drawn))

    def rows(self, of: Callable[[Sample, Summary], list[Result]], samples: Iterable[Sample]) -> list[Result]:
        with ProcessPoolExecutor() as pool:
            return [row for rows in pool.map(partial(self._rows, of), samples) for row in rows]

    def _rows(self, of: Callable[[Sample, Summary], list[Result]], sample: Sample) -> list[Result]:
        return of(sample, self.summary(sample))
