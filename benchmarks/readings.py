"""Reads the games of the data folder for the benchmarks, and keeps the readings between runs.

A new reader makes them again. A new helpfulness forest does not: empty the folder to get its scores.
"""

import argparse
import os
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import msgspec

from gamesum.digest import Game
from gamesum.files import read_reviews
from gamesum.model_version import model_version
from gamesum.review import Entry
from gamesum.rivals.attribution import attributed
from gamesum.vocabulary import MODELS
from gamesum.workers import Workers


def moment(date: str) -> int:
    return int(datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp())


def _reader_version() -> str:
    rules, _, _ = model_version().partition("-")
    models = b"".join((MODELS / name).read_bytes() for name in ("reader.onnx", "vocabulary.npz", "terms.npz"))
    return f"{rules}-{zlib.crc32(models):08x}"


@cache
def _workers() -> Workers:
    """Shared by all games. Its processes end with this one."""
    return Workers()


@dataclass(frozen=True)
class Library:
    data: Path
    cache: Path

    def game(self, app_id: int, start: str = "2000-01-01", end: str = "2100-01-01") -> tuple[Game, list[Entry]]:
        """The game, and its reviews between two dates."""
        path = next((self.data / "steam").glob(f"{app_id}-*.jsonl.gz"))
        game = Game(app_id, path.name.split(".")[0].partition("-")[2].replace("-", " ").title())
        saved = self.cache / f"{app_id}-{_reader_version()}.msgpack"
        if not saved.exists():
            reviews = read_reviews(path).reviews
            entries = list(map(Entry, reviews, _workers().read(reviews)))
            self.cache.mkdir(parents=True, exist_ok=True)
            unfinished = saved.with_suffix(f".{os.getpid()}")  # benchmarks that run together share the folder
            unfinished.write_bytes(msgspec.msgpack.encode(entries))
            unfinished.replace(saved)
        entries = attributed(msgspec.msgpack.decode(saved.read_bytes(), type=list[Entry]), game.name)
        first, last = moment(start), moment(end)
        return game, [entry for entry in entries if first <= (entry.review.created or first) < last]


def library_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder, which holds steam/")
    parser.add_argument("cache", type=Path, help="a folder to keep the readings in")
    return parser
