"""The command that hands results to other programs."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Annotated

import typer

from gamesum.cli.options import FileOption, FileOptions, GamesArgument, with_file_options
from gamesum.cli.sources import FileSource, StoredSource, file_source
from gamesum.cli.terminal import write
from gamesum.export import ExportFormat, export_opinions, export_summaries


@with_file_options
def export_command(
    games: GamesArgument = None,
    *,
    file: FileOption = None,
    opinions: Annotated[bool, typer.Option("--opinions", help="One row for each opinion, not summaries.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Every stored summary, not only the latest.")] = False,
    form: Annotated[ExportFormat, typer.Option("--format", "-f", help="How to print the result.")] = "json",
    options: FileOptions,
) -> None:
    """Print summaries or opinions for a spreadsheet or another program. With no GAME, of every stored game.

    \b
    Examples:
      gamesum export --format csv > summaries.csv
      gamesum export Hades --opinions --format csv > opinions.csv
    """
    if opinions and history:
        raise typer.BadParameter("only summaries have a history. Leave out --opinions or --history.")
    with ExitStack() as stack:
        sources: Iterable[FileSource | StoredSource]
        if only := file_source(file, options, has_game=bool(games)):
            sources = [only]
        else:
            from gamesum.cli.session import opened

            session = stack.enter_context(opened())
            named = [session.resolve(query, stored_only=True) for query in games or ()]
            wanted = named or [stored.game for stored in session.wait(session.service.games())]
            sources = [StoredSource(session, game) for game in wanted]
        if opinions:
            pieces = export_opinions(((source.game, source.entries()) for source in sources), form)
        else:
            most = None if history else 1
            pieces = export_summaries((digest for source in sources for digest in source.history()[:most]), form)
        write(piece.encode() for piece in pieces)
