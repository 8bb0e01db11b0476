"""The commands that look after an installation."""

from pathlib import Path
from typing import Annotated

import typer

from gamesum.cli.session import opened
from gamesum.cli.terminal import say
from gamesum.errors import GamesumError
from gamesum.render import wording


def doctor_command() -> None:
    """Check the settings, the database, the models, Steam and the token. Exits with 1 if a check fails.

    \b
    Example:
      gamesum doctor
    """
    with opened() as session:
        session.progress("Checking")
        checks = session.wait(session.service.doctor())
    for check in checks:
        say(f"[{check.state}] {check.label}: {check.details}")
        if check.resolution:
            say(f"- {check.resolution}")
    if failed := [check.label for check in checks if check.state == "failed"]:
        raise GamesumError(f"{wording.counted(len(failed), 'check')} failed: {wording.listed(failed)}.")


def _contents(rows: dict[str, int]) -> str:
    games, reviews = wording.counted(rows["games"], "game"), wording.counted(rows["reviews"], "review")
    return f"{games} with {reviews} ({wording.counted(sum(rows.values()), 'row')} in all)"


def backup_command(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A file that does not exist yet.")],
) -> None:
    """Copy the whole database into one file. The bot may keep running.

    \b
    Example:
      gamesum backup gamesum-backup.jsonl.gz
    """
    with opened() as session:
        session.progress("Backing up")
        say(f"Saved {_contents(session.wait(session.service.backup(path)))} to {path}.")


def restore_command(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A file that backup made.")],
    replace: Annotated[bool, typer.Option("--replace", help="Discard what the database holds now.")] = False,
) -> None:
    """Fill the database from a backup. This also moves data between SQLite and PostgreSQL.

    \b
    Example:
      gamesum restore gamesum-backup.jsonl.gz
    """
    with opened() as session:
        session.progress("Restoring")
        say(f"Restored {_contents(session.wait(session.service.restore(path, replace=replace)))}.")


def prune_command() -> None:
    """Delete old summaries, and games that nobody asks for. Imported reviews always stay.

    \b
    Example:
      gamesum prune
    """
    with opened() as session:
        pruned = session.wait(session.service.prune())
    say(f"Pruned {wording.counted(pruned.games, 'game')}. Old summaries deleted: {pruned.summaries:,}.")


def forget_command(
    steam_id: Annotated[str, typer.Argument(metavar="STEAMID", help="The 17 digits in the link to a review.")],
) -> None:
    """Delete one reviewer's reviews, opinions and quotes, and never store them again. This cannot be undone.

    \b
    Example:
      gamesum forget 76561190000000001
    """
    with opened() as session:
        deleted = session.wait(session.service.forget_reviewer(steam_id, progress=session.progress))
    say(f"Deleted {wording.counted(deleted, 'review')} by {steam_id}. None of theirs will be stored again.")
