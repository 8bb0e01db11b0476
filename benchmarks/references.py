"""Model-written reference digests, and what it takes for a point to match one of their points."""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any

SIDES = {"pros": "positive", "cons": "negative"}


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


class Wanted:
    """One reference point."""

    def __init__(self, point: dict[str, Any], *, main: bool) -> None:
        self.aspects, self._terms, self.main = point["aspects"], point["terms"], main

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(map(words, self._terms))})(?:s|es|ed|ing)?\b")

    def made_by(self, aspect: str, quote: str) -> bool:
        return aspect in self.aspects and self._pattern.search(words(quote)) is not None


def read_references(path: Path) -> dict[str, dict[str, list[Wanted]]]:
    """By game and polarity: up to five main points, then the runners-up."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {
        row["game"]: {
            polarity: [Wanted(point, main=key == side) for key in (side, f"more_{side}") for point in row[key]]
            for side, polarity in SIDES.items()
        }
        for row in rows
    }
