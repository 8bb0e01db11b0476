"""The form that every format is brought to: named columns of raw cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec import UNSET

from gamesum.errors import GamesumError
from gamesum.files import limits
from gamesum.files.columns import Columns, listed, shown

Row = tuple[int, Sequence[Any]]  # its line, and its cells

TOP_ROWS = 50  # a header is looked for among this many
_DATA = re.compile(r"\s*(?:[-+]?\d[\d.,:/ T+Z-]*|true|false)\s*", re.IGNORECASE)


class Table:
    """Keeps the cells of only those columns that may hold a field. A cell that its row lacks is UNSET."""

    def __init__(self, unit: str, columns: Columns) -> None:
        self.unit = unit  # what `places` counts: "line", "row" or "record"
        self.columns = columns
        self.names: dict[str, bool] = {}  # every column, and whether it is kept
        self.cells: dict[str, list[Any]] = {}
        self.places: list[int] = []
        self.unreadable: list[tuple[int, str]] = []
        self.warnings: list[str] = []

    def keeps(self, name: str) -> bool:
        if name not in self.names:
            if len(self.names) >= limits.MOST_COLUMNS:
                raise limits.too_large(f"{limits.MOST_COLUMNS:,} columns", "Remove those that are not needed.")
            self.names[name] = self.columns.wants(name, len(self.names) + 1)
        return self.names[name]

    def extend(self, places: Sequence[int], batch: Iterable[tuple[str, Sequence[Any]]]) -> None:
        kept = {name: cells for name, cells in batch if self.keeps(name)}
        for name in kept:
            if name not in self.cells:
                self.cells[name] = [UNSET] * len(self.places)
        for name, cells in self.cells.items():
            cells += kept.get(name) or [UNSET] * len(places)
        self.places += places
        self._check_rows()

    def reject(self, place: int, reason: str) -> None:
        self.unreadable.append((place, reason))
        self._check_rows()

    def _check_rows(self) -> None:
        if len(self.places) + len(self.unreadable) > limits.MOST_ROWS:
            raise limits.too_large(f"{limits.MOST_ROWS:,} rows")

    def where(self, places: Sequence[int], most: int = 10) -> str:
        """As in "lines 3, 8 and 20 more"."""
        more = f" and {len(places) - most:,} more" if len(places) > most else ""
        return f"{self.unit}{'s' * (len(places) > 1)} {', '.join(map(str, places[:most]))}{more}"


def batched(rows: Iterable[tuple[int, Any]]) -> Iterator[tuple[tuple[int, ...], tuple[Any, ...]]]:
    """Places and rows, a few hundred at a time: working down a column is much faster than across each row."""
    rest = iter(rows)
    while batch := list(islice(rest, 256)):
        places, contents = zip(*batch, strict=True)
        yield places, contents


def is_filled(cells: Sequence[Any]) -> bool:
    if cells.count("") == len(cells):  # a spreadsheet may pad a file with millions of empty cells
        return False
    return any(cell.strip() if isinstance(cell, str) else cell is not None for cell in cells)


def find_header(top: Sequence[Sequence[Any]], columns: Columns) -> tuple[int, int]:
    """How many fields the likeliest header names (0 if no row names the text), and that row's index."""
    best = (0, 0)
    for index, cells in enumerate(top[:TOP_ROWS]):
        fields = set(map(columns.field, cells[: limits.MOST_COLUMNS])) - {None}
        # One name alone may be a review that says "Text", beside its id or its date.
        is_header = (
            ("text" in fields or "text" in columns.chosen)
            if len(fields) > 1
            else fields == {"text"} and not _data(cells)
        )
        if is_header and len(fields) > best[0]:
            best = (len(fields), index)
    return best


def usual_width(rows: Iterable[Sequence[Any]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def fill(table: Table, rows: Iterable[Row]) -> None:
    """Reads a grid of cells, whose header may have a title above it."""
    filled = (row for row in rows if is_filled(row[1]))
    top = list(islice(filled, TOP_ROWS))
    if not top:
        return
    start, header = _header([cells for _, cells in top], table.columns)
    if start:
        table.warnings.append(f"Skipped above the table: {table.where([place for place, _ in top[:start]])}.")
    names: list[str] = []
    for position, cell in enumerate(header or [""] * len(top[start][1]), 1):
        name = str(cell).strip()
        names.append(name if name and name not in table.names else f"{name} #{position}".strip())
        table.keeps(names[-1])
    body = chain(top[start + bool(header) :], filled)
    for places, batch in batched(_well_formed(table, body, header, len(names))):
        table.extend(places, zip(names, zip(*batch, strict=False), strict=False))


def _data(cells: Sequence[Any]) -> bool:
    return any(_DATA.fullmatch(str(cell)) for cell in cells)


def _header(top: Sequence[Sequence[Any]], columns: Columns) -> tuple[int, Sequence[Any]]:
    """The index of the table's first row, and its cells if they are names."""
    named, start = find_header(top, columns)
    if named:
        return start, top[start]
    width = usual_width(top)
    start = next((i for i, cells in enumerate(top) if len(cells) == width and is_filled(cells[1:])), 0)
    first, rest = top[start], top[start + 1 :]
    if not _data(first) and len(first) > 1 and rest and all(map(_data, rest[:5])):
        return start, first
    text = columns.chosen.get("text")
    if text and text.isdecimal():
        return start, ()
    sizes = [sum(len(str(cells[i])) for cells in top if i < len(cells)) for i in range(min(len(first), 100))]
    longest = sizes.index(max(sizes))
    missing = f"names a column {shown(text)}" if text else "names the reviews' text"
    raise GamesumError(
        f"It has no header that {missing}: its first row is {listed(first, 12)}. Give the columns by position, "
        f"as in --column text={longest + 1}, and likewise rating, created, id or game."
    )


def _well_formed(table: Table, rows: Iterable[Row], header: Sequence[Any], width: int) -> Iterator[Row]:
    # Some programs leave out a row's last cells when they are empty, which is harmless if they are not needed.
    needed = max((position for position, kept in enumerate(table.names.values(), 1) if kept), default=1)
    for place, cells in rows:
        if len(cells) < needed or (len(cells) > width and is_filled(cells[width:])):
            table.reject(place, f"{'fewer' if len(cells) < width else 'more'} cells than the table's {width} columns")
        elif cells == header and width > 1:
            table.reject(place, "a repeat of the header")
        else:
            yield place, cells
