"""The commands that read reviews and print what they say."""

from typing import Annotated

import typer

from gamesum.cli.options import (
    AspectOption,
    ChartOption,
    FileOption,
    FileOptions,
    FormatOption,
    GameUnlessFile,
    PathArgument,
    PeriodOption,
    with_file_options,
)
from gamesum.cli.sources import FileSource, readings_of, source_of
from gamesum.cli.terminal import save_chart, show, write
from gamesum.render.digest_page import digest_page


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
    digest = FileSource(demo.GAME, FileOptions().read(demo.REVIEWS).reviews).summary()
    digest = replace(digest, notes=(demo.NOTE, *digest.notes))
    show(form, digest_page(digest), digest)


@with_file_options
def summary_command(
    game: GameUnlessFile = None,
    *,
    file: FileOption = None,
    period: PeriodOption = "all",
    aspect: AspectOption = None,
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
        show(form, digest_page(digest), digest)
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

    reviews = options.read(path, all_games=True).rows
    write(line.encode() for line in map(analysis_line, reviews, readings_of(reviews)))
