"""The commands that manage stored games."""

from collections.abc import Iterator
from typing import Annotated

import typer

from gamesum.cli.options import FileOptions, FormatOption, GameArgument, GamesArgument, PathArgument, with_file_options
from gamesum.cli.session import Session, opened
from gamesum.cli.terminal import can_ask, say, show, tell
from gamesum.digest import Game
from gamesum.errors import GamesumError
from gamesum.render import wording
from gamesum.render.escaping import plain
from gamesum.render.page import Page, Paragraph, Table
from gamesum.store.values import Update


def _named(game: Game) -> str:
    return f"{game.name} (app {game.app_id})"


def _described(update: Update) -> str:
    counts = {"new": update.added, "edited": update.edited, "deleted": update.deleted, "read again": update.reread}
    changes = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count) or "nothing new"
    digest = update.digest
    return f"{_named(digest.game)}: {changes}; its digest is from {wording.counted(digest.reviews, 'review')}."


@with_file_options
def import_command(path: PathArgument, *, options: FileOptions) -> None:
    """Store a file's reviews, so that the game works offline. Importing twice adds nothing.

    \b
    Examples:
      gamesum import hades.jsonl.gz --app-id 1145360 --name Hades
      gamesum import many-games.csv --game Hades
    """
    contents = options.read(path)
    app_id, name = contents.app_id, contents.name
    if not app_id or not name:
        missing = [option for option, value in (("--app-id N", app_id), ("--name TEXT", name)) if not value]
        raise GamesumError(f"{path} does not say which game it is about. Add {wording.listed(missing)}.")
    with opened() as session:
        storing = session.service.import_reviews(Game(app_id, name), contents.reviews, progress=session.progress)
        say(_described(session.wait(storing)))


def refresh_command(
    games: GamesArgument = None,
    every: Annotated[bool, typer.Option("--all", help="Every stored game.")] = False,
    stale: Annotated[bool, typer.Option("--stale", help="Every game last refreshed over a day ago.")] = False,
) -> None:
    """Fetch new and edited reviews, and update the summaries. Exits with 1 if any game failed.

    \b
    Examples:
      gamesum refresh Hades "Slay the Spire"
      gamesum refresh --stale
    """
    if bool(games) == (every or stale):
        raise typer.BadParameter("give either the games, or --all or --stale.")
    with opened() as session:
        results = [_refresh(session, query) for query in games] if games else list(_refresh_all(session, stale))
    if not results:
        say("No stored game needs refreshing.")
    if failed := results.count(False):
        raise GamesumError(f"{failed} of {wording.counted(len(results), 'game')} failed. Nothing stored was lost.")


def _refresh(session: Session, query: str) -> bool:
    try:
        update = session.wait(session.service.refresh(session.resolve(query), progress=session.progress))
    except GamesumError as error:
        tell(f"{query} failed: {error}")
        return False
    say(_described(update))
    return True


def _refresh_all(session: Session, stale_only: bool) -> Iterator[bool]:
    outcomes = session.service.refresh_all(stale_only=stale_only, progress=session.progress)
    while outcome := session.wait(anext(outcomes, None)):
        place = f"[{outcome.number}/{outcome.of}]"
        if outcome.update:
            say(f"{place} {_described(outcome.update)}")
        else:
            tell(f"{place} {_named(outcome.game)} failed: {outcome.error}")
        yield outcome.error is None


def list_command(form: FormatOption = "text") -> None:
    """List the stored games.

    \b
    Examples:
      gamesum list
      gamesum list --format json
    """
    with opened() as session:
        games = session.wait(session.service.games())
    rows = [
        (
            str(stored.game.app_id),
            stored.game.name,
            f"{stored.reviews:,}",
            wording.age(stored.refreshed),
            wording.joined("imported" * stored.imported, "watched" * stored.watched),
        )
        for stored in games
    ]
    table = Table(("App id", "Game", "Reviews", "Refreshed", ""), rows)
    hint = Paragraph("Add one with 'gamesum summary GAME' or 'gamesum import PATH'.")
    show(form, Page(wording.counted(len(games), "stored game"), None, [table if games else hint]), games)


def remove_command(
    game: GameArgument, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Delete a stored game with its reviews and summaries.

    \b
    Examples:
      gamesum remove Hades
      gamesum remove 1145360 --yes
    """
    with opened() as session:
        found = session.resolve(game, stored_only=True)
        if can_ask() and not yes:
            typer.confirm(plain(f"Delete {_named(found)} with all its stored reviews?"), abort=True, err=True)
        session.wait(session.service.remove(found))
    say(f"Removed {_named(found)}.")
