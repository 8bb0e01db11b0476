"""Every table in one file that either database can take back: gzipped JSON Lines.

The first line names the format and the schema. Each table has a line with its name and columns, and then a line for
each row. The last line repeats the row counts, so that a file cut short is never taken for a whole one.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from types import GenericAlias
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, delete, select

from db import revisions, schema
from db.database import DatabaseError
from db.games import insert_rows
from db.tables import TRANSIENT

_FORMAT = "gamesum backup"
_LONGEST_LINE = 64 << 20


def _tables() -> list[Table]:
    """Each after those that it refers to."""
    return [table for table in schema.whole().sorted_tables if table not in TRANSIENT]


def write(connection: Connection, path: Path) -> dict[str, int]:
    if path.exists():
        raise DatabaseError(f"{path} exists already, and a backup never overwrites. Name a new file.")
    counts: dict[str, int] = {}
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".gamesum-") as folder:
            partial = Path(folder, "backup")
            partial.touch(0o600)
            with partial.open("wb") as file:
                with gzip.open(file, "wb", compresslevel=3) as lines:
                    lines.writelines(_lines(connection, counts))
                file.flush()
                os.fsync(file.fileno())
            partial.rename(path)
    except OSError as error:
        raise DatabaseError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    return counts


def _lines(connection: Connection, counts: dict[str, int]) -> Iterator[bytes]:
    encode = msgspec.json.Encoder().encode_lines
    yield encode([{"format": _FORMAT, "schema": revisions.current(connection)}])
    for table in _tables():
        counts[str(table.name)] = 0
        yield encode([{"table": str(table.name), "columns": list(map(str, table.c.keys()))}])
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=1_000)
        for rows in connection.execute(query).partitions():
            counts[table.name] += len(rows)
            yield encode(map(tuple, rows))
    yield encode([{"rows": counts}])


def restore(connection: Connection, path: Path, *, replace: bool) -> dict[str, int]:
    """In the caller's transaction, so a bad file leaves the database as it was."""
    if not replace and any(connection.execute(select(table).limit(1)).first() for table in _tables()):
        raise DatabaseError("The database already holds data. Add --replace to delete that and restore the backup.")
    try:
        with gzip.open(path, "rb") as file:
            return _restore(connection, map(msgspec.json.decode, iter(lambda: file.readline(_LONGEST_LINE), b"")))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, StopIteration, RecursionError):
        raise DatabaseError(f"{path} is not a whole gamesum backup. Nothing was changed. Try another one.") from None
    except OSError as error:
        raise DatabaseError(f"Cannot read {path}: {error.strerror}.") from None


def _restore(connection: Connection, lines: Iterator[Any]) -> dict[str, int]:
    header = next(lines)
    if header["format"] != _FORMAT:
        raise ValueError
    if header["schema"] not in revisions.known():
        raise DatabaseError("This backup is from a newer release of gamesum. Nothing was changed. Upgrade gamesum.")
    tables = {table.name: table for table in _tables()}
    for table in reversed(tables.values()):
        connection.execute(delete(table))
    counts: dict[str, int] = {}
    heading: dict[str, Any] = {}

    def typed(rows: Iterator[Any], table: Table) -> Iterator[Any]:
        shape = GenericAlias(tuple, tuple(table.c[name].type.python_type | None for name in heading["columns"]))
        for row in rows:
            counts[table.name] += 1
            yield msgspec.convert(row, shape)

    for is_row, group in groupby(lines, lambda line: isinstance(line, list)):
        if is_row:
            table = tables[heading["table"]]
            insert_rows(connection, table, typed(group, table), heading["columns"])
        else:
            for heading in group:
                counts |= {heading["table"]: 0} if "table" in heading else {}
    if heading["rows"] != counts:
        raise ValueError
    return counts
