"""The data folder: which games may be learned from, and their reviews and labels."""

import csv
import gzip
import json
import zlib
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

EXTRA_LABELS = Path(__file__).with_name("labels.tsv")
# Sentences that an earlier student was unsure of, or that name a rare aspect. None is from a validation game.
HARD_LABELS = Path(__file__).with_name("hard-labels.tsv")
SIGNS = "+=-"


@dataclass(frozen=True)
class Example:
    """A sentence with aspect labels, or with only the side of the list that its author put it on."""

    game: str
    text: str
    thumb: int = 0
    labels: tuple[str, ...] | None = None
    quotable: bool = False
    side: int = 0


def read_rows(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_validation(game: str) -> bool:
    """A tenth of the training games is kept for choosing thresholds."""
    return zlib.crc32(game.encode()) % 10 == 0


def training_games(data: Path) -> list[str]:
    with (data / "steam/INDEX.tsv").open(encoding="utf-8") as index:
        return [row["file"] for row in csv.DictReader(index, delimiter="\t") if row["split"] == "train"]


def game_file(data: Path, game: str) -> Path:
    return data / "steam" / f"{game}.jsonl.gz"


def sign(flag: bool) -> int:
    return 1 if flag else -1


def base_labels(data: Path) -> list[Example]:
    return [
        Example(row["game"], row["text"], sign(row["voted_up"]), tuple(row["labels"]), row["quotable"])
        for row in read_rows(data / "opinions/train.jsonl")
    ]


def extra_labels(data: Path, file: Path = EXTRA_LABELS, most: int | None = None) -> list[Example]:
    """Our own model-labelled sentences. The file holds offsets only, so the text comes from the data folder."""
    by_game = defaultdict(list)
    with file.open(encoding="utf-8") as lines:
        for row in islice(csv.DictReader(lines, delimiter="\t"), most):
            by_game[row["game"]].append(row)
    examples = []
    for game, rows in by_game.items():
        numbered = enumerate(read_rows(game_file(data, game)), 1)
        reviews = {str(review.get("recommendationid") or f"row-{n}"): review for n, review in numbered}
        for row in rows:
            review = reviews[row["review_id"]]
            text = review["review"][int(row["start"]) : int(row["end"])]
            labels = tuple(row["labels"].split())
            examples.append(Example(game, text, sign(review["voted_up"]), labels, row.get("quotable") == "1"))
    return examples


def all_labels(data: Path) -> list[Example]:
    return base_labels(data) + extra_labels(data) + extra_labels(data, HARD_LABELS)


def listed_items(data: Path) -> list[Example]:
    rows = read_rows(data / "listed-points/train.jsonl.gz")
    return [Example(row["game"], row["text"], side=sign(row["side"] == "pro")) for row in rows]


def split(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """The examples to learn from, and those to validate on."""
    return [e for e in examples if not is_validation(e.game)], [e for e in examples if is_validation(e.game)]
