"""From a table of raw cells to one game's reviews."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import UNSET

from gamesum.errors import GamesumError
from gamesum.files import cells, limits
from gamesum.files.columns import DOUBTFUL_GAME_NAMES, FIELDS, THUMB_NAMES, listed, plain, shown, usual_name
from gamesum.files.contents import Problem, ReviewFile
from gamesum.files.dates import DateOrder, as_time, date_order
from gamesum.files.games import pick_game
from gamesum.files.identity import MadeIds, distinct
from gamesum.files.ratings import THUMB_WORDS, thumb_reader
from gamesum.files.table import Table
from gamesum.review import Review

T = TypeVar("T")

_STEAM_ID = re.compile(r"7656\d{13}")
_SENSELESS: Any = object()


class _Fields:
    """A table's columns by the field that they hold."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rows: Sequence[int] = range(len(table.places))  # those that `read` takes
        self.names: dict[str, str] = {}
        for field in FIELDS:
            candidates = [name for name in table.columns.candidates(field, list(table.names)) if name in table.cells]
            fitting = [name for name in candidates if field in table.columns.chosen or self._fits(field, name)]
            if field == "rating" and len(fitting) > 1:
                fitting.sort(key=self._holds_no_thumbs)
            if fitting := fitting or (candidates if field == "text" else []):
                self.names[field] = fitting[0]
        if "text" not in self.names:
            raise GamesumError(
                f"No column has a usual name for the reviews' text. Its columns are {listed(table.names)}: "
                "name the right one with --column text=NAME."
            )

        self._mention_unused("rating", r"rating|stars|^thumbs?up$|recommend(?!ationid)|(?<!vote)score|^label$")
        self._mention_unused("created", r"(?<!up)date|created|posted")

    def _mention_unused(self, field: str, pattern: str) -> None:
        if field not in self.names and field not in self.table.columns.chosen:
            unknown = (name for name, kept in self.table.names.items() if not kept)
            if name := next((name for name in unknown if re.search(pattern, plain(name))), None):
                self.table.warnings.append(
                    f"Column {shown(name)} is not read. --column {field}={shown(name)} reads it."
                )

    def _fits(self, field: str, name: str) -> bool:
        column = self.table.cells[name]
        filled = filter(None, map(cells.words, column))
        if field == "text":  # "review" may hold the thumb, and "comments" their number
            return any(plain(text) not in THUMB_WORDS and any(map(str.isalpha, text)) for text in filled)
        if field == "game" and usual_name(name) in DOUBTFUL_GAME_NAMES.split():
            # Games' names repeat and headlines seldom do. Reviews with a thumb are Steam's, which have no headline.
            values = list(filled)
            thumbs = usual_name(self.names.get("rating", "")) in THUMB_NAMES.split()
            return len(values) > 1 and len(set(values)) <= max(1, len(values) * (0.8 if thumbs else 0.2))
        if field == "id" and usual_name(name) == "id":  # may be the game's
            return 2 * len(set(map(str, column))) >= len(set(map(str, self.raw("text")))) and any(filled)
        return any(filled)

    def _holds_no_thumbs(self, name: str) -> bool:
        """Named as a thumb, but holding something else: "vote" is also a review's number of helpful votes."""
        if usual_name(name) not in THUMB_NAMES.split():
            return False
        values = [text for cell in self.table.cells[name][:1000] if (text := cells.words(cell))]
        thumbs = sum(
            (plain(text) or text) in THUMB_WORDS or text.removesuffix(".0") in ("-1", "0", "1") for text in values
        )
        return thumbs <= 0.9 * len(values)

    def raw(self, field: str) -> list[Any]:
        return self.table.cells[self.names[field]] if field in self.names else []

    def read(self, field: str, reader: Callable[[Any], T | None]) -> list[T | None]:
        """The field's values. A senseless one is reported, and its review is read without it."""
        if not (column := self.raw(field)):
            return [None] * len(self.rows)

        def attempt(cell: Any) -> T | None:
            try:
                return reader(cell)
            except ValueError:
                return _SENSELESS  # type: ignore[no-any-return]

        own = column if len(self.rows) == len(column) else [column[row] for row in self.rows]
        kinds = set(map(type, own))
        are_keys = not kinds & {list, dict} and len(kinds & {bool, int, float}) < 2  # 1, 1.0 and True would be one
        if are_keys and len(different := set(own)) < len(own) / 2:
            values = list(map({cell: attempt(cell) for cell in different}.__getitem__, own))
        else:
            values = list(map(attempt, own))
        if _SENSELESS in values:
            bad = [row for row, value in zip(self.rows, values, strict=True) if value is _SENSELESS]
            self.table.warnings.append(
                f"Column {self.names[field]!r} could not be read in "
                f"{self.table.where([self.table.places[row] for row in bad], 5)} (such as {shown(column[bad[0]])}). "
                "Those reviews are read without it."
            )
            return [None if value is _SENSELESS else value for value in values]
        return values

    def texts(self) -> list[str]:
        """The texts that can be read. The other rows are rejected, and `rows` loses them."""
        texts, rows, column = [], [], self.raw("text")
        for row in self.rows:
            try:
                text = cells.as_text(column[row])
            except ValueError:
                reason = f"{self.names['text']!r} is not text"
            else:
                if column[row] is UNSET:
                    reason = f"no {self.names['text']!r}"
                elif len(text) > limits.LONGEST_REVIEW:
                    reason = f"a review over the limit of {limits.LONGEST_REVIEW:,} characters"
                elif len(text) < 9 and text in cells.SPREADSHEET_ERRORS:
                    reason = f"a spreadsheet has replaced the text with {text}"
                else:
                    texts.append(text)
                    rows.append(row)
                    continue
            self.table.unreadable.append((self.table.places[row], reason))
        self.rows = rows
        return texts


def reviews_in(
    table: Table, *, game: str | None, all_games: bool, dates: DateOrder | None, scale: float | None
) -> ReviewFile:
    if not table.places:
        raise _nothing_to_read(table)
    fields = _Fields(table)
    picked = pick_game(
        fields.read("game", cells.as_name), fields.read("app_id", cells.as_id), game, all_games=all_games
    )
    table.unreadable += [(table.places[row], "no game named, in a file of several") for row in picked.unnamed]
    fields.rows = picked.rows
    rows = _reviews(fields, dates, scale)
    if not rows:
        raise _nothing_to_read(table)
    reviews = distinct(rows)
    warnings = _unreadable_report(table) + table.warnings
    if repeats := len(rows) - len(reviews):
        warnings.append(f"Rows that repeat another row's review and id: {repeats:,}. Each review counts once.")
    unreadable = [Problem(f"{table.unit} {place}", reason) for place, reason in sorted(table.unreadable)]
    return ReviewFile(reviews, rows, picked.name, picked.app_id, unreadable, warnings)


def _reviews(fields: _Fields, dates: DateOrder | None, scale: float | None) -> list[Review]:
    table = fields.table
    texts = fields.texts()
    # The whole file shows the order of its dates and the scale of its ratings better than one game's rows do.
    dated = (pair for field in ("created", "updated") for pair in zip(table.places, fields.raw(field), strict=False))
    read_time = partial(as_time, order=dates or date_order(dated, table.unit))
    read_thumb = thumb_reader(fields.names.get("rating", ""), fields.raw("rating"), scale, table.warnings.append)
    created, authors = fields.read("created", read_time), fields.read("author", cells.as_id)
    in_hours = "minutes" not in fields.names or bool(table.columns.chosen.get("hours"))
    made = MadeIds()
    given = zip(fields.read("id", cells.as_id), texts, authors, created, strict=True)
    return list(
        map(
            Review,
            [own or made.next(text, author, time) for own, text, author, time in given],
            texts,
            fields.read("rating", read_thumb),
            created,
            fields.read("updated", read_time),
            fields.read("votes", cells.as_count),
            fields.read("funny", cells.as_count),
            fields.read("hours", partial(cells.as_count, times=60))
            if in_hours
            else fields.read("minutes", cells.as_count),
            fields.read("language", cells.as_language),
            [author if author and _STEAM_ID.fullmatch(author) else None for author in authors],
        )
    )


def _unreadable_report(table: Table) -> list[str]:
    places = defaultdict(list)
    for place, reason in sorted(table.unreadable):
        places[reason].append(place)
    count = len(table.unreadable)
    causes = "; ".join(f"{table.where(own)}: {reason}" for reason, own in places.items())
    return [f"{count:,} {'row' if count == 1 else 'rows'} could not be read ({causes})."] if count else []


def _nothing_to_read(table: Table) -> GamesumError:
    advice = "Give a CSV, TSV, JSON, JSON Lines or xlsx file with one review to a row."
    return GamesumError(" ".join(["It holds no reviews.", *_unreadable_report(table), advice]))
