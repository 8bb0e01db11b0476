"""CSV and its relatives, whatever the separator."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from io import StringIO, TextIOWrapper
from itertools import islice
from typing import Any, NamedTuple

from gamesum.files import limits
from gamesum.files.columns import Columns
from gamesum.files.source import lines
from gamesum.files.table import Row, Table, fill, find_header, is_filled, usual_width

HEAD_CHARACTERS = 2**17  # how much of a file its layout is judged by
_ONE_COLUMN = "\x1f"  # a separator that text does not hold
_SEPARATORS = (_ONE_COLUMN, ",", ";", "\t", "|")
_QUOTING: tuple[dict[str, Any], ...] = ({}, {"escapechar": "\\"}, {"quoting": csv.QUOTE_NONE})
# Where rows end in a line feed, a carriage return alone is part of a review. `csv` would end the row there.
_HIDDEN_RETURN = "\ufdd0"
_ESCAPE = re.compile(r"""\\([,;|"'\\n])""")
_SAMPLED_ROWS = 500


class _Dialect(NamedTuple):
    newline: str
    separator: str
    quoting: dict[str, Any]


def read_delimited(text: TextIOWrapper, head: str, columns: Columns) -> Table:
    csv.field_size_limit(limits.LONGEST_ROW)
    newlines = ("\n", "") if re.match(r"[^\r\n]*\r[^\r\n]", head) else ("\n",)
    dialect = max(
        (_Dialect(newline, separator, {}) for newline in newlines for separator in _SEPARATORS),
        key=lambda dialect: _fit(head, dialect, columns),
    )
    cut_short = len(head) == HEAD_CHARACTERS  # which may break the last row
    if dialect.separator != _ONE_COLUMN and _sample(head, dialect)[1] > cut_short:
        dialect = max((dialect._replace(quoting=q) for q in _QUOTING), key=lambda dialect: _fit(head, dialect, columns))
    table = Table("line", columns)
    text.reconfigure(newline=dialect.newline)
    rows = _rows(lines(text), dialect, table.reject)
    if _is_escaped_twice(head, dialect):
        rows = (
            (line, [_ESCAPE.sub(lambda m: m[1].replace("n", "\n"), cell) for cell in cells]) for line, cells in rows
        )
    fill(table, rows)
    return table


def _sample(head: str, dialect: _Dialect) -> tuple[list[Any], int]:
    """The first rows' cells, and how many lines among them are broken."""
    broken: list[int] = []
    rows = _rows(StringIO(head, dialect.newline), dialect, lambda line, _: broken.append(line))
    return [cells for _, cells in islice(rows, _SAMPLED_ROWS) if is_filled(cells)], len(broken)


def _fit(head: str, dialect: _Dialect, columns: Columns) -> tuple[int, float]:
    """`csv.Sniffer` is misled by titles and by prose. This goes by the header, then by rows of even width."""
    rows, broken = _sample(head, dialect)
    named, start = find_header(rows, columns)
    width = len(rows[start]) if named else usual_width(rows)
    even = sum(len(cells) == width for cells in rows[start:]) / (len(rows) - start + broken or 1)
    # Any text is evenly one column wide, and evenly one row long.
    return named, even * (0.7 if width == 1 or len(rows) == 1 else 1) + (width > 1) / 100


def _is_escaped_twice(head: str, dialect: _Dialect) -> bool:
    """Some exports put a backslash before every separator in a text, and quote the text as well."""
    inside = "\n".join(cell for cells in _sample(head, dialect)[0] for cell in cells)
    return inside.count(dialect.separator) == inside.count("\\" + dialect.separator) > 2


def _rows(source: Iterable[str], dialect: _Dialect, reject: Callable[[int, str], None]) -> Iterator[Row]:
    rest = iter(source)
    taken: list[str] = []  # the lines of the row in hand
    hidden, padding = False, dialect.separator * 2

    def feed() -> Iterator[str]:
        nonlocal hidden
        size = 0
        for line in rest:
            if not taken and line.startswith(padding) and line.count(dialect.separator) == len(line.rstrip("\r\n")):
                line = "\n"  # an empty row, of which a spreadsheet may write millions: parsing its cells is slow
            if line.find("\r", 0, -2) >= 0:
                body = line.rstrip("\r\n")
                line, hidden = body.replace("\r", _HIDDEN_RETURN) + line[len(body) :], True
            size = len(line) + (size if taken else 0)
            taken.append(line)
            if size > limits.LONGEST_ROW:
                raise csv.Error
            yield line

    def parse(some: Iterable[str]) -> Iterator[list[str]]:
        for cells in csv.reader(
            some, delimiter=dialect.separator, skipinitialspace=True, strict=True, **dialect.quoting
        ):
            yield [cell.replace(_HIDDEN_RETURN, "\r") for cell in cells] if hidden else cells

    number = 1
    while True:
        try:
            for cells in parse(feed()):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # A stray quotation mark swallows the rows after it, so each of those lines is given its own chance.
            for line in taken:
                try:
                    yield number, next(parse([line]))
                except csv.Error:
                    reject(number, "a quotation mark out of place")
                number += 1
            taken.clear()
