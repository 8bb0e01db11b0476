"""Summaries and opinions as JSON, CSV or Markdown, for other programs. Each export comes as pieces of text."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO
from typing import Literal, NamedTuple

from gamesum.digest import Digest, Game
from gamesum.render.digest_page import digest_page
from gamesum.render.escaping import plain
from gamesum.render.json import to_json
from gamesum.render.markdown import to_markdown
from gamesum.render.page import Page, Table
from gamesum.review import Entry
from gamesum.topics import aspect_of

ExportFormat = Literal["json", "csv", "markdown"]

# Where a spreadsheet would start a formula. One that splits at semicolons starts a new cell after each of them.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-=+@－＝＋＠])""")
_NUMBER_OR_DATE = re.compile(r"[\d.$(][\d\s.,/:%()eE+-]*|true|false", re.IGNORECASE)
_PROSE = ("text", "quote")


class _OpinionRow(NamedTuple):
    app_id: int | None
    game: str
    aspect: str
    polarity: str
    reviewer: str  # the SteamID, or else the review's id: a reviewer has one review of a game
    time: str | None
    review_id: str
    recommended: bool | None
    helpfulness: float
    text: str
    url: str | None


class _SummaryRow(NamedTuple):
    app_id: int | None
    game: str
    time: str | None
    analysed: int
    kind: str  # "game", "pro", "con" or "aspect"
    aspect: str | None = None
    label: str | None = None
    reviews: int | None = None
    share: float | None = None  # in the game's row, of those who recommend it
    status: str | None = None
    positive: int | None = None
    neutral: int | None = None
    negative: int | None = None
    quote: str | None = None
    review_id: str | None = None
    url: str | None = None


def export_summaries(digests: Iterable[Digest], form: ExportFormat) -> Iterator[str]:
    if form == "json":
        return _json_array(to_json(digest).rstrip() for digest in digests)
    if form == "csv":
        return _csv(_SummaryRow._fields, (row for digest in digests for row in _summary_rows(digest)))
    return (to_markdown(digest_page(digest)) + "\n" for digest in digests)


def export_opinions(games: Iterable[tuple[Game, Sequence[Entry]]], form: ExportFormat) -> Iterator[str]:
    """The opinions that a digest counts. Takes all of each game's entries, those set aside too."""
    if form == "markdown":
        return (_opinion_page(game, entries) for game, entries in games)
    rows = (row for game, entries in games for row in _opinion_rows(game, entries))
    return _csv(_OpinionRow._fields, rows) if form == "csv" else _json_array(json.dumps(row._asdict()) for row in rows)


def _time(seconds: int | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _summary_rows(digest: Digest) -> Iterator[_SummaryRow]:
    game = _SummaryRow(digest.game.app_id, digest.game.name, _time(digest.refreshed), digest.reviews, "game")
    yield game._replace(share=digest.recommended)
    for kind, points in (("pro", digest.pros), ("con", digest.cons)):
        for point in points:
            yield game._replace(
                kind=kind,
                aspect=point.aspect,
                label=point.label,
                reviews=point.reviews,
                share=point.share,
                status=point.status,
                quote=point.quote.text,
                review_id=point.quote.review_id,
                url=point.quote.url,
            )
    for tally in digest.aspects:
        yield game._replace(
            kind="aspect", aspect=tally.aspect, positive=tally.positive, neutral=tally.neutral, negative=tally.negative
        )


def _opinion_rows(game: Game, entries: Sequence[Entry]) -> Iterator[_OpinionRow]:
    from gamesum.counting import counted
    from gamesum.quotes import review_url

    for entry in counted(entries).entries:
        review = entry.review
        time, url = _time(review.created), review_url(game, review)
        for opinion in entry.reading.opinions:
            yield _OpinionRow(
                game.app_id,
                game.name,
                aspect_of(opinion),
                opinion.polarity,
                review.author_id or review.id,
                time,
                review.id,
                review.voted_up,
                entry.reading.helpfulness,
                review.text[opinion.start : opinion.end],
                url,
            )


def _opinion_page(game: Game, entries: Sequence[Entry]) -> str:
    rows = [(row.aspect, row.polarity, row.reviewer, row.time or "", row.text) for row in _opinion_rows(game, entries)]
    table = Table(("Aspect", "Polarity", "Reviewer", "Time", "Text"), rows)
    return to_markdown(Page(game.name, f"App {game.app_id}" if game.app_id else None, [table])) + "\n"


def _json_array(items: Iterable[str]) -> Iterator[str]:
    yield "["
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n{item}"
    yield "\n]\n"


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff" + ",".join(header) + "\r\n"  # without the mark, Excel does not read the file as UTF-8
    for row in rows:
        line = StringIO()
        csv.writer(line).writerow(map(_cell, header, row))
        yield line.getvalue()


def _cell(column: str, value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula, or from turning "10/10" into a date."""
    if not isinstance(value, str):
        return round(value, 4) if isinstance(value, float) else value
    text = plain(value)
    return "'" + text if column in _PROSE and _NUMBER_OR_DATE.fullmatch(text) else _FORMULA.sub("'", text)
