"""Reads files of reviews as people have them: CSV, TSV, JSON, JSON Lines and xlsx, plain or gzipped."""

from collections.abc import Callable, Mapping
from pathlib import Path

from gamesum.errors import GamesumError
from gamesum.files.columns import FIELDS, Columns
from gamesum.files.contents import Problem, ReviewFile
from gamesum.files.dates import DateOrder
from gamesum.files.delimited import HEAD_CHARACTERS, read_delimited
from gamesum.files.json_records import is_json, read_json
from gamesum.files.reviews import reviews_in
from gamesum.files.source import decoded, unpacked
from gamesum.files.table import Table

__all__ = ["FIELDS", "DateOrder", "Problem", "ReviewFile", "read_reviews"]

_JSON_SUFFIXES = frozenset((".json", ".jsonl", ".jl", ".ndjson"))
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"SQLite format": "an SQLite database",
}


def read_reviews(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    game: str | None = None,
    all_games: bool = False,
    dates: DateOrder | None = None,
    scale: float | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    measured: Callable[[int], None] = lambda _: None,
) -> ReviewFile:
    """The reviews in a file. Error messages name each argument as the command line's option.

    columns: `--column FIELD=COLUMN`, repeated. A column is a name or a position from 1; "" ignores the field.
    game: `--game`, a name or an app id, which picks one game from a file of several.
    all_games: takes the rows of every game together, as `analyze` does, where otherwise `game` is asked for.
    dates: `--dates day-first|month-first`, for a file whose dates could be either.
    scale: `--scale`, the best possible rating, such as 5, 10 or 100.
    sheet: `--sheet`, the name of a workbook's sheet.
    encoding: `--encoding`, for text that is not Unicode.
    measured: is given the size after decompression, once that is within the limits and before any parsing.
    """
    wanted = Columns(columns or {})
    try:
        table = _read_table(Path(path), wanted, sheet, encoding, measured)
        return reviews_in(table, game=game, all_games=all_games, dates=dates, scale=scale)
    except GamesumError as error:
        raise GamesumError(f"{path}: {error}") from error


def _read_table(
    path: Path, columns: Columns, sheet: str | None, encoding: str | None, measured: Callable[[int], None]
) -> Table:
    """Goes by the content, since files are often misnamed."""
    with unpacked(path) as (content, extent):
        measured(extent.size)
        start = content.read(16)
        content.seek(0)
        if start.startswith(b"PK\x03\x04"):
            from gamesum.files.workbook import read_workbook

            return read_workbook(content, sheet, columns)
        for mark, kind in _OTHER_FORMATS.items():
            if start.startswith(mark):
                raise GamesumError(f"It is {kind}. Save the reviews as CSV, JSON or xlsx.")
        with decoded(content, start, encoding) as text:
            head = text.read(HEAD_CHARACTERS)
            text.seek(0)
            named_json = Path(path.name.lower().removesuffix(".gz")).suffix in _JSON_SUFFIXES
            if is_json(head) or (named_json and "{" in head):
                return read_json(text, head, extent, columns)
            extent.check_rows()
            return read_delimited(text, head, columns)
