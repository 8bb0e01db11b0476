"""The commands that read reviews and print what they say."""

from typing import Annotated

import typer

from gamesum.cli.options import (
    AspectOrTermOption,
    ChartOption,
    FileOption,
    FileOptions,
    FormatOption,
    GameUnlessFile,
    PathArgument,
    PeriodOption,
    with_file_options,
)
from gamesum.cli.sources import FileSource, StoredSource, read_file, source_of
from gamesum.cli.terminal import Format, save_chart, show, write
from gamesum.digest import Digest
from gamesum.insights.values import Period
from gamesum.render.digest_page import digest_page

_QUOTES_IN_A_REPORT = 6  # for each point


def _show_digest(form: Format, digest: Digest, source: FileSource | StoredSource, period: Period = "all") -> None:
    quotes = None
    if form == "html":  # the one format that can fold them away
        from gamesum.cli.behind import Evidence

        quotes = Evidence(digest, source.entries(period)).best_quotes(_QUOTES_IN_A_REPORT)
    show(form, digest_page(digest, quotes), digest)


def demo_command(
    form: FormatOption = "text",
    reviews: Annotated[bool, typer.Option("--reviews", help="Print its reviews, to try with --file.")] = False,
) -> None:
    """Show the digest of a bundled, invented game. Needs no network and no token.

    \b
    Examples:
      gamesum demo
      gamesum demo --format html > demo.html
      gamesum demo --reviews > harbor-rats.jsonl
    """
    from msgspec.structs import replace

    from gamesum import demo

    if reviews:
        write([demo.REVIEWS.read_bytes()])
        return
    source = FileSource(demo.REVIEWS, FileOptions(name=demo.NAME))
    digest = source.summary()
    _show_digest(form, replace(digest, notes=(demo.NOTE, *digest.notes)), source)


@with_file_options
def summary_command(
    game: GameUnlessFile = None,
    *,
    file: FileOption = None,
    period: PeriodOption = "all",
    aspect: AspectOrTermOption = None,
    form: FormatOption = "text",
    chart: ChartOption = None,
    options: FileOptions,
) -> None:
    """Show a game's pros and cons. A game that is not stored is fetched from Steam.

    \b
    Examples:
      gamesum summary Hades
      gamesum summary 1145360 --period recent --aspect performance
      gamesum summary --file reviews.csv --format html > report.html
    """
    with source_of(game, file, options) as source:
        digest = source.summary(period, aspect)
        _show_digest(form, digest, source, period)
        if chart:
            from gamesum.render.chart import aspects_chart

            save_chart(chart, aspects_chart(digest))


@with_file_options
def analyze_command(path: PathArgument, *, options: FileOptions) -> None:
    """Print each review's opinions and helpfulness, one line of JSON a review.

    \b
    Examples:
      gamesum analyze reviews.jsonl.gz > opinions.jsonl
      gamesum analyze survey.xlsx --column text=Feedback
    """
    from gamesum.render.json import analysis_line

    *_, entries = read_file(path, options, every_row=True)
    write(analysis_line(entry.review, entry.reading).encode() for entry in entries)
