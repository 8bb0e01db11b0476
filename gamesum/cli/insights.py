"""The commands that look past a digest."""

from typing import Annotated

import typer

from gamesum.cli.options import (
    AspectOption,
    ChartOption,
    FileOption,
    FileOptions,
    FormatOption,
    GameArgument,
    GameUnlessFile,
    game_and_rest,
    with_file_options,
    words_argument,
)
from gamesum.cli.sources import source_of
from gamesum.cli.terminal import save_chart, show
from gamesum.render import chart as charts
from gamesum.render.insight_pages import answer_page, comparison_page, trend_page


def compare_command(
    game: GameArgument,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The game to set beside it.")],
    form: FormatOption = "text",
    chart: ChartOption = None,
) -> None:
    """Set two games side by side, aspect by aspect.

    \b
    Examples:
      gamesum compare Hades "Dead Cells"
      gamesum compare 1145360 588650 --chart comparison.png
    """
    from gamesum.cli.session import opened

    with opened() as session:
        games = session.resolve(game), session.resolve(other)
        comparison = session.wait(session.service.compare(*games, progress=session.progress))
        show(form, comparison_page(comparison), comparison)
        if chart:
            save_chart(chart, charts.comparison_chart(comparison))


@with_file_options
def ask_command(
    words: Annotated[list[str], words_argument("QUESTION", "a question that yes or no can answer")],
    *,
    file: FileOption = None,
    form: FormatOption = "text",
    options: FileOptions,
) -> None:
    """Count the reviewers who answer a question with yes, and with no.

    \b
    Examples:
      gamesum ask Hades "does it run on Steam Deck?"
      gamesum ask --file reviews.csv "is it fun solo?"
    """
    game, question = game_and_rest(words, file, "QUESTION")
    with source_of(game, file, options) as source:
        answer = source.ask(question)
        show(form, answer_page(answer), answer)


@with_file_options
def trend_command(
    game: GameUnlessFile = None,
    *,
    file: FileOption = None,
    aspect: AspectOption = None,
    form: FormatOption = "text",
    chart: ChartOption = None,
    options: FileOptions,
) -> None:
    """Show how opinion has moved, when, and over what.

    \b
    Examples:
      gamesum trend "No Man's Sky"
      gamesum trend 381210 --aspect servers --chart servers.png
    """
    with source_of(game, file, options) as source:
        trend = source.trend(aspect)
        show(form, trend_page(trend), trend)
        if chart:
            save_chart(chart, charts.trend_chart(trend))
