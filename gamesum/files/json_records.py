"""JSON Lines, and JSON documents with their reviews wherever a scraper or a data frame puts them."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from itertools import chain, count
from typing import Any

import msgspec
from msgspec import UNSET

from gamesum.errors import GamesumError
from gamesum.files import limits
from gamesum.files.columns import Columns, plain
from gamesum.files.source import Extent, lines
from gamesum.files.table import Table, batched, fill

Record = dict[str, Any]

_START = re.compile(r"""\s*(?:\{\s*["}]|\{u?'|\[\s*[\[\]{"])""")
# A whole object on the first line with more below it, or on a line that no comma parts from the one before.
_LINES = re.compile(r"\A\s*\{.*\},?[ \t]*\n\s*[^\s\]}]|[^,\[:\s][ \t]*\n+\{.*\}[ \t]*$", re.MULTILINE)
_SPACE = re.compile(r"\s*")
_WRAPPERS = ("reviews", "userreviews", "response", "data", "items", "results", "records", "rows", "entries", "edges")
_CONTAINERS = (dict, list)
# Unlike msgspec, it takes what Python's own programs write: NaN, and half of an emoji.
_LENIENT = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TOO_DEEP = f"{limits.DEEPEST_NESTING} levels of nesting", "Export the reviews as a plain list."


def is_json(head: str) -> bool:
    return bool(_START.match(head))


def read_json(text: TextIOWrapper, head: str, extent: Extent, columns: Columns) -> Table:
    if not head.lstrip().startswith("[") and _LINES.search(head.replace("\r", "\n")):
        extent.check_rows()
        table = Table("line", columns)
        records = _line_records(text, table)
    else:
        table = Table("record", columns)
        documents = list(_documents(text, extent.size))
        if grid := _grid(documents):
            fill(table, zip(count(1), grid))
            return table
        records = enumerate(chain.from_iterable(_records(value, columns, top=True) for value in documents), 1)
    for places, batch in batched(_objects(records, table)):
        table.extend(places, _flattened(batch, table))
    return table


def _line_records(text: TextIOWrapper, table: Table) -> Iterator[tuple[int, Any]]:
    decode = msgspec.json.Decoder().decode
    text_key = ""
    for number, line in enumerate(lines(text), 1):
        try:
            try:
                value = decode(line)
            except msgspec.DecodeError:
                if not (line := line.strip().strip(",\ufeff")):
                    continue
                value = _python_record(line) if line.startswith(("{'", "{u'")) else _LENIENT.decode(line)
        except ValueError:
            table.reject(number, "not valid JSON")
            continue
        except RecursionError as error:
            raise limits.too_large(*_TOO_DEEP) from error
        if type(value) is dict and type(value.get(text_key)) is str:
            yield number, value  # like the line before, as nearly every line is
        else:
            _check_shape(value)
            if type(value) is dict and not any(plain(key) in _WRAPPERS for key in value):
                text_key = _text_key(value, table.columns) or text_key
            yield from ((number, record) for record in _records(value, table.columns))


def _python_record(line: str) -> Any:
    """The best known data sets of Steam reviews are printed Python dictionaries, though their files are named JSON."""
    if len(line) > limits.LONGEST_PYTHON_LINE:
        raise ValueError(len(line))
    try:
        return json.loads(json.dumps(ast.literal_eval(line)), parse_constant=lambda _: None)  # leaves only JSON's types
    except (SyntaxError, TypeError, MemoryError) as error:  # the last is how the parser refuses deep nesting
        raise ValueError(line) from error


def _documents(text: TextIOWrapper, size: int) -> Iterator[Any]:
    """One document, or several in a row as jq prints them."""
    advice = "Save it as JSON Lines, which may be larger."
    if size > limits.MOST_DOCUMENT_BYTES:
        raise limits.too_large(f"{limits.MOST_DOCUMENT_BYTES // limits.MIB} MiB for one JSON document", advice)
    chunks = iter(lambda: text.read(limits.MIB), "")
    if sum(chunk.count(mark) for chunk in chunks for mark in ",[{") > limits.MOST_DOCUMENT_VALUES:
        raise limits.too_large(f"{limits.MOST_DOCUMENT_VALUES:,} commas and brackets in one JSON document", advice)
    text.seek(0)
    whole, end = text.read(), 0
    while (space := _SPACE.match(whole, end)) and space.end() < len(whole):
        try:
            value, end = _LENIENT.raw_decode(whole, space.end())
        except ValueError as error:
            raise GamesumError(f"It is not valid JSON ({error}). Mend that place, or export it again.") from error
        except RecursionError as error:
            raise limits.too_large(*_TOO_DEEP) from error
        _check_shape(value)
        yield value


def _check_shape(value: Any) -> None:
    level = [value]
    for _ in range(limits.DEEPEST_NESTING + 1):
        level = [item for item in level if type(item) in _CONTAINERS]
        if not level:
            return
        if max(map(len, level)) > limits.MOST_ROWS:
            raise limits.too_large(f"{limits.MOST_ROWS:,} rows")
        level = [inner for item in level for inner in (item.values() if type(item) is dict else item)]
    raise limits.too_large(*_TOO_DEEP)


def _grid(documents: list[Any]) -> list[list[Any]] | None:
    """A table that is written as rows of cells, with its header first or under "columns"."""
    match documents:
        case [{"columns": list(header), "data": list(rows)}]:
            rows = [header, *rows]
        case [list(rows)]:
            pass
        case _:
            return None
    return rows if all(type(row) is list and not any(type(cell) is dict for cell in row[:1]) for row in rows) else None


def _text_key(record: Record, columns: Columns) -> str | None:
    return next((k for k, v in record.items() if type(v) not in _CONTAINERS and columns.field(k) == "text"), None)


def _records(value: Any, columns: Columns, *, top: bool = False) -> Iterator[Any]:
    """The reviews in a value. `top` is for a value that is no item of a list, and so more likely a wrapper."""
    if type(value) is list:
        for item in value:
            yield from _records({"text": item} if type(item) is str else item, columns)
    elif type(value) is not dict or not value:
        yield from () if top and value == {} else (value,)
    elif rows := _transposed(value, columns):
        yield from rows
    elif key := _wrapper_key(value, columns, top):
        game = {k: v for k, v in value.items() if type(v) in (str, int) and columns.field(k) in ("game", "app_id")}
        game = {"game" if columns.field(k) == "game" else k: v for k, v in game.items()}
        yield from (_with(record, game) for record in _records(value[key], columns, top=True))
    elif top and all(type(inner) in _CONTAINERS for inner in value.values()):
        for key, inner in value.items():  # reviews by id, or lists of them by game
            for record in _records(inner, columns):
                yield _with(record, {"id" if record is inner else "appid" if key.isdecimal() else "game": key})
    else:
        yield value


def _with(record: Any, defaults: Record) -> Any:
    return defaults | record if defaults and type(record) is dict else record


def _wrapper_key(value: Record, columns: Columns, top: bool) -> str | None:
    """The key under which an object holds reviews, unless it is one."""
    inner = {key: held for key, held in value.items() if type(held) in _CONTAINERS}
    if key := next((key for key in inner if plain(key) in ("reviews", "userreviews")), None):
        return key
    if _text_key(value, columns):
        return None
    if key := next(
        (k for k in inner if plain(k) in _WRAPPERS and (type(inner[k]) is list or top or k == "response")), None
    ):
        return key
    lists = [key for key, held in inner.items() if type(held) is list and held and type(held[0]) is dict]
    return lists[0] if top and len(lists) == 1 and len(inner) < len(value) else None


def _transposed(value: Record, columns: Columns) -> list[Record]:
    """The rows of a data frame that is written column by column, as pandas does by default."""
    if len(kinds := set(map(type, value.values()))) > 1 or kinds.isdisjoint(_CONTAINERS):
        return []
    frame = {name: dict(enumerate(cells)) if type(cells) is list else cells for name, cells in value.items()}
    texts = next((cells for name, cells in frame.items() if columns.field(name) == "text"), {})
    if any(type(cell) in _CONTAINERS or columns.field(row) for row, cell in texts.items()):
        return []
    if any(cells.keys() != texts.keys() for cells in frame.values()):
        return []
    return [{name: cells[row] for name, cells in frame.items()} for row in texts]


def _objects(records: Iterator[tuple[int, Any]], table: Table) -> Iterator[tuple[int, Record]]:
    for place, record in records:
        if type(record) is dict:
            yield place, record
        else:
            table.reject(place, "not a JSON object")


def _flattened(
    records: Sequence[Record], table: Table, prefix: str = "", depth: int = 1
) -> Iterator[tuple[str, list[Any]]]:
    """Columns with dotted names, such as "author.steamid"."""
    if depth > limits.DEEPEST_NESTING:
        raise limits.too_large(*_TOO_DEEP)
    latest: Record = {}
    for record in records:
        latest |= record
    for key, example in latest.items():
        if type(example) in (str, int, float, bool) and not table.keeps(prefix + key):
            continue
        cells = [record.get(key, UNSET) for record in records]
        kinds = set(map(type, cells))
        if list in kinds:
            _check_shape(cells)
        if dict in kinds:
            inner = [cell if type(cell) is dict else {} for cell in cells]
            yield from _flattened(inner, table, f"{prefix}{key}.", depth + 1)
        if kinds != {dict}:
            yield prefix + key, cells
