"""From a raw cell to a value. Each reader gives None for an empty cell and raises ValueError for a senseless one."""

import math
import re
import unicodedata
from typing import Any

from msgspec import UNSET

SPREADSHEET_ERRORS = frozenset(("#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#N/A", "#ERROR!"))
_NOTHING = frozenset(("", "-", "nan", "nat", "n/a", "na", "<na>", "#n/a", "null", "none", "\\n", "unknown"))
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*")
# The first number in "12.5 hrs on record", "2 of 3 people found this helpful" or "[2, 3]".
_LEADING_NUMBER = re.compile(r"\[?(\d+(?:[,. '’]\d+)*(?:e[-+]?\d+)?)(?:$|, |/| ?h| [a-z])")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")  # all that a spreadsheet leaves of a long id
_LARGEST = 2**31 - 1  # Steam sends 4294967295 for some counts that are none
_LONGEST_ID = 200


def words(cell: Any) -> str | None:
    """A short value in a form that is easy to compare."""
    if cell is None or cell is UNSET:
        return None
    text = unicodedata.normalize("NFKC", str(cell)[:200]).strip().lower()
    return None if text in _NOTHING else text


def as_text(cell: Any) -> str:
    """Without NULs and half characters, which databases and encoders refuse."""
    if type(cell) is not str:
        if type(cell) is list and all(type(part) is str for part in cell):
            return as_text("\n".join(cell))  # a scraper's paragraphs
        if type(cell) in (list, dict):
            raise ValueError(cell)
        return "" if cell is None or cell is UNSET else str(cell).removesuffix(".0")
    return (cell if cell.isascii() else cell.encode(errors="replace").decode()).replace("\0", " ")


def as_name(cell: Any) -> str | None:
    return " ".join(unicodedata.normalize("NFC", as_text(cell)).split()) or None if words(cell) else None


def as_id(cell: Any) -> str | None:
    if type(cell) is str and cell.isascii() and cell.isdigit() and len(cell) <= _LONGEST_ID:
        return cell
    if words(cell) is None:
        return None
    text = as_text(cell).strip()
    if _ROUNDED.fullmatch(text) or len(text) > _LONGEST_ID or (type(cell) is float and abs(cell) >= 1e15):
        raise ValueError(cell)
    return text.removesuffix(".0") if text.removesuffix(".0").isdecimal() else text


def as_language(cell: Any) -> str | None:
    name = words(as_text(cell))
    return "english" if name and re.match(r"(?:en|eng|english)(?![a-z])", name) else name and name[:32]


def as_number(cell: Any, *, whole: bool = False) -> float | None:
    """A quantity of zero or more. Three digits after a comma are thousands, as they are after a point if `whole`."""
    if (text := words(cell)) is None:
        return None
    if text.startswith("no "):  # "No one has rated this review as helpful yet"
        return 0
    if not (found := _LEADING_NUMBER.match(text)):
        raise ValueError(cell)
    digits = found[1]
    if (grouped := _GROUPED.fullmatch(digits)) and (whole or grouped[1] != "."):
        return float(digits.replace(grouped[1], ""))
    units, *fraction = re.split(r"[.,](?=[^.,]*$)", digits)
    number = float(".".join([re.sub(r"[,. '’]", "", units), *fraction]))
    if not math.isfinite(number):
        raise ValueError(cell)
    return number


def as_count(cell: Any, *, times: int = 1) -> int | None:
    number = cell if type(cell) is int and cell >= 0 else as_number(cell, whole=times == 1 and type(cell) is str)
    return None if number is None or number * times > _LARGEST else round(number * times)
