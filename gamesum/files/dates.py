"""Dates as Unix seconds. A time with no zone is UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal

from gamesum.errors import GamesumError
from gamesum.files.cells import words
from gamesum.files.columns import shown

DateOrder = Literal["day-first", "month-first"]

_EITHER_ORDER = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d),?(.*)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:e\+?\d+)?")
_EARLIEST, _LATEST = 631_152_000, 4_102_444_800  # 1990 and 2100
_SPREADSHEET_EPOCH = 25_569  # 1970, in a spreadsheet's days
_NO_YEAR = datetime(4, 1, 1)  # noqa: DTZ001 - puts a date without a year out of range


def date_order(cells: Iterable[tuple[int, Any]], unit: str) -> DateOrder:
    """The order of day and month that the file's own dates prove, given each cell with its place."""
    proofs: dict[DateOrder, str] = {}
    doubt = ""
    for place, cell in cells:
        if type(cell) is str and (found := _EITHER_ORDER.match(cell)):
            first, second = int(found[1]), int(found[3])
            if second <= 12 < first <= 31 or (found[2] == "." and second <= 12):  # points go with day-first dates
                proofs["day-first"] = proofs.get("day-first") or f"{shown(cell)} in {unit} {place}"
            elif first <= 12 < second <= 31:
                proofs["month-first"] = proofs.get("month-first") or f"{shown(cell)} in {unit} {place}"
            elif first != second and max(first, second) <= 12:
                doubt = doubt or f"{shown(cell)} in {unit} {place}"
    if len(proofs) == 1 or not doubt:
        return next(iter(proofs), "day-first")
    mixed = f", and the file has both orders ({' and '.join(proofs.values())})" if proofs else ""
    raise GamesumError(
        f"The date {doubt} is ambiguous: the day or the month may come first{mixed}. "
        "Add --dates day-first or --dates month-first."
    )


def as_time(cell: Any, order: DateOrder) -> int | None:
    if type(cell) is int and _EARLIEST <= cell < _LATEST:
        return cell
    if (text := words(cell)) is None or text in ("0", "0.0"):
        return None
    try:
        seconds = _from_number(text) if _NUMBER.fullmatch(text) else _from_text(text, order)
    except OverflowError as error:
        raise ValueError(cell) from error
    if not _EARLIEST <= seconds < _LATEST:
        raise ValueError(cell)
    return round(seconds)


def _from_number(text: str) -> float:
    number = float(text.replace(",", "."))
    if "e" in text and len(text.partition("e")[0]) < 9:  # a spreadsheet has rounded it by hours or days
        raise ValueError(text)
    if number < 100_000:
        # A bare year falls before the earliest date, and so is refused.
        return (number - _SPREADSHEET_EPOCH) * 86_400
    if number < 100_000_000:
        return datetime.strptime(f"{number:.0f}", "%Y%m%d").replace(tzinfo=UTC).timestamp()
    return next((number / unit for unit in (1, 1e3, 1e6, 1e9) if number / unit < _LATEST), number)


def _from_text(text: str, order: DateOrder) -> float:
    text = re.sub(r"^(?:posted|updated|reviewed)(?: in .* on| on)?:? *|@ ", "", text).rstrip(".")
    if found := _EITHER_ORDER.match(text):
        day, month = (found[1], found[3]) if order == "day-first" else (found[3], found[1])
        if int(month) > 12:  # only one reading is possible
            day, month = month, day
        year = found[4] if len(found[4]) == 4 else ("19" if found[4] >= "90" else "20") + found[4]
        text = f"{year}-{month:0>2}-{day:0>2}" + re.sub(r"^ (\d):", r" 0\1:", found[5])
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        from dateutil import parser

        moment = parser.parse(text.upper(), default=_NO_YEAR, tzinfos=lambda _, offset: offset or 0)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
