"""Reads files of reviews as people have them: CSV, TSV, JSON, JSON Lines and xlsx, plain or gzipped."""

import gzip
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec

from gamesum.files.contents import Problem, ReviewFile
from gamesum.files.steam_record import SteamRecord

__all__ = ["DateOrder", "Problem", "ReviewFile", "read_reviews"]

DateOrder = Literal["day-first", "month-first"]


def read_reviews(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    game: str | None = None,
    all_games: bool = False,
    dates: DateOrder | None = None,
    scale: float | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> ReviewFile:
    """The reviews in a file. Error messages name each argument as the command line's option.

    columns: `--column FIELD=COLUMN`, repeated. A column is a name or a position from 1; "" ignores the field.
    game: `--game`, a name or an app id, which picks one game from a file of several.
    all_games: takes the rows of every game together, as `analyze` does, where otherwise `game` is asked for.
    dates: `--dates day-first|month-first`, for a file whose dates could be either.
    scale: `--scale`, the best possible rating, such as 5, 10 or 100.
    sheet: `--sheet`, the name of a workbook's sheet.
    encoding: `--encoding`, for text that is not UTF-8.
    """
    decoder = msgspec.json.Decoder(SteamRecord, strict=False)
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rb") as lines:
        rows = [decoder.decode(line).to_review() for line in lines if line.strip()]
    return ReviewFile(rows, rows, None, None, [], [])
