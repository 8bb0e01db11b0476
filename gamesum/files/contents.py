"""What a file of reviews turns out to hold."""

from typing import NamedTuple

from msgspec import Struct

from gamesum.review import Review


class Problem(NamedTuple):
    place: str  # "line 12"; "row 12" in a workbook; "record 12" in a JSON document
    reason: str


class ReviewFile(Struct, frozen=True):
    reviews: list[Review]  # to summarize or store: each review once, under an id of its own
    rows: list[Review]  # to analyze: one per readable row, in order, under the file's id even where that repeats
    name: str | None  # the game's, where the file says
    app_id: int | None
    unreadable: list[Problem]
    # Whole sentences to show the user: the unreadable rows with their lines, and all else that was left out.
    warnings: list[str]
