"""Model-written reference digests, and what it takes for a point to match one of their points."""

import json
import re
from pathlib import Path
from typing import Any

SIDES = {"pros": "positive", "cons": "negative"}
_ENDINGS = ("", "s", "es", "ed", "ing")


def _spaced(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text.lower()).strip()


class Wanted:
    """One reference point. A quote makes it by holding one of its terms, with or without an ending."""

    def __init__(self, point: dict[str, Any], *, main: bool) -> None:
        self.aspects, self.main = point["aspects"], main
        self._forms = [f" {_spaced(term)}{ending} " for term in point["terms"] for ending in _ENDINGS]

    def made_by(self, aspect: str, quote: str) -> bool:
        return aspect in self.aspects and any(map(f" {_spaced(quote)} ".__contains__, self._forms))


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
