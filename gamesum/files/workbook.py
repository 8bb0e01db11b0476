"""Excel workbooks."""

import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO

import msgspec

from gamesum.errors import GamesumError
from gamesum.files import limits, workbook_dump
from gamesum.files.columns import Columns, listed, plain
from gamesum.files.source import check_size, copied
from gamesum.files.table import TOP_ROWS, Row, Table, fill, find_header, is_filled


def read_workbook(content: IO[bytes], sheet: str | None, columns: Columns) -> Table:
    _check_archive(content)
    table = Table("row", columns)
    with _dumped(content) as dump:
        starts = {msgspec.json.decode(line): dump.tell() for line in iter(dump.readline, b"") if line[:1] == b'"'}
        if sheet is None:
            tops = {name: [cells for _, cells in islice(_rows(dump, at), TOP_ROWS)] for name, at in starts.items()}
            fitting = [name for name, top in tops.items() if find_header(top, columns)[0]] or list(starts)
            if len(fitting) > 1:
                raise GamesumError(f"It has several sheets: {listed(fitting)}. Pick one with --sheet NAME.")
        else:
            fitting = [name for name in starts if name == sheet] or [n for n in starts if plain(n) == plain(sheet)]
            if not fitting:
                raise GamesumError(f"It has no sheet {sheet!r} with anything on it. --sheet takes {listed(starts)}.")
        if fitting:
            fill(table, _rows(dump, starts[fitting[0]]))
            if sheet is None and len(starts) > 1:
                table.warnings.append(f"Only the sheet {fitting[0]!r} is read; --sheet picks another.")
    return table


def _check_archive(content: IO[bytes]) -> None:
    try:
        members = zipfile.ZipFile(content).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise GamesumError("It is a damaged workbook or zip archive. Save or download it again.") from error
    check_size(sum(member.file_size for member in members))
    if not any(member.filename.startswith("xl/") for member in members):
        raise GamesumError("It is a zip archive, but no xlsx workbook. Unpack it, or save it as xlsx or CSV.")


@contextmanager
def _dumped(content: IO[bytes]) -> Iterator[IO[bytes]]:
    command = [sys.executable, "-P", workbook_dump.__file__, str(limits.MOST_WORKBOOK_MEMORY)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        content.seek(0)
        with suppress(BrokenPipeError), child.stdin:
            child.stdin.writelines(iter(lambda: content.read(limits.MIB), b""))
        with copied(child.stdout) as dump:
            if child.wait():
                raise GamesumError(
                    f"The workbook is damaged, or over the limit of {limits.MOST_WORKBOOK_MEMORY // limits.MIB:,} MiB "
                    "in memory, as a stray cell far from the table can make it. Save the reviews' sheet as CSV."
                )
            yield dump


def _rows(dump: IO[bytes], start: int) -> Iterator[Row]:
    dump.seek(start)
    for number, line in enumerate(iter(dump.readline, b""), 1):
        if line[:1] == b'"':
            return
        if is_filled(cells := msgspec.json.decode(line)):
            yield number, cells
